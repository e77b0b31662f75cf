//! One of a mod's files, and the notes on its lines.

mod save;
mod sort;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use dune_core::cases::Mod;
use dune_core::rules::{Scenario, Start};
use dune_core::support::terminal::remark;
use dune_core::support::text::{counted, nearest, plain, program, shell_word};
use dune_engine::ini::{IniText, Note, Severity};
use dune_engine::mission::BUNDLED;
use dune_engine::profile::Profile;
use dune_engine::{Mode, World};
use serde::Serialize;

pub use self::save::{is_name_of_save, other_version_in_words};
pub use self::sort::Sort;
use crate::input::game_folder::read_limited;

const MOST_SHOWN: usize = 100;

/// For a command that uses the file. It fails if the game would misbehave on it.
pub fn read_profile(path: &Path) -> Result<Mod> {
    let mut file = ModFile::new(path, read_limited(path)?);
    file.require_sort(Sort::Profile)?;
    let figures = file.review_profile();
    file.accept().map(|()| figures)
}

/// Likewise for a scenario or a save, with the mission that [`ModFile::review_scenario`] gives.
pub fn read_scenario(
    path: &Path,
    mode: Mode,
    mission: Option<u8>,
    figures: &Mod,
) -> Result<(Scenario, u8)> {
    let mut file = ModFile::new(path, read_limited(path)?);
    let scenario = if file.is_save() {
        let (scenario, save) = file.review_save(mode, mission, figures)?;
        (scenario, save.mission())
    } else {
        file.require_sort(Sort::Scenario)?;
        file.review_scenario(mode, mission, figures)?
    };
    file.accept().map(|()| scenario)
}

/// `word` is a bundled mission's name, or a file from `folder` on.
pub fn read_start(
    word: &Path,
    folder: &Path,
    mode: Mode,
    mission: Option<u8>,
    figures: &Mod,
) -> Result<Start> {
    let path = folder.join(word);
    let is_bare = word.parent() == Some(Path::new("")) && !path.is_file();
    let start = match BUNDLED.iter().find(|it| word == Path::new(it.name)) {
        _ if !is_bare => {
            let (scenario, mission) = read_scenario(&path, mode, mission, figures)?;
            Start::new(scenario, mission)
        }
        Some(bundled) => {
            Start { mission: mission.unwrap_or(bundled.mission), ..Start::bundled(bundled) }
        }
        None => bail!(
            "there is no file {}. The bundled missions are: {}",
            path.display(),
            Vec::from_iter(BUNDLED.iter().map(|it| it.name)).join(", ")
        ),
    };
    Ok(Start { mode, figures: figures.clone(), ..start })
}

#[derive(Serialize)]
pub struct ModFile {
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub text: IniText,
    pub notes: Vec<Remark>,
}

/// A warning or an error.
#[derive(Serialize)]
pub struct Remark {
    /// From 1. A save has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub severity: Severity,
    pub text: String,
}

impl ModFile {
    pub fn new(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.to_owned(), text: bytes.into(), notes: Vec::new() }
    }

    fn require_sort(&self, wanted: Sort) -> Result<()> {
        let sort = Sort::of(self)?;
        ensure!(sort == wanted, "{} is a {sort}, not a {wanted}", self.path.display());
        Ok(())
    }

    /// In capitals.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
    }

    /// Without its zeros, UTF-16 shows its headers too.
    fn capitals(&self) -> String {
        let visible = self.text.bytes().iter().filter(|&&byte| byte != 0);
        visible.map(|byte| char::from(byte.to_ascii_uppercase())).collect()
    }

    pub fn review_profile(&mut self) -> Mod {
        let profile = Profile::read(&self.text);
        self.notes = profile.notes.into_iter().filter_map(Remark::of).collect();
        profile.figures
    }

    /// Gives the mission too, which is the one asked for, or else goes by a name like `SCENA005.INI`.
    pub fn review_scenario(
        &mut self,
        mode: Mode,
        mission: Option<u8>,
        figures: &Mod,
    ) -> Result<(Scenario, u8)> {
        let number = self.name().strip_prefix("SCEN").and_then(|it| it.get(1..4)?.parse().ok());
        let scenario = Scenario { text: self.text.clone(), number };
        let mission = mission.or(scenario.mission()).unwrap_or(1);
        let world = World::new(&scenario.case(mode, mission, figures, false).world)?;
        self.notes = world.review_scenario(&self.text).into_iter().filter_map(Remark::of).collect();
        Ok((scenario, mission))
    }

    /// Adds a warning on the line of a key of `[BASIC]`, or else on that of the header.
    pub fn warn_of_setting(&mut self, key: &str, text: String) {
        let whole = self.capitals();
        let find = |start: &str| whole.split('\n').position(|line| line.starts_with(start));
        let line = find(&key.to_uppercase()).or_else(|| find("[BASIC]")).unwrap_or(0) + 1;
        let line = Some(line).filter(|_| !self.is_save());
        let place = self.notes.partition_point(|note| note.line <= line);
        self.notes.insert(place, Remark { line, severity: Severity::Warning, text });
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.notes.iter().filter(|note| note.severity == severity).count()
    }

    /// An error ends the run, and warnings are only counted.
    fn accept(&self) -> Result<()> {
        let errors = self.tell(Severity::Error);
        ensure!(errors.is_empty(), "the game would misbehave on this file.\n{}", errors.trim_end());
        if let count @ 1.. = self.count(Severity::Warning) {
            let (path, warnings) = (shell_word(&self.path), counted(count, "warning"));
            remark!("{path} has {warnings}; see `{} inspect {path}`.", program());
        }
        Ok(())
    }

    /// The notes of one severity, each with its line.
    pub fn tell(&self, severity: Severity) -> String {
        let lines: Vec<_> = self.text.bytes().split(|&byte| byte == b'\n').collect();
        let (mut text, label) = (String::new(), label(severity));
        for note in self.notes.iter().filter(|note| note.severity == severity).take(MOST_SHOWN) {
            text +=
                &format!("{}: {label}: {}\n", plain(&note.place(&self.path)), plain(&note.text));
            if let Some(line @ [_, ..]) =
                note.line.and_then(|n| Some(lines.get(n - 1)?.trim_ascii()))
            {
                let shown = String::from_utf8_lossy(&line[..line.len().min(100)]);
                text += &format!("    {}\n", plain(&shown.replace('\t', " ")));
            }
        }
        if let more @ 1.. = self.count(severity).saturating_sub(MOST_SHOWN) {
            text += &format!("and {more} more, which `inspect --format json` lists\n");
        }
        text
    }
}

impl Remark {
    pub fn place(&self, path: &Path) -> String {
        format!("{}{}", path.display(), self.line.map_or(String::new(), |line| format!(":{line}")))
    }

    /// A key that is nearly one of the game's is a slip. Any other is there for another program.
    fn of(Note { line, mut severity, mut text, unknown, .. }: Note) -> Option<Self> {
        if let Some(meant) = unknown.and_then(|(name, known)| nearest(&name, known.to_vec())) {
            text += &format!(". Did you mean `{meant}`?");
            severity = severity.min(Severity::Warning);
        }
        (severity != Severity::Unread).then_some(Self { line: Some(line), severity, text })
    }
}

pub fn label(severity: Severity) -> &'static str {
    if severity == Severity::Error { "error" } else { "warning" }
}
