//! What `inspect` has to say of one file.

use std::collections::BTreeMap;
use std::path::Path;

use dune_core::cases::Difference;
use dune_core::sides::SideKind;
use dune_core::support::text::{counted, plain};
use dune_engine::ini::Severity::{Error, Warning};
use dune_engine::{Mode, PictureGroup, Role};
use serde::Serialize;

use super::data::picture_lines;
use super::ending::Ending;
use super::heading::Heading;
use crate::input::mod_file::{ModFile, label};
use crate::report::summary::{ProfileSummary, ScenarioSummary};

pub const UNCONFIRMED: &str = "Read by the engine only. Give --opendune DIR to confirm it.";

/// For a game that the engine does not follow.
pub fn loaded_by(oracle: &SideKind) -> String {
    format!(
        "A scenario's objects and map are as {oracle} loads them. All else is by OpenDUNE's rules."
    )
}

#[derive(Serialize)]
pub struct Inspected {
    #[serde(flatten)]
    pub contents: Contents,
    /// The engine, unless OpenDUNE was asked too.
    pub oracle: SideKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    #[serde(flatten)]
    pub file: ModFile,
}

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "kebab-case")]
pub enum Contents {
    Profile {
        figures: ProfileSummary,
    },
    Scenario {
        mode: Mode,
        mission: u8,
        /// None if the file has errors.
        #[serde(flatten)]
        loaded: Option<Loaded>,
        #[serde(skip)]
        png: Option<Vec<u8>>,
    },
    Save {
        mode: Mode,
        #[serde(flatten)]
        heading: Heading,
        /// None if the file has errors, or is of another version.
        #[serde(flatten)]
        loaded: Option<Loaded>,
        #[serde(skip)]
        png: Option<Vec<u8>>,
    },
    Scripts {
        role: Role,
        words: usize,
        #[serde(skip)]
        texts: usize,
        listing: Vec<String>,
    },
    Pictures {
        pictures: BTreeMap<PictureGroup, Vec<u16>>,
    },
    #[serde(untagged)]
    Unread {
        error: String,
    },
}

#[derive(Serialize)]
pub struct Loaded {
    pub scenario: ScenarioSummary,
    pub ending: Ending,
}

impl Inspected {
    pub fn new(file: ModFile, contents: Contents) -> Self {
        Self { contents, oracle: SideKind::Engine, difference: None, file }
    }

    pub fn unread(path: &Path, why: anyhow::Error) -> Self {
        Self::new(ModFile::new(path, Vec::new()), Contents::Unread { error: format!("{why:#}") })
    }

    pub fn passed(&self) -> bool {
        let is_read = !matches!(self.contents, Contents::Unread { .. });
        is_read && self.file.count(Error) == 0 && self.difference.is_none()
    }

    /// `map` is where its picture has been saved.
    pub fn to_text(&self, map: Option<&Path>) -> String {
        let summary = match &self.contents {
            Contents::Profile { figures } => figures.to_string(),
            Contents::Scenario { mode, mission, loaded: Some(loaded), .. } => {
                let heading = format!("A scenario, loaded as mission {mission} in {mode} mode.");
                format!("{heading}\n{}{}", loaded.ending, loaded.scenario)
            }
            Contents::Save { heading, loaded, .. } => {
                let rest = loaded.as_ref().map(|it| format!("{}{}", it.ending, it.scenario));
                heading.to_text() + rest.unwrap_or_default().as_str()
            }
            Contents::Scenario { loaded: None, .. } | Contents::Unread { .. } => String::new(),
            Contents::Scripts { role, words, texts, listing } => {
                let (words, texts) = (counted(*words, "word"), counted(*texts, "text"));
                let listing = listing.join("\n");
                return format!("# Scripts for {role}: {words} and {texts}.\n{listing}");
            }
            Contents::Pictures { pictures } => return picture_lines(pictures),
        };
        let extent =
            if summary.is_empty() { " It shows what loads in spite of the errors." } else { "" };
        let map =
            map.map(|it| format!("The map is in {}.{extent}\n", plain(&it.to_string_lossy())));
        let [errors, warnings] = [Error, Warning].map(|it| counted(self.file.count(it), label(it)));
        let mut paragraphs = vec![summary, map.unwrap_or_default()];
        paragraphs.extend([Warning, Error].map(|it| self.file.tell(it)));
        paragraphs.retain(|text| !text.is_empty());
        paragraphs.push(format!("{errors}, {warnings}. {}", self.verdict()));
        paragraphs.join("\n")
    }

    fn verdict(&self) -> String {
        match (&self.oracle, &self.difference) {
            _ if self.file.count(Error) > 0 => "It is not given to OpenDUNE.".to_owned(),
            _ if matches!(self.contents, Contents::Save { loaded: None, .. }) => {
                "It can't be played on.".to_owned()
            }
            (SideKind::Engine, _) => UNCONFIRMED.to_owned(),
            (oracle, _) if !oracle.family().is_followed() => loaded_by(oracle),
            (oracle, None) => format!("The {oracle} reads the same, in every field."),
            (oracle, Some(difference)) => {
                let table = difference.table(["engine", "OpenDUNE"], 20);
                format!("The {oracle} does not read what is above.\n{table}")
            }
        }
    }

    /// To follow its path, among other files.
    pub fn line(&self) -> String {
        let mut line = match &self.contents {
            Contents::Profile { figures } => {
                format!("a profile that changes {}", counted(figures.count(), "figure"))
            }
            Contents::Scenario { mission, loaded: Some(loaded), .. } => {
                format!("mission {mission}, {}", loaded.scenario.in_brief())
            }
            Contents::Scenario { mission, .. } => format!("mission {mission}"),
            Contents::Save { heading, loaded, .. } => {
                let brief = loaded.as_ref().map(|it| format!(", {}", it.scenario.in_brief()));
                format!("a save of mission {}{}", heading.mission, brief.unwrap_or_default())
            }
            Contents::Scripts { .. } => "scripts".to_owned(),
            Contents::Pictures { .. } => "pictures".to_owned(),
            Contents::Unread { error } => error.replace(&*self.file.path.to_string_lossy(), "it"),
        };
        for severity in [Error, Warning].into_iter().filter(|&it| self.file.count(it) > 0) {
            line += &format!(", {}", counted(self.file.count(severity), label(severity)));
        }
        let differs =
            if self.difference.is_some() { "; OpenDUNE reads something else" } else { "" };
        format!("{:6}  {}{differs}", if self.passed() { "ok" } else { "FAILED" }, plain(&line))
    }
}
