//! What a saved game says of itself.

use dune_engine::House;
use dune_engine::save::{OtherVersion, Save};
use serde::Serialize;

use crate::report::words::minutes;

#[derive(Default, Serialize)]
pub struct Heading {
    pub mission: u32,
    player: Option<House>,
    /// Only a save of another version has these two, and it lacks the rest.
    version: Option<u16>,
    scenario_number: Option<u16>,
    description: Option<String>,
    ticks: Option<u32>,
    other_chunks: Vec<String>,
}

impl Heading {
    pub fn of_other_version(it: OtherVersion) -> Self {
        let (version, scenario_number) = (Some(it.version), Some(it.scenario));
        Self {
            mission: it.mission,
            player: Some(it.player),
            version,
            scenario_number,
            ..Self::default()
        }
    }

    pub fn of(save: &Save) -> Self {
        let chunks = save.other_chunks.iter().map(|(name, _)| name.escape_ascii().to_string());
        Self {
            mission: save.mission().into(),
            player: save.player(),
            description: Some(save.description.escape_ascii().to_string()),
            ticks: Some(save.elapsed()),
            other_chunks: chunks.collect(),
            ..Self::default()
        }
    }

    pub fn to_text(&self) -> String {
        let Some((description, ticks)) = self.description.as_ref().zip(self.ticks) else {
            return String::new();
        };
        let (mission, time) = (self.mission, minutes(ticks));
        let others = match self.other_chunks.join(", ") {
            names if names.is_empty() => names,
            names => format!("OpenDUNE skips its chunks {names}.\n"),
        };
        format!("A save of mission {mission} at {time}, named \"{description}\".\n{others}")
    }
}
