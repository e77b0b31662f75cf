//! What the game reads from a saved game.

use anyhow::Result;
use dune_core::cases::{Case, State, Step};
use dune_engine::ini::Severity;
use dune_engine::save::{OtherVersion, Save};
use dune_engine::{House, World};
use serde::Serialize;

use super::ending::Ending;
use super::one::Loaded;
use super::{Contents, Inspector, picture};
use crate::report::mod_file::{ModFile, Remark, other_version_in_words};
use crate::report::summary::ScenarioSummary;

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
    fn of(save: &Save) -> Self {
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
        let (mission, minutes, seconds) = (self.mission, ticks / 3600, ticks / 60 % 60);
        let others = match self.other_chunks.join(", ") {
            names if names.is_empty() => names,
            names => format!("OpenDUNE skips its chunks {names}.\n"),
        };
        format!(
            "A save of mission {mission} at {minutes}:{seconds:02}, named \"{description}\".\n{others}"
        )
    }
}

impl Inspector {
    /// With the case that loads it.
    pub(super) fn read_save(&self, file: &mut ModFile) -> Result<(Contents, Vec<Case>)> {
        let mode = self.mode;
        if let Some(other) = OtherVersion::read(file.text.bytes()) {
            let text = format!("it is {}", other_version_in_words(other));
            file.notes.push(Remark { line: None, severity: Severity::Warning, text });
            let OtherVersion { version, scenario, mission, player, .. } = other;
            let (version, scenario_number, player) = (Some(version), Some(scenario), Some(player));
            let heading =
                Heading { mission, player, version, scenario_number, ..Heading::default() };
            return Ok((Contents::Save { mode, heading, loaded: None, png: None }, Vec::new()));
        }
        let (scenario, save) = file.review_save(mode, self.mission, &self.figures)?;
        let heading = Heading::of(&save);
        if file.count(Severity::Error) > 0 {
            return Ok((Contents::Save { mode, heading, loaded: None, png: None }, Vec::new()));
        }
        let case = scenario.case(mode, 1, &self.figures, false);
        let (mut world, mut step) = (World::new(&case.world)?, Step::default());
        world.apply(&case.actions[0])?;
        world.collect_changes(&mut step.changes);
        let state = State::after(&[step]);
        let ending = Ending::of(&world, &state, file);
        let loaded = Some(Loaded { scenario: ScenarioSummary::of(&state), ending });
        let png = self.draws_maps.then(|| picture::png(&state, true)).transpose()?;
        Ok((Contents::Save { mode, heading, loaded, png }, vec![case]))
    }
}
