//! One combination of a statement's values, made into a case and tried.

use std::sync::Arc;

use anyhow::{Error, Result};
use dune_core::cases::{Flaw, MOST_ACTIONS};
use dune_core::rules::UserFiles;
use dune_engine::{Mode, Scripts};
use serde_json::Value;

use super::answered::AnsweredCase;
use super::claim::{Claim, Experiment, Statement};
use super::expression::Bindings;
use super::oracle::Oracle;
use super::plan::{Plan, Written};
use super::result::{Answered, Example, assignments};
use super::sorts::derived;
use super::space::{Axis, Picks};
use super::template::{MOST_VALUES, Template, fill_table};
use super::values::from_json;
use super::view::View;
use crate::other_games::Model;
use crate::report::caveats::fires_far;
use crate::report::chance::{SEED_KEYS, reseed, seeds_of};

/// What all of a statement's trials share.
#[derive(Clone)]
pub struct Trials<'a> {
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub experiment: &'a Experiment,
    pub files: &'a UserFiles,
    /// Fixes the samples.
    pub seed: u64,
    /// The most to try in each mode, if the command or the statement says.
    pub cases: Option<u32>,
    /// The oracle's answer to `read-tables`, for Dune II.
    pub tables: Option<Arc<AnsweredCase>>,
    /// Whether the stand-in scripts run where the statement leaves scripts idle.
    pub wakes_scripts: bool,
    /// Whether every `let` is worked out.
    pub measures: bool,
}

#[derive(Clone)]
pub struct Choice {
    /// A model has no modes.
    pub mode: Option<Mode>,
    pub picks: Picks,
    /// In place of the world's own.
    pub seeds: [Option<u32>; 2],
}

pub enum Trial<'a> {
    /// `when` ruled it out, after playing it if it had to see the outcome.
    Excluded(Option<Answered>),
    Undefined,
    Tried(Tried<'a>),
}

/// What a `let` came to in one case.
#[derive(Clone, PartialEq)]
pub enum Reading {
    Value(Value),
    /// A whole record, which has no value to show.
    Record,
    /// A number from after something that was left unfinished, with the reason.
    Missing(&'static str),
    Failed(Flaw),
}

/// What is kept of a case that counted.
#[derive(Clone)]
pub struct Row {
    pub choice: Choice,
    pub met: bool,
    /// When measuring, one for each `let`, and then one for any `expect`.
    pub readings: Vec<Reading>,
    /// Whether a turret is told to fire farther than a script might let it.
    pub fires_far: bool,
}

pub struct Tried<'a> {
    pub row: Row,
    /// Whether `show` asks for this case.
    pub is_telling: bool,
    pub answered: Answered,
    /// Its x, y and value in the statement's plot.
    pub point: Option<[i64; 3]>,
    bindings: Bindings<'a>,
}

impl<'a> Trials<'a> {
    pub fn try_out(&self, choice: &Choice, oracle: &mut Oracle) -> Result<Trial<'a>> {
        self.attempt(choice, oracle).map_err(|flaw| self.blame(choice, flaw))
    }

    pub fn is_refuted_by(&self, met: bool) -> bool {
        !met && !self.measures && self.experiment.percent.is_none()
    }

    /// None if the case does not count. An error counts as not met: what the statement reads may be gone.
    pub fn row(&self, choice: &Choice, oracle: &mut Oracle) -> Option<Row> {
        match self.attempt(choice, oracle) {
            Ok(Trial::Tried(tried)) => Some(tried.row),
            Ok(Trial::Excluded(_) | Trial::Undefined) => None,
            Err(_) => Some(Row {
                choice: choice.clone(),
                met: false,
                readings: Vec::new(),
                fires_far: false,
            }),
        }
    }

    /// The values that `expect` reads, or that are measured. None if the case does not count, or fails.
    pub fn evidence(&self, choice: &Choice, oracle: &mut Oracle) -> Option<Vec<Reading>> {
        let Ok(Trial::Tried(mut tried)) = self.attempt(choice, oracle) else { return None };
        let read = self.experiment.expect.iter().flat_map(|it| tried.bindings.readings(it));
        Some(read.map(|(_, value)| Reading::Value(value)).chain(tried.row.readings).collect())
    }

    fn attempt(&self, choice: &Choice, oracle: &mut Oracle) -> Result<Trial<'a>, Flaw> {
        let experiment = self.experiment;
        let mut bindings = Bindings::new(&experiment.lets);
        for (name, value) in self.varied(choice) {
            let value = match (experiment.vary.get(&name), value) {
                (None, mode) => derived("mode", from_json(&mode)),
                (Some(Axis::Names(_)), Value::String(name)) => name.into(),
                (_, value) => from_json(&value),
            };
            bindings.set(&name, value);
        }
        if let Some(tables) = &self.tables {
            bindings.set("table", View::table(tables));
        }
        let (late, early): (Vec<_>, Vec<_>) =
            experiment.when.iter().partition(|when| when.needs_outcome(&experiment.lets));
        if !early.first().map_or(Ok(true), |when| bindings.truth(when))? {
            return Ok(Trial::Excluded(None));
        }
        let before_outcome = self.measures.then(|| bindings.clone());
        let answered = match self.claim.game.model() {
            Some(model) => Some((self.run_model(model, &mut bindings)?, Vec::new())),
            None => self.run_game(choice, &mut bindings, oracle)?,
        };
        let Some((answered, sources)) = answered else { return Ok(Trial::Undefined) };
        if !late.first().map_or(Ok(true), |when| bindings.truth(when))? {
            return Ok(Trial::Excluded(Some(answered)));
        }
        let met = experiment.expect.as_ref().map_or(Ok(false), |expect| bindings.truth(expect))?;
        let is_telling = experiment.show.as_ref().map_or(Ok(false), |show| bindings.truth(show))?;
        let readings = before_outcome
            .map_or_else(Vec::new, |fresh| self.measure(&mut bindings, fresh, answered.of_game()));
        let skipped = answered.of_game().and_then(|run| run.unnoticed_skip());
        if let Some(n) = skipped.filter(|_| !experiment.may_skip) {
            let reason = format!(
                "action {} was skipped: what it names is not on the map, or can't do it. \
                 If that is meant, add `may_skip = true` to the statement",
                n + 1
            );
            return Err((sources[n].at.clone(), reason));
        }
        let point = match &experiment.plot {
            Some(plot) => Some([
                bindings.number(&plot.x)?,
                bindings.number(&plot.y)?,
                bindings.number(&plot.value)?,
            ]),
            None => None,
        };
        let fires_far = answered.of_game().is_some_and(|run| fires_far(&run.case));
        let row = Row { choice: choice.clone(), met, readings, fires_far };
        Ok(Trial::Tried(Tried { row, is_telling, answered, point, bindings }))
    }

    /// A truth or a name is kept even from an unfinished case, as its share must count the failures.
    /// `fresh` has not seen the outcome.
    fn measure(
        &self,
        bindings: &mut Bindings,
        mut fresh: Bindings,
        run: Option<&Arc<AnsweredCase>>,
    ) -> Vec<Reading> {
        let unfinished = run.map_or_else(Vec::new, |run| run.unfinished());
        run.iter().for_each(|run| fresh.set_outcome(run, &unfinished));
        let read = |expression| match bindings.shown(expression) {
            Ok(Some(value)) if has_number(&value) && !unfinished.is_empty() => {
                let why = fresh.shown(expression).err().map(|(_, why)| why);
                let spoiler = unfinished.iter().find(|it| Some(it.reason) == why.as_deref());
                spoiler.map_or(Reading::Value(value), |it| Reading::Missing(it.reason))
            }
            Ok(value) => value.map_or(Reading::Record, Reading::Value),
            Err(flaw) => Reading::Failed(flaw),
        };
        self.experiment.lets.values().chain(&self.experiment.expect).map(read).collect()
    }

    /// With the answer, what each of its actions was filled from.
    fn run_game(
        &self,
        choice: &Choice,
        bindings: &mut Bindings,
        oracle: &mut Oracle,
    ) -> Result<Option<(Answered, Vec<&'a Template>)>, Flaw> {
        let played = self.plan(choice, bindings)?.play(bindings, oracle)?;
        let Some(run) = played.answered else { return Ok(None) };
        // Nothing would happen, and a statement could seem to hold of that.
        if run.outcome.steps[1].reply.is_none() {
            let reason =
                "the first action was skipped: what it names is not listed, or can't do it";
            return Err((played.sources[0].at.clone(), reason.to_owned()));
        }
        bindings.set_outcome(&run, &[]);
        Ok(Some((Answered::Game(run), played.sources)))
    }

    fn run_model(&self, model: Model, bindings: &mut Bindings) -> Result<Answered, Flaw> {
        let input = fill_table(&self.experiment.input, bindings, &mut { MOST_VALUES })?;
        let output = model.run(&input).map_err(|error| self.flaw(&error))?;
        bindings.set("output", from_json(&output));
        Ok(Answered::Model { input, output })
    }

    fn flaw(&self, error: &Error) -> Flaw {
        (self.statement.at.clone(), format!("{error:#}"))
    }

    /// The varied names, and `mode`.
    pub fn varied(&self, choice: &Choice) -> Vec<(String, Value)> {
        let varied = self.experiment.vary.iter().zip(&choice.picks);
        let varied = varied.map(|((name, axis), &place)| (name.clone(), axis.value(place)));
        varied.chain(choice.mode.map(|mode| ("mode".to_owned(), mode.name().into()))).collect()
    }

    fn plan(&self, choice: &Choice, bindings: &mut Bindings) -> Result<Plan<'a>, Flaw> {
        let Experiment { world, actions, .. } = self.experiment;
        let actions = actions.as_ref().expect("a statement on Dune II has actions");
        let written = Written { format: self.claim.format, at: &self.statement.at, world, actions };
        Plan::fill(written, self.files.data.as_ref(), bindings, |case| {
            case.world.mode = choice.mode;
            self.files.apply_mod(&mut case.world);
            if self.wakes_scripts && case.world.scripts == Scripts::Idle {
                case.world.scripts = Scripts::StandIn;
            }
            reseed(&mut case.world, choice.seeds);
            // Every step of a statement's case is kept, so a mission's higher limit is not for these.
            match case.actions.len() > MOST_ACTIONS {
                true => Err(format!("a case has from 1 to {MOST_ACTIONS} actions")),
                false => Ok(()),
            }
        })
    }

    fn blame(&self, choice: &Choice, (at, reason): Flaw) -> Error {
        let error = self.claim.file.error_at(&at, &reason);
        let values = [self.varied(choice), named_seeds(choice.seeds)].concat();
        let (id, values) = (&self.statement.id, assignments(&values));
        let with = if values.is_empty() { "" } else { ", with " };
        anyhow::anyhow!("{error}\n    in statement {id}{with}{values}")
    }

    pub fn example(&self, mut tried: Tried) -> Example {
        let expect = self.experiment.expect.as_ref();
        let readings = expect.map(|expect| tried.bindings.readings(expect)).unwrap_or_default();
        let seeds = tried.answered.of_game().map_or([None; 2], |run| {
            [0, 1].map(|n| run.feels_seed(n).then(|| seeds_of(&run.case.world)[n]))
        });
        let values = [self.varied(&tried.row.choice), named_seeds(seeds)].concat();
        Example { values, readings, answered: tried.answered, met: tried.row.met }
    }
}

/// Those that are given, by the keys that would set them.
pub fn named_seeds(seeds: [Option<u32>; 2]) -> Vec<(String, Value)> {
    let named = |(key, seed): (&str, Option<u32>)| Some((format!("world.{key}"), seed?.into()));
    SEED_KEYS.into_iter().zip(seeds).filter_map(named).collect()
}

fn has_number(value: &Value) -> bool {
    value.is_number() || value.as_array().is_some_and(|items| items.iter().any(has_number))
}
