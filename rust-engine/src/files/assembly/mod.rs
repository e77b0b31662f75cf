//! Our own language for scripts. `docs/reference/scripts.md` is its manual.
//!
//! A line is statements with `;` between them. A statement is one instruction, or stands for a few.

mod expression;
mod listing;
mod names;
mod statement;
mod tokens;

use std::collections::HashMap;

pub(crate) use names::constant;
use tokens::Tokens;

use crate::basics::Role;
use crate::state::{Instruction, Opcode, Program};

/// Why a program's text can't be assembled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssemblyError {
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub reason: String,
}

impl std::fmt::Display for AssemblyError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {} of the program: {}", self.line, self.reason)
    }
}

impl std::error::Error for AssemblyError {}

type Parsed<T = ()> = Result<T, String>;

struct Assembler<'a> {
    role: Role,
    line: usize,
    tokens: Tokens<'a>,
    /// How many brackets, operators and `if`s are open.
    depth: usize,
    words: Vec<u16>,
    entries: Vec<Option<u16>>,
    other_entry: Option<u16>,
    texts: Vec<Vec<u8>>,
    labels: HashMap<&'a str, u16>,
    /// Each use of a label: its name, its line, and the word that its address is added to.
    uses: Vec<(&'a str, usize, usize)>,
}

impl Program {
    /// Assembles lines. A type with no `on` idles, as does a script that runs past the last line.
    pub fn assemble(role: Role, lines: &[impl AsRef<str>]) -> Result<Self, AssemblyError> {
        let (words, texts, labels, uses, tokens) = Default::default();
        let entries = vec![None; role.entry_names().len()];
        let mut assembler = Assembler {
            role,
            line: 0,
            tokens,
            depth: 0,
            words,
            entries,
            other_entry: None,
            texts,
            labels,
            uses,
        };
        for (n, line) in lines.iter().enumerate() {
            assembler.line = n + 1;
            assembler
                .add_line(line.as_ref())
                .map_err(|reason| AssemblyError { line: n + 1, reason })?;
        }
        assembler.finish()
    }
}

impl<'a> Assembler<'a> {
    const DEEPEST: usize = 64;

    fn add_line(&mut self, line: &'a str) -> Parsed {
        self.tokens = Tokens::new(line);
        self.statements()?;
        // The last word is kept for the instruction that idles.
        if self.words.len() >= Program::MOST_WORDS {
            return Err(format!("a program has at most {} words", Program::MOST_WORDS));
        }
        Ok(())
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > Self::DEEPEST {
            return Err(format!("it nests more than {} deep", Self::DEEPEST));
        }
        parse(self).map(|()| self.depth -= 1)
    }

    fn address(&self) -> u16 {
        self.words.len() as u16
    }

    fn emit(&mut self, opcode: Opcode, operand: u16) {
        self.words.extend(Instruction { opcode: opcode as u8, operand }.encode());
    }

    fn push_number(&mut self, number: u16) {
        let fits_a_byte = i8::try_from(number as i16).is_ok();
        self.emit(if fits_a_byte { Opcode::PushByte } else { Opcode::PushWord }, number);
    }

    fn finish(mut self) -> Result<Program, AssemblyError> {
        for &(label, line, word) in &self.uses {
            let unknown = || AssemblyError { line, reason: format!("there is no label `{label}`") };
            self.words[word] += *self.labels.get(label).ok_or_else(unknown)?;
        }
        let idle = self.address();
        self.emit(Opcode::Jump, idle);
        let entries =
            self.entries.iter().map(|entry| entry.or(self.other_entry).unwrap_or(idle)).collect();
        Ok(Program { words: self.words, entries, texts: self.texts })
    }
}
