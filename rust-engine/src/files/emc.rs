//! EMC, the game's compiled scripts. It is an IFF `FORM`, in big-endian words, with these chunks:
//!
//! | Chunk | Holds |
//! |---|---|
//! | `ORDR` | Where each type's script starts |
//! | `DATA` | The instructions |
//! | `TEXT`, if wanted | Where each text starts in the chunk, then the texts, each ended by a zero |
//!
//! The game checks next to nothing as it loads one, and so plays a file whose damage no script
//! reaches. Such a file is read here too, and what is missing from it is left out of the program.
//! A script that does reach it is refused as `script-out-of-bounds`.

use super::{FileError, require, words};
use crate::basics::Role;
use crate::state::Program;

/// `FORM` and a length, which the game ignores. Then comes the form's type, and then the chunks.
const FORM_TYPE: u32 = 8;
const FIRST_CHUNK: u32 = 12;
/// A type is a byte, so no later entry is ever used.
const MOST_ENTRIES: usize = 256;
/// The entry of a type that the file does not list.
const NO_SCRIPT: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Chunk {
    name: [u8; 4],
    /// Where its contents start, and how long it says that they are.
    start: u32,
    length: u32,
}

impl Chunk {
    /// One word of zeros before its name is skipped.
    fn at(file: &[u8], place: u32) -> Option<Self> {
        let rest = file.get(place as usize..)?;
        let padding = if rest.starts_with(&[0; 4]) { 4 } else { 0 };
        let &[name @ .., a, b, c, d] = rest[padding..].first_chunk::<8>()?;
        let start = place.checked_add(padding as u32 + 8)?;
        Some(Self { name, start, length: u32::from_be_bytes([a, b, c, d]) })
    }

    /// An odd length is rounded up. The sum wraps, so a huge length leads backward.
    fn end(self) -> u32 {
        self.start.wrapping_add(self.length).wrapping_add(self.length % 2)
    }
}

struct Reader<'a> {
    file: &'a [u8],
    role: Role,
    /// The end of the chunk that was last read, if there was one.
    place: Option<u32>,
}

impl Reader<'_> {
    /// The game tries the chunk at its place in the file, and only then searches from the first.
    fn find(&self, name: &str) -> Result<Option<Chunk>, FileError> {
        let at = |place| Chunk::at(self.file, place);
        let from_first = std::iter::successors(at(FIRST_CHUNK), |chunk| at(chunk.end()));
        for (tried, chunk) in self.place.and_then(at).into_iter().chain(from_first).enumerate() {
            if chunk.name == name.as_bytes() {
                return Ok(Some(chunk));
            }
            require!(tried < self.file.len(), "its chunks' lengths lead round in a circle");
        }
        Ok(None)
    }

    /// A chunk's contents, which are empty if there is no such chunk.
    ///
    /// Where the file ends too soon, structures and teams get zeros for the rest, as the game clears
    /// their memory first. That of units holds whatever was last drawn there, so they get nothing.
    fn read(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        let chunk = self.find(name)?.filter(|chunk| chunk.length > 0);
        self.place = chunk.map(Chunk::end);
        let Some(Chunk { start, length, .. }) = chunk else { return Ok(Vec::new()) };
        let (rest, length) = (&self.file[start as usize..], length as usize);
        let mut contents = rest[..length.min(rest.len())].to_vec();
        if self.role != Role::Units {
            contents.resize(length.min(2 * Program::MOST_WORDS).max(contents.len()), 0);
        }
        Ok(contents)
    }

    /// The game has no program without these.
    fn read_required(&mut self, name: &str) -> Result<Vec<u16>, FileError> {
        let contents = words(&self.read(name)?, u16::from_be_bytes);
        require!(
            !contents.is_empty(),
            "it is cut short or incomplete: its `{name}` chunk is missing or empty"
        );
        Ok(contents)
    }
}

/// The texts before the first that does not end within the chunk. The list of them states no
/// length, and is taken to run up to the first text.
fn read_texts(chunk: &[u8]) -> Vec<Vec<u8>> {
    let starts = words(chunk, u16::from_be_bytes);
    let count = starts.first().map_or(0, |&first| usize::from(first / 2));
    let text = |&start: &u16| {
        let text = std::ffi::CStr::from_bytes_until_nul(chunk.get(start.into()..)?).ok()?;
        Some(text.to_bytes().to_vec())
    };
    starts.iter().take(count.min(Program::MOST_TEXTS)).map_while(text).collect()
}

impl Program {
    /// Reads an EMC file as the game does. A type that it lists no script for gets an entry past the end.
    pub fn read_emc(role: Role, file: &[u8]) -> Result<Self, FileError> {
        require!(file.starts_with(b"FORM"), "it is no EMC file, which starts with `FORM`");
        let mut reader = Reader { file, role, place: Some(FORM_TYPE) };
        let texts = read_texts(&reader.read("TEXT")?);
        let mut entries = reader.read_required("ORDR")?;
        entries.resize(entries.len().clamp(role.entry_names().len(), MOST_ENTRIES), NO_SCRIPT);
        let (words, most) = (reader.read_required("DATA")?, Self::MOST_WORDS);
        require!(
            words.len() <= most,
            "it has {} words of instructions, and a jump reaches only {most}",
            words.len()
        );
        Ok(Self { words, entries, texts })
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
