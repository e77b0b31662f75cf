//! A case with every round of each `repeat` written out, and the playing that leaves out those after a stop.

use std::mem::take;
use std::sync::Arc;

use dune_core::cases::{Case, Flaw, Outcome};
use dune_core::rules::UserFiles;
use dune_core::sides::{EachAction, Side, Stepper};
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
    pub case: Case,
    /// What each action was filled from.
    pub sources: Vec<&'a Template>,
    pub stops: Vec<Stop<'a>>,
}

impl<'a> Plan<'a> {
    /// The limits apply to the case with all of its rounds, so that none is run in vain.
    /// `adjust` may change the case, or object to it.
    pub fn fill(
        Experiment { format, at, world, actions, .. }: &'a Experiment,
        files: &UserFiles,
        bindings: &mut Bindings,
        adjust: impl FnOnce(&mut Case) -> Result<(), Flaw>,
    ) -> Result<Self, Flaw> {
        let actions = actions.as_ref().expect("a case of Dune II has actions");
        let (mut room, mut rounds) = (MOST_VALUES, Rounds::default());
        let filled_world = fill_table(world, bindings, &mut room)?;
        actions.fill_rounds(bindings, &mut room, &mut rounds)?;
        let Rounds { mut items, sources, stops } = rounds;
        for (action, _) in items.iter_mut().zip(&sources).filter(|(_, it)| it.works_out("kind")) {
            allow_every_kind(*format, action);
        }
        let mut filled = Value::from_iter([("world", filled_world), ("actions", items.into())]);
        migrate(*format, &mut filled);
        let checked = read_typed(filled, files.data.as_ref()).and_then(|mut case| {
            case.world.use_data(files.data.as_ref());
            files.apply_mod(&mut case.world);
            adjust(&mut case)?;
            case.check().map(|()| case)
        });
        let case = checked.map_err(|(path, reason)| {
            let path = Vec::from_iter(path.split('.'));
            let (template, rest) = match &path[..] {
                ["world", key, rest @ ..] => (world.get(*key), rest),
                ["actions"] => (Some(actions), &[][..]),
                ["actions", n, rest @ ..] => {
                    (n.parse().ok().and_then(|n: usize| sources.get(n).copied()), rest)
                }
                _ => (None, &path[..]),
            };
            (template.map_or(at.as_str(), |part| part.origin(rest, bindings)).to_owned(), reason)
        })?;
        Ok(Self { at, case, sources, stops })
    }

    /// None if the game leaves the case undefined. The plan keeps only the actions that were given,
    /// a refused one included.
    pub fn play(
        &mut self,
        bindings: &Bindings,
        oracle: &mut dyn Side,
    ) -> Result<Option<Arc<AnsweredCase>>, Flaw> {
        let failed = |error| (self.at.to_owned(), format!("{error:#}"));
        let (mut stepper, whole) = (Stepper::alone(oracle), &mut EachAction(|_| {}));
        let Some(first) = defined(stepper.set_up(&self.case.world, whole)).map_err(failed)? else {
            return Ok(None);
        };
        let (actions, sources) = (take(&mut self.case.actions), take(&mut self.sources));
        let mut run = AnsweredCase::new(self.case.clone(), Outcome { steps: vec![first] });
        let (mut given, mut place, mut next_stop) = (Vec::new(), 0, 0);
        loop {
            if let Some(stop) = self.stops.get(next_stop).filter(|stop| stop.place == place) {
                // A copy, so that a `let` is worked out afresh in each round.
                let mut now = bindings.clone();
                now.set_outcome(&run, &[]);
                let was_met = now.truth(stop.condition)?;
                drop(now);
                if was_met || next_stop == stop.last {
                    let first_step = 1 + given.partition_point(|&it| it < stop.start);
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
                match defined(stepper.act(action, whole)).map_err(failed)? {
                    Some(step) => unshared(&mut run).push(action.clone(), step),
                    None => return Ok(None),
                }
                place += 1;
            } else if given.is_empty() {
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
