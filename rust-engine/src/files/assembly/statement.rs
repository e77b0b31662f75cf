//! Statements: labels, entries, control, assignments, calls and single instructions.

use super::names::{number_among, place, spelled};
use super::tokens::{is_name, quoted};
use super::{Assembler, Parsed};
use crate::state::{Binary, Opcode, Register, Unary};

impl<'a> Assembler<'a> {
    /// To the end of the line.
    pub(super) fn statements(&mut self) -> Parsed {
        while !self.tokens.peek().is_empty() {
            let mut ahead = self.tokens;
            match (ahead.take(), ahead.take()) {
                (label, ":") if is_name(label) => {
                    self.tokens = ahead;
                    if self.labels.insert(label, self.address()).is_some() {
                        return Err(format!("the label {} is used twice", quoted(label)));
                    }
                }
                ("on", _) => self.entry()?,
                _ => {
                    self.statement()?;
                    if !self.tokens.accept(";") {
                        self.tokens.expect("")?;
                    }
                }
            }
        }
        Ok(())
    }

    /// `on tank, quad:`, or `on others:` for every type that is not named anywhere.
    fn entry(&mut self) -> Parsed {
        let (address, names) = (self.address(), self.role.entry_names());
        self.tokens.take();
        loop {
            match self.tokens.take() {
                "others" if self.other_entry.replace(address).is_some() => {
                    return Err("`others` already have a script".to_owned());
                }
                "others" => {}
                name => {
                    let choices =
                        || Vec::from_iter(names.iter().map(|name| spelled(name))).join(", ");
                    let number = number_among(names, name).ok_or_else(|| {
                        format!(
                            "{} can't follow `on`. The choices are: {}, others.",
                            quoted(name),
                            choices()
                        )
                    })?;
                    if self.entries[usize::from(number)].replace(address).is_some() {
                        return Err(format!("`{name}` already has a script"));
                    }
                }
            }
            if !self.tokens.accept(",") {
                return self.tokens.expect(":");
            }
        }
    }

    fn statement(&mut self) -> Parsed {
        let start = self.tokens;
        let word = self.tokens.take();
        match word {
            "if" => self.nested(Self::conditional)?,
            "goto" | "jump" => self.jump(Opcode::Jump)?,
            "jump_if_zero" => self.jump(Opcode::JumpIfZero)?,
            "gosub" => self.gosub()?,
            "return" => self.emit(Opcode::PopRegister, Register::Frame as u16),
            "resume" => self.emit(Opcode::Resume, 0),
            "push" => self.expression()?,
            "pop" => {
                let name = self.tokens.take();
                let place = place(name)
                    .ok_or_else(|| format!("{} is no variable, such as `var1`", quoted(name)))?;
                self.emit(place.pop, place.number);
            }
            "call" if is_name(self.tokens.peek()) => {
                let name = self.tokens.take();
                self.emit(Opcode::Call, self.native_number(name)?);
            }
            "call" => self.instruction(Opcode::Call, &[])?,
            "set_result" => self.instruction(Opcode::SetResult, &[])?,
            "drop" => self.instruction(Opcode::Drop, &[])?,
            "reserve" => self.instruction(Opcode::Reserve, &[])?,
            "unary" => self.instruction(Opcode::Unary, Unary::NAMES)?,
            "binary" => self.instruction(Opcode::Binary, Binary::NAMES)?,
            "text" => _ = self.number()?,
            "word" => {
                let word = self.number()?;
                self.words.push(word);
            }
            _ if is_name(word) && self.tokens.peek() == "(" => {
                self.tokens = start;
                self.call()?;
            }
            _ => {
                let place = place(word).ok_or_else(|| {
                    format!(
                        "{} starts no statement. A call needs brackets, and a label a colon.",
                        quoted(word)
                    )
                })?;
                self.tokens.expect("=")?;
                self.expression()?;
                self.emit(place.pop, place.number);
            }
        }
        Ok(())
    }

    fn instruction(&mut self, opcode: Opcode, operands: &[&str]) -> Parsed {
        let operand = match number_among(operands, self.tokens.peek()) {
            Some(operand) => (self.tokens.take(), operand).1,
            None => self.number()?,
        };
        self.emit(opcode, operand);
        Ok(())
    }

    /// The condition governs the rest of the line.
    fn conditional(&mut self) -> Parsed {
        self.expression()?;
        self.tokens.expect(":")?;
        self.emit(Opcode::JumpIfZero, 0);
        let skip = self.words.len() - 1;
        self.statements()?;
        self.words[skip] = self.address();
        Ok(())
    }

    fn jump(&mut self, opcode: Opcode) -> Parsed {
        if !is_name(self.tokens.peek()) {
            return self.instruction(opcode, &[]);
        }
        let label = self.tokens.take();
        self.jump_to(opcode, label);
        Ok(())
    }

    fn jump_to(&mut self, opcode: Opcode, label: &'a str) {
        self.emit(opcode, 0);
        self.uses.push((label, self.line, self.words.len() - 1));
    }

    fn gosub(&mut self) -> Parsed {
        let label = self.tokens.take();
        let count = if self.tokens.peek() == "(" { self.arguments()? } else { 0 };
        self.emit(Opcode::PushRegister, Register::Frame as u16);
        self.jump_to(Opcode::Jump, label);
        self.drop_arguments(count);
        Ok(())
    }
}
