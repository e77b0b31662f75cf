//! A case with every round of each `repeat` written out, and the playing that leaves out those after a stop.

use std::collections::BTreeMap;
use std::sync::Arc;

use dune_core::cases::{Case, Flaw, Outcome};
use dune_core::sides::EachAction;
use dune_engine::GameData;
use serde_json::Value;

use super::answered::{AnsweredCase, Stopped};
use super::expression::Bindings;
use super::oracle::{Oracle, defined};
use super::template::{MOST_VALUES, Rounds, Stop, Template, fill_table};
use crate::input::migration::{allow_every_kind, migrate};
use crate::input::spelling::read_typed;

/// A case with holes, as a file has it.
pub struct Written<'a> {
    pub format: i64,
    /// The dotted path to blame for what belongs to no one field.
    pub at: &'a str,
    pub world: &'a BTreeMap<String, Template>,
    pub actions: &'a Template,
}

pub struct Plan<'a> {
    at: &'a str,
    pub case: Case,
    sources: Vec<&'a Template>,
    stops: Vec<Stop<'a>>,
}

pub struct Played<'a> {
    /// None if the game leaves the case undefined.
    pub answered: Option<Arc<AnsweredCase>>,
    /// The places in the plan of the actions that were given, a refused one included.
    pub given: Vec<usize>,
    /// What each of those was filled from.
    pub sources: Vec<&'a Template>,
}

impl<'a> Plan<'a> {
    /// The limits apply to the case with all of its rounds, so that none is run in vain.
    /// `adjust` may change the case, or object to its actions.
    pub fn fill(
        Written { format, at, world, actions }: Written<'a>,
        data: Option<&GameData>,
        bindings: &mut Bindings,
        adjust: impl FnOnce(&mut Case) -> Result<(), String>,
    ) -> Result<Self, Flaw> {
        let (mut room, mut rounds) = (MOST_VALUES, Rounds::default());
        let filled_world = fill_table(world, bindings, &mut room)?;
        actions.fill_rounds(bindings, &mut room, &mut rounds)?;
        let Rounds { actions: mut list, sources, stops } = rounds;
        for (action, _) in list.iter_mut().zip(&sources).filter(|(_, it)| it.works_out("kind")) {
            allow_every_kind(format, action);
        }
        let mut filled = Value::from_iter([("world", filled_world), ("actions", list.into())]);
        migrate(format, &mut filled);
        let checked = read_typed(filled, data).and_then(|mut case| {
            case.world.use_data(data);
            adjust(&mut case).map_err(|reason| ("actions".to_owned(), reason))?;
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
            (template.map_or(at, |part| part.origin(rest, bindings)).to_owned(), reason)
        })?;
        Ok(Self { at, case, sources, stops })
    }

    /// The dotted path at which each action was written.
    pub fn origins(&self) -> Vec<String> {
        self.sources.iter().map(|source| source.at.clone()).collect()
    }

    pub fn play(self, bindings: &Bindings, oracle: &mut Oracle) -> Result<Played<'a>, Flaw> {
        let mut given = Vec::new();
        let answered = if self.stops.is_empty() {
            given.extend(0..self.case.actions.len());
            oracle.ask(self.case).map_err(|error| failure(self.at, &error))?
        } else {
            self.play_to_stops(bindings, oracle, &mut given)?
        };
        Ok(Played { answered, sources: given.iter().map(|&n| self.sources[n]).collect(), given })
    }

    fn play_to_stops(
        &self,
        bindings: &Bindings,
        oracle: &mut Oracle,
        given: &mut Vec<usize>,
    ) -> Result<Option<Arc<AnsweredCase>>, Flaw> {
        let (Case { world, actions }, failed) = (&self.case, |error| failure(self.at, &error));
        let (mut stepper, whole) = (oracle.stepper(), &mut EachAction(|_| {}));
        let Some(first) = defined(stepper.set_up(world, whole)).map_err(failed)? else {
            return Ok(None);
        };
        let start = Case { world: world.clone(), actions: Vec::new() };
        let mut run = AnsweredCase::new(start, Outcome { steps: vec![first] });
        let (mut place, mut next_stop) = (0, 0);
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
                match defined(stepper.act(action, whole)).map_err(failed)? {
                    Some(step) => unshared(&mut run).push(action.clone(), step),
                    None => return Ok(None),
                }
                place += 1;
            } else if given.is_empty() {
                return Err((self.at.to_owned(), "it stops before any action has run".to_owned()));
            } else {
                return Ok(Some(run));
            }
        }
    }
}

fn unshared(run: &mut Arc<AnsweredCase>) -> &mut AnsweredCase {
    Arc::get_mut(run).expect("no expression outlives its round")
}

fn failure(at: &str, error: &anyhow::Error) -> Flaw {
    (at.to_owned(), format!("{error:#}"))
}
