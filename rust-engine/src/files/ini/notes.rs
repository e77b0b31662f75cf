//! Where the game will read something other than a file's author meant.

use super::reader::{Entry, leading_number};
use super::{IniText, names};
use crate::basics::Refusal;

/// How much a [`Note`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// The game would misbehave, so the file must not be given to it.
    Error,
    /// The game carries on, with something else than was written.
    Warning,
    /// A key that the game does not read, which may be there for another program.
    Unread,
}

/// A finding about one line of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Note {
    /// The line, from 1.
    pub line: usize,
    /// How much it matters.
    pub severity: Severity,
    /// What the game does. It may quote the file.
    pub text: String,
    /// A name that the game does not know, and those that it knows there.
    pub unknown: Option<(String, &'static [&'static str])>,
}

/// The start of some of a file's text, for a message.
pub(crate) fn quoted(text: &[u8]) -> String {
    format!("`{}`", shortened(text))
}

fn shortened(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(40)]).into_owned()
}

pub(crate) struct Notes {
    newlines: Vec<usize>,
    list: Vec<Note>,
    /// The first reason not to give the file to the game.
    pub refusal: Option<Refusal>,
    /// Set while reading what was meant as a comment, whose flaws are no mistakes.
    pub muted: bool,
}

impl Notes {
    pub fn new(text: &IniText) -> Self {
        let newlines = (0..text.0.len()).filter(|&at| text.0[at] == b'\n').collect();
        Self { newlines, list: Vec::new(), refusal: None, muted: false }
    }

    pub fn line(&self, at: usize) -> usize {
        self.newlines.partition_point(|&newline| newline < at) + 1
    }

    pub(super) fn add(
        &mut self,
        at: usize,
        severity: Severity,
        text: String,
        unknown: Option<(&[u8], &'static [&'static str])>,
    ) {
        if !self.muted || severity == Severity::Error {
            let unknown = unknown.map(|(name, known)| (shortened(name), known));
            self.list.push(Note { line: self.line(at), severity, text, unknown });
        }
    }

    pub fn warn(&mut self, at: usize, text: impl Into<String>) {
        self.add(at, Severity::Warning, text.into(), None);
    }

    pub fn error(&mut self, at: usize, text: impl Into<String>) {
        self.add(at, Severity::Error, text.into(), None);
    }

    /// An error that is on the list of refusals. It returns nothing, for use with `?`.
    pub fn refuse<T>(&mut self, at: usize, refusal: Refusal, text: impl Into<String>) -> Option<T> {
        self.refusal.get_or_insert(refusal);
        self.error(at, format!("{} (`{refusal}`, {})", text.into(), refusal.c_line()));
        None
    }

    /// A value, if it fits into the `room` that the game has for it.
    pub fn value<'a>(&mut self, entry: Entry<'a>, room: usize) -> Option<&'a [u8]> {
        if entry.fits(room) {
            return Some(entry.value());
        }
        let text = format!(
            "with the space and line ends after it, the value takes {} bytes, and the game \
             overwrites its memory past {}",
            entry.copied.len(),
            room - 1
        );
        self.refuse(entry.at, Refusal::LongText, text)
    }

    /// The number of a name in a row, which the game skips if there is none.
    pub fn name(
        &mut self,
        at: usize,
        known: &'static [&'static str],
        name: &[u8],
    ) -> Option<usize> {
        let number = names::find(known, name);
        if number.is_none() {
            let padded = names::find(known, name.trim_ascii()).is_some();
            let why = if padded { ", as space counts as part of a name" } else { "" };
            let text = format!("the game skips this row: it knows no {} here{why}", quoted(name));
            self.add(at, Severity::Warning, text, Some((name, known)));
        }
        number
    }

    /// A number as C's `atoi` reads it, which the game then cuts to the size of `T`.
    pub fn number<T: Narrow>(&mut self, at: usize, text: &[u8]) -> T {
        let found = leading_number(text);
        let written = found.map_or(0, |(number, _)| number);
        let read = T::cut(written.clamp(i64::MIN.into(), i64::MAX.into()));
        if found.is_none_or(|(_, rest)| !rest.trim_ascii().is_empty()) || read.into() != written {
            self.warn(at, format!("the game reads {} as {}", quoted(text), read.into()));
        }
        read
    }

    pub fn has_error(&self) -> bool {
        self.list.iter().any(|note| note.severity == Severity::Error)
    }

    /// In the order of their lines, each once.
    pub fn finish(mut self) -> Vec<Note> {
        self.list.sort();
        self.list.dedup();
        self.list
    }
}

/// A type in which the game keeps a number from a file.
pub(crate) trait Narrow: Copy + Into<i128> {
    fn cut(number: i128) -> Self;
}

macro_rules! narrow {
    ($($kind:ty),+) => {$(
        impl Narrow for $kind {
            fn cut(number: i128) -> Self {
                number as Self
            }
        }
    )+};
}
narrow!(u8, i16, u16, u32);
