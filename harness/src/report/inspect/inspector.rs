//! Loads one file in the engine, and asks a live OpenDUNE whether it reads the same.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use dune_core::cases::{Case, Difference, Mod, State, Step, field};
use dune_core::rules::Start;
use dune_core::sides::{Engine, Pair, Side, SideKind, Verdict, outcome};
use dune_engine::ini::Severity;
use dune_engine::{Action, Mode, World};

use super::data::DataFile;
use super::destination::Destination;
use super::ending::Ending;
use super::file::{IniFile, Sort};
use super::inspected::{Contents, Inspected, Loaded};
use super::picture;
use super::summary::{ProfileSummary, ScenarioSummary};

pub struct Inspector {
    pub mode: Mode,
    /// None to go by a scenario's name.
    pub mission: Option<u8>,
    pub figures: Mod,
    /// A live OpenDUNE, or else the engine.
    pub oracle: SideKind,
}

impl Inspector {
    /// `game` is the oracle, started.
    pub fn inspect(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        png: Option<&Destination>,
        game: &mut dyn Side,
    ) -> Result<Inspected> {
        if let Some(data) = DataFile::read(path, &bytes)? {
            return Ok(Inspected {
                contents: Contents::Data(data),
                oracle: SideKind::Engine,
                difference: None,
                notes: Vec::new(),
                quoted_notes: Default::default(),
            });
        }
        let mut file = IniFile::new(path, bytes);
        let (contents, cases) = match file.sort()? {
            Sort::Profile => read_profile(&mut file),
            Sort::Scenario => self.read_scenario(&mut file, png)?,
        };
        let (oracle, difference) = match self.oracle.live() {
            Some(_) if file.count(Severity::Error) == 0 => {
                (self.oracle.clone(), first_difference(&cases, game)?)
            }
            _ => (SideKind::Engine, None),
        };
        let quoted_notes = [Severity::Warning, Severity::Error].map(|it| file.tell(it));
        Ok(Inspected { contents, oracle, difference, notes: file.notes, quoted_notes })
    }

    /// With the cases that load it.
    fn read_scenario(
        &self,
        file: &mut IniFile,
        png: Option<&Destination>,
    ) -> Result<(Contents, Vec<Case>)> {
        let (scenario, mode) = (file.scenario(), self.mode);
        let mission = self.mission.or(scenario.mission()).unwrap_or(1);
        let [loading, begun] =
            [true, false].map(|stop| scenario.case(mode, mission, &self.figures, stop));
        file.review_scenario(&begun)?;
        let (state, loaded) = if file.count(Severity::Error) == 0 {
            let outcome = outcome(&mut Engine::default(), &begun)
                .map_err(|why| anyhow!("it can't be loaded: {why}"))?;
            let state = State::after(&outcome.steps);
            let (seed, figures) = (Start::DEFAULT_SEED, self.figures.clone());
            let start = Start { scenario, mission, mode, seed, figures, data: None };
            let quota = state.get(field!(House, quota), state.get(field!(Game, player), 0) as u16);
            let (scenario, ending) = (ScenarioSummary::of(&state), Ending::of(&start, quota)?);
            ending.warnings.iter().for_each(|(key, text)| file.warn_of_setting(key, text));
            (state, Some(Loaded { scenario, ending }))
        } else {
            (in_spite_of_errors(&loading)?, None)
        };
        let picture =
            png.map(|it| it.write(&picture::png(&state, loaded.is_some())?)).transpose()?;
        Ok((Contents::Scenario { mode, mission, loaded, picture }, vec![loading, begun]))
    }
}

/// What a file is, to follow its name in a sentence. None for a scenario.
pub fn other_than_scenario(path: &Path, bytes: &[u8]) -> Result<Option<String>> {
    if let Some(data) = DataFile::read(path, bytes)? {
        return Ok(Some(format!("holds {}", data.sort())));
    }
    let sort = IniFile::new(path, bytes.to_vec()).sort()?;
    Ok((sort == Sort::Profile).then(|| "is a profile".to_owned()))
}

fn read_profile(file: &mut IniFile) -> (Contents, Vec<Case>) {
    let figures = ProfileSummary::of(&file.review_profile());
    let actions = vec![Action::LoadProfile { text: file.text.clone() }];
    (Contents::Profile { figures }, vec![Case { actions, ..Case::default() }])
}

/// The engine refuses such a file, but only after it has loaded every row that it can.
fn in_spite_of_errors(loading: &Case) -> Result<State> {
    let (mut world, mut step) = (World::new(&loading.world)?, Step::default());
    loading.actions.iter().for_each(|action| _ = world.apply(action));
    world.collect_changes(&mut step.changes);
    Ok(State::after(&[step]))
}

fn first_difference(cases: &[Case], game: &mut dyn Side) -> Result<Option<Difference>> {
    for case in cases {
        match (Pair { subject: &mut Engine::default(), oracle: game }).compare(case)? {
            Verdict::Same => {}
            Verdict::Undefined => bail!("the engine refuses the file, so OpenDUNE was not asked"),
            Verdict::Different(difference) => return Ok(Some(difference)),
        }
    }
    Ok(None)
}
