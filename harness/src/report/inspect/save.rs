//! What the game reads from a saved game.

use anyhow::Result;
use dune_core::cases::{Case, State};
use dune_engine::World;
use dune_engine::ini::Severity;
use dune_engine::save::OtherVersion;

use super::ending::Ending;
use super::heading::Heading;
use super::one::Loaded;
use super::{Contents, Inspector, picture};
use crate::input::mod_file::{ModFile, Remark, other_version_in_words};
use crate::report::summary::ScenarioSummary;

impl Inspector {
    /// With the case that loads it.
    pub(super) fn read_save(&self, file: &mut ModFile) -> Result<(Contents, Vec<Case>)> {
        let mode = self.mode;
        if let Some(other) = OtherVersion::read(file.text.bytes()) {
            let text = format!("it is {}", other_version_in_words(other));
            file.notes.push(Remark { line: None, severity: Severity::Warning, text });
            let heading = Heading::of_other_version(other);
            return Ok((Contents::Save { mode, heading, loaded: None, png: None }, Vec::new()));
        }
        let (scenario, save) = file.review_save(mode, self.mission, &self.figures)?;
        let heading = Heading::of(&save);
        if file.count(Severity::Error) > 0 {
            return Ok((Contents::Save { mode, heading, loaded: None, png: None }, Vec::new()));
        }
        let case = scenario.case(mode, 1, &self.figures, false);
        let mut world = World::new(&case.world)?;
        world.apply(&case.actions[0])?;
        let state = State::of_world(&mut world);
        let ending = Ending::of(&world, &world, file);
        let loaded = Some(Loaded { scenario: ScenarioSummary::of(&state), ending });
        let png = self.draws_maps.then(|| picture::png(&state, true)).transpose()?;
        Ok((Contents::Save { mode, heading, loaded, png }, vec![case]))
    }
}
