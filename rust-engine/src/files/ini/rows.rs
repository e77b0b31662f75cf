//! Sections that the game takes row by row: it lists the keys, then looks each one up.

use super::layout::is_comment;
use super::notes::Notes;
use super::reader::{Entry, Section};
use crate::basics::Refusal;

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// Where its key starts.
    pub at: usize,
    pub key: &'a [u8],
    /// The game keeps the keys end to end, so reading past one leads into this.
    pub next_key: &'a [u8],
    /// What the key leads to: the first row that has it, if that ends in a newline.
    entry: Option<Entry<'a>>,
}

impl<'a> Row<'a> {
    /// Its value, if that fits into `room`.
    pub fn value(&self, notes: &mut Notes, room: usize) -> Option<&'a [u8]> {
        self.entry.map_or(Some(&[]), |entry| notes.value(entry, room))
    }

    /// Whether the key starts on a line that has no `=`.
    fn spans_lines(&self) -> bool {
        self.key.contains(&b'\n')
    }
}

impl Notes {
    /// Hands each row to `load`, which returns something if the row had an effect.
    pub fn each_row<'a>(
        &mut self,
        section: Option<Section<'a>>,
        key_room: usize,
        mut load: impl FnMut(&mut Self, Row<'a>) -> Option<()>,
    ) {
        let Some(section) = section else { return };
        let keys = section.keys(key_room).unwrap_or_else(|at| {
            let text = format!("by here the section's keys overrun the game's {key_room} bytes");
            self.refuse(at, Refusal::LongText, text).unwrap_or_default()
        });
        for (n, &(at, key)) in keys.iter().enumerate() {
            let next_key = keys.get(n + 1).map_or(&[][..], |&(_, key)| key);
            let row = Row { at, key, next_key, entry: section.entry(key) };
            self.check_row(row, |notes| load(notes, row).is_some());
        }
        self.check_unlisted(&section, keys.len());
    }

    /// Keeps quiet about the flaws of what was meant as a comment, and says if it loads all the same.
    fn check_row(&mut self, row: Row, load: impl FnOnce(&mut Self) -> bool) {
        let Row { at, key, .. } = row;
        let meant = !row.spans_lines() && !is_comment(key);
        self.muted = !meant;
        let loaded = load(self);
        self.muted = false;
        match row.entry.filter(|entry| entry.at != at) {
            Some(first) if meant => {
                let first = self.line(first.at);
                self.warn(at, format!("line {first} has this key, and is read again instead"));
            }
            _ if loaded && row.spans_lines() => {
                let below = self.line(at + key.len());
                let text = "the game has no comments: this line makes it load line";
                self.warn(at, format!("{text} {below} an extra time"));
            }
            _ if loaded && !meant => {
                self.warn(at, "the game has no comments: this row still loads");
            }
            _ => {}
        }
    }

    /// The lines after those that the game has listed as keys.
    fn check_unlisted(&mut self, section: &Section, listed: usize) {
        let unlisted = section.lines().skip(listed);
        for (at, line) in unlisted.filter(|(_, line)| !is_comment(line) && *line != b"\x1A") {
            match line {
                [b'=', ..] => {
                    return self.warn(at, "with no key here, the game reads no more rows");
                }
                _ if line.contains(&b'=') => return,
                _ => self.warn(at, "the game ignores this line: it has no `=`"),
            }
        }
    }
}
