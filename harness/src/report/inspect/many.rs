//! Several inspected files at once: a line for each, and each kind of note once.

use std::collections::BTreeSet;
use std::fmt::Write;

use dune_core::sides::SideKind;
use dune_core::support::text::plain;
use dune_engine::ini::Severity;
use serde::Serialize;

use super::file::label;
use super::inspected::{Inspected, UNCONFIRMED};
use super::summary::counted;

pub struct Entry {
    pub name: String,
    /// With the archive or folder that holds it.
    pub path: String,
    pub result: Result<Inspected, String>,
}

pub struct Many {
    pub entries: Vec<Entry>,
    /// The files of a folder or archive that are none of the sorts that `inspect` reads.
    pub skipped: Vec<String>,
    pub oracle: SideKind,
    /// Why the first file that was named, and could not be read, was not.
    pub unread: Option<String>,
}

impl Many {
    fn read(&self) -> impl Iterator<Item = (&Entry, &Inspected)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.result.as_ref().ok()?)))
    }

    fn failed(&self) -> usize {
        self.entries.len() - self.read().filter(|(_, file)| file.passed()).count()
    }

    pub fn passed(&self) -> bool {
        self.failed() == 0
    }

    /// Errors first, and then the commonest.
    pub fn kinds(&self) -> Vec<Kind<'_>> {
        let mut notes = Vec::from_iter(self.read().flat_map(|(entry, file)| {
            file.notes
                .iter()
                .map(move |note| ((note.severity, generalised(&note.text)), entry, note))
        }));
        notes.sort_by(|one, other| one.0.cmp(&other.0));
        let mut kinds = Vec::from_iter(notes.chunk_by(|one, other| one.0 == other.0).map(|same| {
            let (_, entry, first) = same[0];
            let files = BTreeSet::from_iter(same.iter().map(|(_, entry, _)| &entry.path)).len();
            let place = format!("{}:{}", entry.path, first.line);
            Kind { severity: first.severity, place, text: &first.text, count: same.len(), files }
        }));
        kinds.sort_by_key(|kind| (kind.severity, std::cmp::Reverse(kind.count)));
        kinds
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let width = self
            .entries
            .iter()
            .map(|it| plain(&it.path).chars().count())
            .max()
            .unwrap_or(0)
            .min(60);
        for Entry { path, result, .. } in &self.entries {
            let told = match result {
                Ok(file) => line(file),
                Err(why) => format!("FAILED  {}", why.replace(path, "it")),
            };
            let _ = writeln!(text, "{:width$}  {}", plain(path), plain(&told));
        }
        for (n, kind) in self.kinds().into_iter().enumerate() {
            let (notes, files) =
                (counted(kind.count, label(kind.severity)), counted(kind.files, "file"));
            let (gap, like) =
                (if n == 0 { "\n" } else { "" }, if kind.count > 1 { ", such as" } else { "," });
            let place = plain(&kind.place);
            let _ = writeln!(text, "{gap}{notes} in {files}{like} {place}: {}", plain(kind.text));
        }
        let total = |severity| {
            counted(self.read().map(|(_, file)| file.count(severity)).sum(), label(severity))
        };
        let (files, failed) = (counted(self.entries.len(), "file"), self.failed());
        let _ = writeln!(
            text,
            "\n{files}, {failed} failed: {}, {}.",
            total(Severity::Error),
            total(Severity::Warning)
        );
        if !self.skipped.is_empty() {
            let _ = writeln!(
                text,
                "Left out, as of no sort that `inspect` reads: {}.",
                counted(self.skipped.len(), "file")
            );
        }
        let verdict = match &self.oracle {
            SideKind::Engine => UNCONFIRMED.to_owned(),
            oracle => {
                let asked = self.read().filter(|(_, file)| file.oracle.live().is_some()).count();
                let differ = self.read().filter(|(_, file)| file.difference.is_some()).count();
                let same = asked - differ;
                let rest = match self.entries.len() - same {
                    0 => String::new(),
                    rest => {
                        format!(" It differs on {differ}, and was not given {}.", rest - differ)
                    }
                };
                format!(
                    "The {oracle} reads the same, in every field, in {}.{rest}",
                    counted(same, "file")
                )
            }
        };
        text + verdict.as_str()
    }
}

/// Notes that differ only in the names and numbers that they quote.
#[derive(Serialize)]
pub struct Kind<'a> {
    severity: Severity,
    /// The file and line of the first of them.
    #[serde(skip)]
    place: String,
    text: &'a str,
    count: usize,
    files: usize,
}

fn line(file: &Inspected) -> String {
    let counts = [Severity::Error, Severity::Warning].into_iter().filter(|&it| file.count(it) > 0);
    let counts =
        String::from_iter(counts.map(|it| format!(", {}", counted(file.count(it), label(it)))));
    let differs = if file.difference.is_some() { "; OpenDUNE reads something else" } else { "" };
    format!(
        "{:6}  {}{counts}{differs}",
        if file.passed() { "ok" } else { "FAILED" },
        file.contents.in_brief()
    )
}

/// A note without the names and numbers that it quotes.
fn generalised(text: &str) -> String {
    let general = text.split(". Did you mean").next().unwrap_or(text);
    general.split('`').step_by(2).flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect()
}
