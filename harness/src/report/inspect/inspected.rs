//! What `inspect` has to say of one file.

use std::path::PathBuf;

use dune_core::cases::Difference;
use dune_core::sides::SideKind;
use dune_core::support::text::plain;
use dune_engine::Mode;
use dune_engine::ini::Severity;
use serde::Serialize;

use super::data::DataFile;
use super::ending::Ending;
use super::file::Remark;
use super::summary::{ProfileSummary, ScenarioSummary, counted};

pub const UNCONFIRMED: &str = "Read by the engine only. Give --opendune DIR to confirm it.";

#[derive(Serialize)]
pub struct Inspected {
    #[serde(flatten)]
    pub contents: Contents,
    /// The engine, unless OpenDUNE was asked too.
    pub oracle: SideKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    pub notes: Vec<Remark>,
    /// The warnings and then the errors, each with its line of the file.
    #[serde(skip)]
    pub quoted_notes: [String; 2],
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
        picture: Option<PathBuf>,
    },
    #[serde(untagged)]
    Data(DataFile),
}

#[derive(Serialize)]
pub struct Loaded {
    pub scenario: ScenarioSummary,
    pub ending: Ending,
}

impl Inspected {
    pub fn count(&self, severity: Severity) -> usize {
        self.notes.iter().filter(|note| note.severity == severity).count()
    }

    pub fn passed(&self) -> bool {
        self.count(Severity::Error) == 0 && self.difference.is_none()
    }

    pub fn to_text(&self) -> String {
        let contents = self.contents.to_text();
        if let Contents::Data(_) = self.contents {
            return contents;
        }
        let errors = counted(self.count(Severity::Error), "error");
        let warnings = counted(self.count(Severity::Warning), "warning");
        let total = format!("{errors}, {warnings}. {}", self.verdict());
        let paragraphs = [&contents].into_iter().chain(&self.quoted_notes).chain([&total]);
        Vec::from_iter(paragraphs.map(String::as_str).filter(|text| !text.is_empty())).join("\n")
    }

    fn verdict(&self) -> String {
        match (&self.oracle, &self.difference) {
            _ if self.count(Severity::Error) > 0 => "It is not given to OpenDUNE.".to_owned(),
            (SideKind::Engine, _) => UNCONFIRMED.to_owned(),
            (oracle, None) => format!("The {oracle} reads the same, in every field."),
            (oracle, Some(difference)) => {
                let table = difference.table(["engine", "OpenDUNE"], 20);
                format!("The {oracle} does not read what is above.\n{table}")
            }
        }
    }
}

impl Contents {
    pub fn in_brief(&self) -> String {
        match self {
            Self::Profile { figures } => {
                format!("a profile that changes {}", counted(figures.count(), "figure"))
            }
            Self::Scenario { mission, loaded: None, .. } => format!("mission {mission}"),
            Self::Scenario { mission, loaded: Some(loaded), .. } => {
                format!("mission {mission}, {}", loaded.scenario.in_brief())
            }
            Self::Data(data) => data.sort().to_owned(),
        }
    }

    fn to_text(&self) -> String {
        match self {
            Self::Profile { figures } => figures.to_string(),
            Self::Scenario { mode, mission, loaded, picture } => {
                let summary = loaded.as_ref().map(|Loaded { scenario, ending }| {
                    format!("A scenario, loaded as mission {mission} in {mode} mode.\n{ending}{scenario}")
                });
                let extent = if loaded.is_some() {
                    ""
                } else {
                    " It shows what loads in spite of the errors."
                };
                let map = picture.as_ref().map(|path| {
                    format!("The map is in {}.{extent}\n", plain(&path.to_string_lossy()))
                });
                Vec::from_iter(summary.into_iter().chain(map)).join("\n")
            }
            Self::Data(data) => data.to_text(),
        }
    }
}
