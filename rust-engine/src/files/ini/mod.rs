//! How the game reads an INI file, which is not how most programs do.
//!
//! - Sections and keys ignore case. A header counts only in the first column, and only the first
//!   section of a name is read.
//! - There are no comments. A key is whatever stands between the start of a line and the next `=`,
//!   however many lines later that comes.
//! - Space is trimmed from the end of a value, and not from its start.
//! - A last line without a newline has no value.
//! - Rows are found again by key, so of two equal keys the first is read twice.
//! - Nothing checks that a value fits where it is copied to. One that doesn't is refused.
//!
//! ```
//! use dune_engine::ini::IniText;
//!
//! let text = IniText::from(b"[Ordos]\r\ncredits = 900 \r\nQuota=50".to_vec());
//! assert_eq!(text.value("ORDOS", "Credits"), Some(&b" 900"[..]));
//! assert_eq!(text.value("Ordos", "Quota"), None, "its line has no end");
//! ```

mod layout;
pub(crate) mod names;
mod notes;
mod reader;
mod rows;

use serde::{Deserialize, Serialize};

use crate::basics::Refusal;
use crate::state::World;

pub(crate) use notes::{Narrow, Notes, quoted};
pub use notes::{Note, Severity};
pub(crate) use reader::{Section, leading_number};
pub(crate) use rows::Row;

/// The bytes that the game sets aside for the keys of one of a scenario's sections.
pub(crate) const KEY_ROOM: usize = 12_000;
/// The longest name that can be asked for.
const LONGEST_NAME: usize = 1_000;

/// The bytes of an INI file.
///
/// It is typed as a list of strings, usually a line each, that are joined with nothing between
/// them. A character stands for the byte of its number, so any code page survives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct IniText(Vec<u8>);

impl IniText {
    /// All of its bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// What the game finds for a key.
    pub fn value(&self, section: &str, key: &str) -> Option<&[u8]> {
        Some(self.section(section)?.entry(until_zero(key.as_bytes()))?.value())
    }

    pub(crate) fn section(&self, name: &str) -> Option<Section<'_>> {
        Section::find(until_zero(&self.0), until_zero(name.as_bytes()))
    }
}

fn until_zero(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}

impl From<Vec<u8>> for IniText {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl TryFrom<Vec<String>> for IniText {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        let byte = |c: char| {
            u8::try_from(c).map_err(|_| format!("{c:?} is not a byte: use U+0000 to U+00FF"))
        };
        lines.iter().flat_map(|line| line.chars()).map(byte).collect::<Result<_, _>>().map(Self)
    }
}

impl From<IniText> for Vec<String> {
    fn from(text: IniText) -> Self {
        let lines = text.0.split_inclusive(|&byte| byte == b'\n');
        lines.map(|line| line.iter().copied().map(char::from).collect()).collect()
    }
}

impl World {
    /// Keeps a key's value, or a section's keys with a zero after each, and says where it was found.
    pub(crate) fn read_ini(
        &mut self,
        text: &IniText,
        section: &str,
        key: Option<&str>,
    ) -> Option<u32> {
        self.file_state().answer.clear();
        if section.len().max(key.map_or(0, str::len)) > LONGEST_NAME {
            self.refuse(Refusal::LongText);
            return None;
        }
        let section = text.section(section)?;
        let (at, answer) = match key {
            Some(key) => {
                let entry = section.entry(until_zero(key.as_bytes()))?;
                (entry.at, entry.fits(KEY_ROOM).then(|| entry.value().to_vec()))
            }
            None => {
                let ended = |(_, key): &(usize, &[u8])| [key, &[0][..]].concat();
                let keys = section.keys(KEY_ROOM).ok();
                (section.start, keys.map(|keys| keys.iter().flat_map(ended).collect()))
            }
        };
        match answer {
            Some(answer) => self.file_state().answer = answer,
            None => self.refuse(Refusal::LongText),
        }
        Some(at as u32)
    }
}
