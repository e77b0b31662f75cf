//! A profile or scenario on disk, and the notes on its lines.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use dune_core::cases::{Case, Mod};
use dune_core::rules::Scenario;
use dune_core::support::terminal::remark;
use dune_core::support::text::{nearest, plain, program, shell_word};
use dune_engine::World;
use dune_engine::ini::{IniText, Note, Severity};
use dune_engine::profile::Profile;
use serde::Serialize;

use super::foreign;
use super::summary::counted;
use crate::input::game_folder::read_limited;

const MOST_SHOWN: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Profile,
    Scenario,
}

pub struct IniFile<'a> {
    pub path: &'a Path,
    pub text: IniText,
    pub notes: Vec<Remark>,
}

/// A warning or an error.
#[derive(Serialize)]
pub struct Remark {
    /// From 1.
    pub line: usize,
    pub severity: Severity,
    pub text: String,
}

impl<'a> IniFile<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        Ok(Self::new(path, read_limited(path)?))
    }

    pub fn new(path: &'a Path, bytes: Vec<u8>) -> Self {
        Self { path, text: bytes.into(), notes: Vec::new() }
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
    }

    /// Without its zeros, UTF-16 shows its headers too.
    fn capitals(&self) -> String {
        let visible = self.text.bytes().iter().filter(|&&byte| byte != 0);
        visible.map(|byte| char::from(byte.to_ascii_uppercase())).collect()
    }

    /// Goes by the headers that a person would see, whether or not the game does, then by the name.
    pub fn likely_sort(&self) -> Option<Sort> {
        let text = self.capitals();
        let has = |sections: &[&str]| {
            sections.iter().any(|name| text.contains(&format!("[{}]", name.to_uppercase())))
        };
        match (has(Profile::SECTIONS), has(dune_engine::scenario::SECTIONS)) {
            (true, false) => Some(Sort::Profile),
            (false, true) => Some(Sort::Scenario),
            _ if self.name().starts_with("SCEN") => Some(Sort::Scenario),
            (true, true) => Some(Sort::Profile),
            _ => self.name().starts_with("PROFILE").then_some(Sort::Profile),
        }
    }

    /// It fails on a file that is not in OpenDUNE's format, of which a list of errors would say nothing.
    pub fn sort(&self) -> Result<Sort> {
        let path = self.path.display();
        let Some(sort) = self.likely_sort() else {
            bail!(
                "{path} is neither a profile nor a scenario: it has no section such as [construct], \
                 [combat], [BASIC] or [UNITS]"
            );
        };
        match foreign::identify(&self.capitals()).filter(|_| sort == Sort::Scenario) {
            Some(what) => bail!("{path} is {what}, which OpenDUNE can't load"),
            None => Ok(sort),
        }
    }

    pub fn expect(self, sort: Sort) -> Result<Self> {
        let (wanted, other) = match sort {
            Sort::Profile => ("profile", "scenario"),
            Sort::Scenario => ("scenario", "profile"),
        };
        ensure!(self.sort()? == sort, "{} is a {other}, not a {wanted}", self.path.display());
        Ok(self)
    }

    pub fn review_profile(&mut self) -> Mod {
        let profile = Profile::read(&self.text);
        self.keep(profile.notes);
        profile.figures
    }

    /// The game names a scenario `SCEN`, its house's initial and its number.
    pub fn scenario(&self) -> Scenario {
        let name = self.name();
        let digits = name.strip_prefix("SCEN").and_then(|rest| rest.get(1..4));
        Scenario { text: self.text.clone(), number: digits.and_then(|digits| digits.parse().ok()) }
    }

    pub fn review_scenario(&mut self, loading: &Case) -> Result<()> {
        self.keep(World::new(&loading.world)?.review_scenario(&self.text));
        Ok(())
    }

    /// A key that is nearly one of the game's is a slip. Any other is there for another program.
    fn keep(&mut self, notes: Vec<Note>) {
        let slips = notes.into_iter().filter_map(|mut note| {
            if let Some(meant) =
                note.unknown.as_ref().and_then(|(name, known)| nearest(name, known.iter().copied()))
            {
                let _ = write!(note.text, ". Did you mean `{meant}`?");
                note.severity = note.severity.min(Severity::Warning);
            }
            let Note { line, severity, text, .. } = note;
            (severity != Severity::Unread).then_some(Remark { line, severity, text })
        });
        self.notes = slips.collect();
    }

    /// Adds a warning on the line of a key of `[BASIC]`, or else on that of the header.
    pub fn warn_of_setting(&mut self, key: &str, text: &str) {
        let whole = self.capitals();
        let find = |start: &str| whole.split('\n').position(|line| line.starts_with(start));
        let line = find(&key.to_uppercase()).or_else(|| find("[BASIC]")).unwrap_or(0) + 1;
        let place = self.notes.partition_point(|note| note.line <= line);
        self.notes
            .insert(place, Remark { line, severity: Severity::Warning, text: text.to_owned() });
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.notes.iter().filter(|note| note.severity == severity).count()
    }

    /// For commands that use the file: an error ends the run, and warnings are only counted.
    pub fn accept(&self) -> Result<()> {
        let errors = self.tell(Severity::Error);
        ensure!(errors.is_empty(), "the game would misbehave on this file.\n{}", errors.trim_end());
        if let count @ 1.. = self.count(Severity::Warning) {
            let (path, warnings) = (shell_word(self.path), counted(count, "warning"));
            remark!("{path} has {warnings}; see `{} inspect {path}`.", program());
        }
        Ok(())
    }

    /// The notes of one severity, each with its line.
    pub fn tell(&self, severity: Severity) -> String {
        let lines: Vec<_> = self.text.bytes().split(|&byte| byte == b'\n').collect();
        let (path, label) = (plain(&self.path.to_string_lossy()), label(severity));
        let mut text = String::new();
        for note in self.notes.iter().filter(|note| note.severity == severity).take(MOST_SHOWN) {
            let line = lines.get(note.line - 1).map_or(&[][..], |line| line.trim_ascii());
            let shown = String::from_utf8_lossy(&line[..line.len().min(100)]).replace('\t', " ");
            let _ = writeln!(text, "{path}:{}: {label}: {}", note.line, plain(&note.text));
            if !shown.is_empty() {
                let _ = writeln!(text, "    {}", plain(&shown));
            }
        }
        if let Some(more @ 1..) = self.count(severity).checked_sub(MOST_SHOWN) {
            let _ = writeln!(text, "and {more} more, which `inspect --format json` lists");
        }
        text
    }
}

pub(super) fn label(severity: Severity) -> &'static str {
    if severity == Severity::Error { "error" } else { "warning" }
}
