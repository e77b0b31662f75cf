//! A case with every round of each `repeat` written out, and the playing that leaves out those after a stop.

use std::mem::take;
use std::sync::Arc;

use anyhow::anyhow;
use dune_core::cases::{Case, Flaw, Outcome};
use dune_core::history::History;
use dune_core::rules::UserFiles;
use dune_core::sides::{EachAction, Engine, Halt, Side, Stepper};
use dune_engine::Action;
use serde_json::Value;

use super::answered::{AnsweredCase, Stopped, defined};
use super::experiment::Experiment;
use super::expression::Bindings;
use super::flaw;
use super::template::{MOST_VALUES, Rounds, Stop, Template, fill_table};
use crate::input::migration::{allow_every_kind, migrate};
use crate::input::spelling::read_typed;

pub struct Plan<'a> {
    at: &'a str,
    /// A scenario's start and a player's orders, which come before the case's own actions.
    opening: Vec<Action>,
    keeps_history: bool,
    pub case: Case,
    /// What each action was filled from.
    pub sources: Vec<&'a Template>,
    pub stops: Vec<Stop<'a>>,
}

impl<'a> Plan<'a> {
    /// The limits apply to the case with all of its rounds, so that none is run in vain.
    /// `adjust` may change the case, or object to it.
    pub fn fill(
        experiment: &'a Experiment,
        files: &UserFiles,
        bindings: &mut Bindings,
        adjust: impl FnOnce(&mut Case) -> Result<(), Flaw>,
    ) -> Result<Self, Flaw> {
        let Experiment { format, at, world, mission, actions, .. } = experiment;
        let (mut room, mut rounds) = (MOST_VALUES, Rounds::default());
        let mut filled_world = fill_table(world, bindings, &mut room)?;
        actions.iter().try_for_each(|it| it.fill_rounds(bindings, &mut room, &mut rounds))?;
        let Rounds { mut items, sources, stops } = rounds;
        for (action, _) in items.iter_mut().zip(&sources).filter(|(_, it)| it.works_out("kind")) {
            allow_every_kind(*format, action);
        }
        mission.begin(&mut filled_world, &mut items);
        let first_own = items.len() - sources.len();
        let mut filled = Value::from_iter([("world", filled_world), ("actions", items.into())]);
        migrate(*format, &mut filled);
        let checked = read_typed(filled, files.data.as_ref()).and_then(|mut case| {
            case.world.use_data(files.data.as_ref());
            files.apply_mod(&mut case.world);
            adjust(&mut case)?;
            case.check().map(|()| case)
        });
        let mut case = checked.map_err(|(path, reason)| {
            let path = Vec::from_iter(path.split('.'));
            let (template, rest) = match &path[..] {
                ["world", key, rest @ ..] => (world.get(*key), rest),
                ["actions"] => (actions.as_ref(), &[][..]),
                ["actions", n, rest @ ..] => (
                    n.parse()
                        .ok()
                        .and_then(|n: usize| sources.get(n.checked_sub(first_own)?).copied()),
                    rest,
                ),
                _ => (None, &path[..]),
            };
            (template.map_or(at.as_str(), |part| part.origin(rest, bindings)).to_owned(), reason)
        })?;
        let (opening, keeps_history) =
            (mission.take_opening(&mut case), experiment.reads_history());
        Ok(Self { at, opening, keeps_history, case, sources, stops })
    }

    /// None if the game leaves the case undefined. The plan keeps only the actions that were given,
    /// a refused one included.
    pub fn play(
        &mut self,
        bindings: &Bindings,
        oracle: &mut dyn Side,
    ) -> Result<Option<Arc<AnsweredCase>>, Flaw> {
        let failed = |error| (self.at.to_owned(), format!("{error:#}"));
        // The history is the engine's, so another oracle must agree with the engine all the way.
        let mut engine = (self.keeps_history && oracle.as_engine().is_none()).then(Engine::default);
        let mut stepper = match &mut engine {
            Some(engine) => Stepper::pair(engine, oracle),
            None => Stepper::alone(oracle),
        };
        let mut watchers = (EachAction(|_| {}), self.keeps_history.then(History::default));
        let Some(first) =
            defined(stepper.set_up(&self.case.world, &mut watchers)).map_err(failed)?
        else {
            return Ok(None);
        };
        let (actions, sources) = (take(&mut self.case.actions), take(&mut self.sources));
        let mut run = AnsweredCase::new(self.case.clone(), Outcome { steps: vec![first] });
        let mut act = |run: &mut Arc<AnsweredCase>, action: &Action| {
            let answer = match stepper.act(action, &mut watchers) {
                Err(Halt::Unequal(_)) => {
                    Err(anyhow!("`history` is our engine's, and here the oracle differs from it"))
                }
                answer => defined(answer),
            };
            let events = watchers.1.iter_mut().flat_map(|it| it.events.drain(..));
            let keep = |step| unshared(run).push(action.clone(), step, events);
            answer.map(|it| it.map(keep)).map_err(failed)
        };
        for action in &self.opening {
            let Some(()) = act(&mut run, action)? else { return Ok(None) };
        }
        unshared(&mut run).opening = self.opening.len();
        let (mut given, mut place, mut next_stop) = (Vec::new(), 0, 0);
        loop {
            if let Some(stop) = self.stops.get(next_stop).filter(|stop| stop.place == place) {
                // A copy, so that a `let` is worked out afresh in each round.
                let mut now = bindings.clone();
                now.set_outcome(&run, &[]);
                let was_met = now.truth(stop.condition)?;
                drop(now);
                if was_met || next_stop == stop.last {
                    let first_step = run.opening + 1 + given.partition_point(|&it| it < stop.start);
                    let stopped =
                        Stopped { first_step, step: run.last_step(), rounds: stop.round, was_met };
                    unshared(&mut run).stops.push(stopped);
                    (place, next_stop) = (self.stops[stop.last].place, stop.last);
                }
                next_stop += 1;
            } else if let Some(action) = actions.get(place) {
                given.push(place);
                self.case.actions.push(action.clone());
                self.sources.push(sources[place]);
                let Some(()) = act(&mut run, action)? else { return Ok(None) };
                place += 1;
            } else if run.last_step() == 0 {
                return flaw(self.at, "it stops before any action has run");
            } else {
                return Ok(Some(run));
            }
        }
    }
}

fn unshared(run: &mut Arc<AnsweredCase>) -> &mut AnsweredCase {
    Arc::get_mut(run).expect("no expression outlives its round")
}
