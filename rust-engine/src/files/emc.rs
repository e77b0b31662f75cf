//! EMC, the game's compiled scripts. It is an IFF `FORM`, in big-endian words, with these chunks:
//!
//! | Chunk | Holds |
//! |---|---|
//! | `ORDR` | Where each type's script starts |
//! | `DATA` | The instructions |
//! | `TEXT`, if wanted | Where each text starts in the chunk, then the texts, each ended by a zero |

use super::{FileError, require, words};
use crate::basics::Role;
use crate::state::Program;

const HEADER: usize = 12;

/// The first chunk with a name, or nothing if there is none.
fn chunk<'a>(file: &'a [u8], name: &str) -> Result<&'a [u8], FileError> {
    let mut rest = &file[HEADER..];
    while let Some(([found @ .., a, b, c, d], after)) = rest.split_first_chunk::<8>() {
        let length = u32::from_be_bytes([*a, *b, *c, *d]) as usize;
        require!(
            length <= after.len(),
            "it is cut short: its `{}` chunk has {} of its {length} bytes",
            found.escape_ascii(),
            after.len()
        );
        if found == name.as_bytes() {
            return Ok(&after[..length]);
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    Ok(&[])
}

fn read_texts(chunk: &[u8]) -> Result<Vec<Vec<u8>>, FileError> {
    let starts = words(chunk, u16::from_be_bytes);
    let count = starts.first().map_or(0, |&first| usize::from(first / 2));
    require!(
        count <= starts.len().min(Program::MOST_TEXTS),
        "its `TEXT` chunk does not start with a list of its texts"
    );
    let text = |(n, &start): (usize, &u16)| {
        let text = chunk
            .get(start.into()..)
            .and_then(|rest| std::ffi::CStr::from_bytes_until_nul(rest).ok());
        text.map(|text| text.to_bytes().to_vec())
            .ok_or_else(|| FileError(format!("its text {n} runs past the end of the `TEXT` chunk")))
    };
    starts[..count].iter().enumerate().map(text).collect()
}

impl Program {
    /// Reads an EMC file, which must have a script for every type of its role.
    pub fn read_emc(role: Role, file: &[u8]) -> Result<Self, FileError> {
        require!(
            file.starts_with(b"FORM") && file.len() >= HEADER,
            "it is no EMC file, which starts with `FORM`"
        );
        let entries = words(chunk(file, "ORDR")?, u16::from_be_bytes);
        let (code, most) = (words(chunk(file, "DATA")?, u16::from_be_bytes), Self::MOST_WORDS);
        require!(!code.is_empty(), "it has no instructions: its `DATA` chunk is missing or empty");
        require!(
            code.len() <= most,
            "it has {} words of instructions, and a jump reaches only {most}",
            code.len()
        );
        let names = role.entry_names();
        require!(
            entries.len() >= names.len(),
            "its `ORDR` chunk lists {} scripts, and {role} need {}",
            entries.len(),
            names.len()
        );
        for (name, &entry) in names.iter().zip(&entries) {
            require!(
                usize::from(entry) < code.len(),
                "the script for `{name}` starts at word {entry}, past the last, {}",
                code.len() - 1
            );
        }
        Ok(Self { words: code, entries, texts: read_texts(chunk(file, "TEXT")?)? })
    }

    /// The program as an EMC file.
    pub fn to_emc(&self) -> Vec<u8> {
        let bytes =
            |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
        let starts = self.texts.iter().scan(2 * self.texts.len(), |next, text| {
            Some(std::mem::replace(next, *next + text.len() + 1) as u16)
        });
        let mut texts = bytes(&Vec::from_iter(starts));
        self.texts.iter().for_each(|text| texts.extend(text.iter().chain(&[0])));
        let mut body = b"EMC2".to_vec();
        for (name, contents) in
            [(b"TEXT", texts), (b"ORDR", bytes(&self.entries)), (b"DATA", bytes(&self.words))]
        {
            if !contents.is_empty() {
                body.extend(
                    [&name[..], &(contents.len() as u32).to_be_bytes(), &contents].concat(),
                );
                body.resize(body.len().next_multiple_of(2), 0);
            }
        }
        [&b"FORM"[..], &(body.len() as u32).to_be_bytes(), &body].concat()
    }
}
