//! Several inspected files at once: a line for each, and each kind of note once.

use std::collections::BTreeSet;
use std::fmt::Write;

use dune_core::support::text::plain;
use dune_engine::ini::Severity;
use serde_json::{Value, json};

use super::file::{Remark, label};
use super::summary::counted;

/// What `inspect` has to say of one file.
#[derive(Default)]
pub struct Inspected {
    pub text: String,
    pub json: Value,
    /// What it is, in a few words.
    pub brief: String,
    pub notes: Vec<Remark>,
    /// Whether OpenDUNE read the same, if it was asked.
    pub is_confirmed: Option<bool>,
}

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
    pub oracle: Option<(String, Value)>,
}

impl Inspected {
    pub fn count(&self, severity: Severity) -> usize {
        self.notes.iter().filter(|note| note.severity == severity).count()
    }

    pub fn passed(&self) -> bool {
        self.count(Severity::Error) == 0 && self.is_confirmed != Some(false)
    }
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
    fn kinds(&self) -> Vec<Kind<'_>> {
        let mut notes = Vec::from_iter(self.read().flat_map(|(entry, file)| {
            file.notes
                .iter()
                .map(move |note| ((note.severity, generalised(&note.text)), entry, note))
        }));
        notes.sort_by(|one, other| one.0.cmp(&other.0));
        let mut kinds = Vec::from_iter(notes.chunk_by(|one, other| one.0 == other.0).map(|same| {
            let (_, entry, first) = same[0];
            let files = BTreeSet::from_iter(same.iter().map(|(_, entry, _)| &entry.path)).len();
            Kind { entry, first, count: same.len(), files }
        }));
        kinds.sort_by_key(|kind| (kind.first.severity, std::cmp::Reverse(kind.count)));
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
        for (n, Kind { entry, first, count, files }) in self.kinds().into_iter().enumerate() {
            let (notes, files) = (counted(count, label(first.severity)), counted(files, "file"));
            let (gap, like) =
                (if n == 0 { "\n" } else { "" }, if count > 1 { ", such as" } else { "," });
            let place = plain(&format!("{}:{}", entry.path, first.line));
            let _ = writeln!(text, "{gap}{notes} in {files}{like} {place}: {}", plain(&first.text));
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
        let asked = |answer| self.read().filter(|(_, file)| file.is_confirmed == answer).count();
        let verdict = match &self.oracle {
            None => "Read by the engine only. Give --opendune DIR to confirm it.".to_owned(),
            Some((oracle, _)) => {
                let (same, differ) = (asked(Some(true)), asked(Some(false)));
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

    pub fn to_json(&self) -> Value {
        let file = |Entry { name, path, result }: &Entry| {
            let mut json = match result {
                Ok(file) => file.json.clone(),
                Err(why) => json!({"format": 1, "passed": false, "error": why, "notes": []}),
            };
            (json["name"], json["path"]) = (json!(name), json!(path));
            json
        };
        let kind = |Kind { first, count, files, .. }: Kind| json!({"severity": label(first.severity), "text": first.text, "count": count, "files": files});
        let oracle =
            self.oracle.as_ref().map_or(json!({"kind": "engine"}), |(_, json)| json.clone());
        json!({"format": 1, "passed": self.passed(), "oracle": oracle, "skipped": self.skipped,
               "files": Value::from_iter(self.entries.iter().map(file)),
               "kinds": Value::from_iter(self.kinds().into_iter().map(kind))})
    }
}

struct Kind<'a> {
    /// The file that has the first of them.
    entry: &'a Entry,
    first: &'a Remark,
    count: usize,
    files: usize,
}

fn line(file: &Inspected) -> String {
    let counts = [Severity::Error, Severity::Warning].into_iter().filter(|&it| file.count(it) > 0);
    let counts =
        String::from_iter(counts.map(|it| format!(", {}", counted(file.count(it), label(it)))));
    let differs =
        if file.is_confirmed == Some(false) { "; OpenDUNE reads something else" } else { "" };
    format!("{:6}  {}{counts}{differs}", if file.passed() { "ok" } else { "FAILED" }, file.brief)
}

/// A note without the names and numbers that it quotes.
fn generalised(text: &str) -> String {
    let general = text.split(". Did you mean").next().unwrap_or(text);
    general.split('`').step_by(2).flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect()
}
