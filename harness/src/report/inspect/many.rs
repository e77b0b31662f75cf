//! Several inspected files at once: a line for each, and each kind of note once.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use dune_core::sides::SideKind;
use dune_core::support::text::{counted, plain};
use dune_engine::ini::Severity;
use serde::Serialize;

use super::one::{Inspected, UNCONFIRMED, loaded_by};
use crate::input::mod_file::{ModFile, label};
use crate::report::Envelope;

pub struct Many {
    pub files: Vec<Inspected>,
    /// Those that were named, and not just found in a folder or archive.
    pub named: BTreeSet<PathBuf>,
    /// The files of a folder or archive that are none of the sorts that `inspect` reads.
    pub skipped: Vec<String>,
    pub oracle: SideKind,
}

/// Notes that differ only in the names and numbers that they quote.
#[derive(Serialize)]
struct Kind<'a> {
    severity: Severity,
    /// The file and line of the first of them.
    #[serde(skip)]
    place: String,
    text: &'a str,
    count: usize,
    files: usize,
}

#[derive(Serialize)]
struct ManyJson<'a> {
    oracle: &'a SideKind,
    skipped: &'a [String],
    files: Vec<Envelope<FileJson<'a>>>,
    kinds: Vec<Kind<'a>>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    name: Cow<'a, str>,
    path: Cow<'a, str>,
    #[serde(flatten)]
    found: &'a Inspected,
}

impl Many {
    fn count(&self, is_counted: impl Fn(&Inspected) -> bool) -> usize {
        self.files.iter().filter(|it| is_counted(it)).count()
    }

    pub fn passed(&self) -> bool {
        self.files.iter().all(Inspected::passed)
    }

    /// Errors first, and then the commonest.
    fn kinds(&self) -> Vec<Kind<'_>> {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for ModFile { path, notes, .. } in self.files.iter().map(|it| &it.file) {
            for note in notes {
                let kind = (note.severity, generalised(&note.text));
                alike.entry(kind).or_default().push((path, note));
            }
        }
        let mut kinds = Vec::from_iter(alike.values().map(|same| {
            let (path, first) = same[0];
            let files = BTreeSet::from_iter(same.iter().map(|(path, _)| path)).len();
            let place = first.place(path);
            Kind { severity: first.severity, place, text: &first.text, count: same.len(), files }
        }));
        kinds.sort_by_key(|kind| (kind.severity, Reverse(kind.count)));
        kinds
    }

    pub fn to_json(&self) -> impl Serialize {
        let files = Vec::from_iter(self.files.iter().map(|found| {
            let name = found.file.path.file_name().unwrap_or_default().to_string_lossy();
            let path = found.file.path.to_string_lossy();
            Envelope::new(found.passed(), FileJson { name, path, found })
        }));
        let Self { oracle, skipped, .. } = self;
        Envelope::new(self.passed(), ManyJson { oracle, skipped, files, kinds: self.kinds() })
    }
}

impl fmt::Display for Many {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = |it: &Inspected| plain(&it.file.path.to_string_lossy());
        let width = self.files.iter().map(|it| path(it).chars().count()).max().unwrap_or(0).min(60);
        self.files.iter().try_for_each(|it| writeln!(f, "{:width$}  {}", path(it), it.line()))?;
        for (n, Kind { severity, place, text, count, files }) in self.kinds().iter().enumerate() {
            let (notes, files) = (counted(*count, label(*severity)), counted(*files, "file"));
            let gap = if n == 0 { "\n" } else { "" };
            let like = if *count > 1 { " such as" } else { "" };
            writeln!(f, "{gap}{notes} in {files},{like} {}: {}", plain(place), plain(text))?;
        }
        let total = |it| counted(self.files.iter().map(|one| one.file.count(it)).sum(), label(it));
        let [errors, warnings] = [Severity::Error, Severity::Warning].map(total);
        let (files, failed) = (counted(self.files.len(), "file"), self.count(|it| !it.passed()));
        writeln!(f, "\n{files}, {failed} failed: {errors}, {warnings}.")?;
        if !self.skipped.is_empty() {
            let files = counted(self.skipped.len(), "file");
            writeln!(f, "Left out, as of no sort that `inspect` reads: {files}.")?;
        }
        if self.oracle.live().is_none() {
            return f.write_str(UNCONFIRMED);
        }
        if !self.oracle.family().is_followed() {
            return f.write_str(&loaded_by(&self.oracle));
        }
        let differ = self.count(|it| it.difference.is_some());
        let not_asked = self.count(|it| it.oracle.live().is_none());
        let same = counted(self.files.len() - differ - not_asked, "file");
        write!(f, "The {} reads the same, in every field, in {same}.", self.oracle)?;
        if differ + not_asked > 0 {
            write!(f, " It differs on {differ}, and was not given {not_asked}.")?;
        }
        Ok(())
    }
}

/// A note without the names and numbers that it quotes.
fn generalised(text: &str) -> String {
    let general = text.split(". Did you mean").next().unwrap_or(text);
    general.split('`').step_by(2).flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect()
}
