//! What the game reads from a mod's files. The engine loads each, and a live OpenDUNE is asked whether it reads the same.

mod data;
mod ending;
mod heading;
mod income;
mod many;
pub mod maps;
mod one;
mod picture;
mod save;
mod sources;

use anyhow::{Result, anyhow, bail};
use dune_core::cases::{Case, Difference, Mod, State};
use dune_core::rules::{Pace, Silent, Start, conduct_in_engine};
use dune_core::sides::{Engine, Pair, Side, SideKind, Verdict, outcome};
use dune_engine::ini::Severity;
use dune_engine::mission::FIRST_ENDING;
use dune_engine::{Action, Mode, World};

use self::ending::Ending;
pub use self::many::Many;
use self::one::Loaded;
pub use self::one::{Contents, Inspected};
use super::summary::{ProfileSummary, ScenarioSummary};
use crate::input::mod_file::{ModFile, Sort};

pub struct Inspector {
    pub mode: Mode,
    /// None to go by a scenario's name.
    pub mission: Option<u8>,
    pub figures: Mod,
    pub draws_maps: bool,
    /// A live OpenDUNE, or else the engine.
    pub oracle: SideKind,
}

impl Inspector {
    /// `game` is the oracle, started.
    fn inspect(&self, mut file: ModFile, game: &mut dyn Side) -> Result<Inspected> {
        let (contents, cases) = if file.is_save() {
            self.read_save(&mut file)?
        } else if let Some(contents) = data::read(&file)? {
            (contents, Vec::new())
        } else if Sort::of(&file)? == Sort::Profile {
            read_profile(&mut file)
        } else {
            self.read_scenario(&mut file, game)?
        };
        let mut found = Inspected::new(file, contents);
        if !self.oracle.family().is_followed() {
            if let Contents::Scenario { loaded: Some(_), .. } = found.contents {
                found.oracle = self.oracle.clone();
            }
        } else if self.oracle.live().is_some() && found.passed() && !cases.is_empty() {
            (found.oracle, found.difference) = (self.oracle.clone(), compare(&cases, game)?);
        }
        Ok(found)
    }

    /// With the cases that load it. A game that the engine does not follow gives its own objects and map.
    fn read_scenario(
        &self,
        file: &mut ModFile,
        game: &mut dyn Side,
    ) -> Result<(Contents, Vec<Case>)> {
        let (mode, figures) = (self.mode, self.figures.clone());
        let (scenario, mission) = file.review_scenario(mode, self.mission, &figures)?;
        let [loading, begun] = [true, false].map(|it| scenario.case(mode, mission, &figures, it));
        let (state, loaded) = if file.count(Severity::Error) == 0 {
            let engine = &mut Engine::default();
            let outcome =
                outcome(if self.oracle.family().is_followed() { engine } else { game }, &begun);
            let outcome = outcome.map_err(|why| anyhow!("it can't be loaded: {why}"))?;
            let state = State::after(&outcome.steps);
            let start =
                Start { mode, pace: Pace::OnePass, figures, ..Start::new(scenario, mission) };
            // As `play --orders none` would, to see whether it ends by itself.
            let after = |ticks| conduct_in_engine(start.case(), ticks, &mut Silent).map(|it| it.1);
            let ending = Ending::of(&after(0)?, &after(FIRST_ENDING)?, file);
            let scenario = ScenarioSummary::of(&state);
            (state, Some(Loaded { scenario, ending }))
        } else {
            (in_spite_of_errors(&loading)?, None)
        };
        let png = self.draws_maps.then(|| picture::png(&state, loaded.is_some())).transpose()?;
        Ok((Contents::Scenario { mode, mission, loaded, png }, vec![loading, begun]))
    }
}

fn read_profile(file: &mut ModFile) -> (Contents, Vec<Case>) {
    let figures = ProfileSummary::of(&file.review_profile());
    let actions = vec![Action::LoadProfile { text: file.text.clone() }];
    (Contents::Profile { figures }, vec![Case { actions, ..Case::default() }])
}

/// The engine refuses such a file, but only after it has loaded every row that it can.
fn in_spite_of_errors(loading: &Case) -> Result<State> {
    let mut world = World::new(&loading.world)?;
    loading.actions.iter().for_each(|action| _ = world.apply(action));
    Ok(State::of_world(&mut world))
}

fn compare(cases: &[Case], game: &mut dyn Side) -> Result<Option<Difference>> {
    for case in cases {
        match (Pair { subject: &mut Engine::default(), oracle: game }).compare(case)? {
            Verdict::Same => {}
            Verdict::Undefined => bail!("the engine refuses the file, so OpenDUNE was not asked"),
            Verdict::Different(difference) => return Ok(Some(difference)),
        }
    }
    Ok(None)
}
