//! One combination of a statement's values, made into a case and tried.

use std::sync::Arc;

use anyhow::{Error, Result};
use dune_engine::{Mode, Scripts};
use serde_json::Value;

use super::answered::AnsweredCase;
use super::claim::{Claim, Experiment, Statement};
use super::expression::{Bindings, from_json};
use super::oracle::Oracle;
use super::plan::Plan;
use super::result::{Answered, Example, assignments};
use super::sorts::derived;
use super::space::{Axis, Picks};
use super::template::{MOST_VALUES, Template, fill_table};
use super::view::View;
use crate::model::{Flaw, MOST_ACTIONS, Mod, apply_mod};
use crate::models::Model;
use crate::report::chance::reseed;
use crate::support::typed::with_suggestion;

/// What all of a statement's trials share.
#[derive(Clone)]
pub struct Trials<'a> {
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub experiment: &'a Experiment,
    pub profile: &'a Mod,
    /// The oracle's answer to `read-tables`, for Dune II.
    pub tables: Option<Arc<AnsweredCase>>,
    /// Whether the stand-in scripts run where the statement leaves scripts idle.
    pub wakes_scripts: bool,
    /// Replaces the case's seeds with this one of a series.
    pub other_seed: Option<u64>,
    /// Whether every `let` is worked out.
    pub measures: bool,
}

#[derive(Clone)]
pub struct Choice {
    /// A model has no modes.
    pub mode: Option<Mode>,
    pub picks: Picks,
}

pub enum Trial<'a> {
    /// `when` ruled it out, after playing it if it had to see the outcome.
    Excluded(Option<Answered>),
    Undefined,
    Tried(Tried<'a>),
}

/// What a `let` came to in one case: its value, none if it is a whole record, or why it has none.
pub type Reading = Result<Option<Value>, Flaw>;

pub struct Tried<'a> {
    pub met: bool,
    /// Whether `show` asks for this case.
    pub is_telling: bool,
    /// When measuring, one for each `let`, and then one for any `expect`.
    pub readings: Vec<Reading>,
    pub answered: Answered,
    /// Its x, y and value in the statement's plot.
    pub point: Option<[i64; 3]>,
    bindings: Bindings<'a>,
}

impl<'a> Trials<'a> {
    pub fn try_out(&self, choice: &Choice, oracle: &mut Oracle) -> Result<Trial<'a>> {
        self.attempt(choice, oracle).map_err(|flaw| self.blame(choice, flaw))
    }

    /// None if the case does not count. An error counts as not met: what the statement reads may be gone.
    pub fn is_met(&self, choice: &Choice, oracle: &mut Oracle) -> Option<bool> {
        match self.attempt(choice, oracle) {
            Ok(Trial::Tried(tried)) => Some(tried.met),
            Ok(Trial::Excluded(_) | Trial::Undefined) => None,
            Err(_) => Some(false),
        }
    }

    /// None if the case does not count, or fails.
    pub fn readings(&self, choice: &Choice, oracle: &mut Oracle) -> Option<Vec<Reading>> {
        let Ok(Trial::Tried(tried)) = self.attempt(choice, oracle) else { return None };
        Some(tried.readings)
    }

    fn attempt(&self, choice: &Choice, oracle: &mut Oracle) -> Result<Trial<'a>, Flaw> {
        let experiment = self.experiment;
        let mut bindings = Bindings::new(&experiment.lets);
        for (name, value) in self.values(choice) {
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
        let answered = match self.claim.game.model() {
            Some(model) => Some((self.run_model(model, &mut bindings)?, Vec::new())),
            None => self.run_game(choice.mode, &mut bindings, oracle)?,
        };
        let Some((answered, sources)) = answered else { return Ok(Trial::Undefined) };
        if !late.first().map_or(Ok(true), |when| bindings.truth(when))? {
            return Ok(Trial::Excluded(Some(answered)));
        }
        let met = experiment.expect.as_ref().map_or(Ok(false), |expect| bindings.truth(expect))?;
        let is_telling = experiment.show.as_ref().map_or(Ok(false), |show| bindings.truth(show))?;
        let measured = experiment.lets.values().chain(&experiment.expect).filter(|_| self.measures);
        let readings = measured.map(|expression| bindings.shown(expression)).collect();
        let skipped = answered.of_game().and_then(AnsweredCase::unnoticed_skip);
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
        Ok(Trial::Tried(Tried { met, is_telling, readings, answered, point, bindings }))
    }

    /// With the answer, what each of its actions was filled from.
    fn run_game(
        &self,
        mode: Option<Mode>,
        bindings: &mut Bindings,
        oracle: &mut Oracle,
    ) -> Result<Option<(Answered, Vec<&'a Template>)>, Flaw> {
        let played = self.plan(mode, bindings)?.play(bindings, oracle)?;
        let Some(run) = played.answered else { return Ok(None) };
        // Nothing would happen, and a statement could seem to hold of that.
        if run.outcome.steps[1].reply.is_none() {
            let reason =
                "the first action was skipped: what it names is not listed, or can't do it";
            return Err((played.sources[0].at.clone(), reason.to_owned()));
        }
        View::bind(&run, bindings);
        Ok(Some((Answered::Game(run), played.sources)))
    }

    fn run_model(&self, model: Model, bindings: &mut Bindings) -> Result<Answered, Flaw> {
        let input = fill_table(&self.experiment.input, bindings, &mut { MOST_VALUES })?;
        let output = model.run(&input).map_err(|error| self.flaw(&error))?;
        bindings.set("output", from_json(&output));
        Ok(Answered::Model { input, output })
    }

    fn flaw(&self, error: &Error) -> Flaw {
        (self.statement.at.clone(), with_suggestion(&format!("{error:#}")))
    }

    pub fn values(&self, choice: &Choice) -> Vec<(String, Value)> {
        let varied = self.experiment.vary.iter().zip(&choice.picks);
        let varied = varied.map(|((name, axis), &place)| (name.clone(), axis.value(place)));
        varied.chain(choice.mode.map(|mode| ("mode".to_owned(), mode.name().into()))).collect()
    }

    fn plan(&self, mode: Option<Mode>, bindings: &mut Bindings) -> Result<Plan<'a>, Flaw> {
        let Experiment { world, actions, .. } = self.experiment;
        let actions = actions.as_ref().expect("a statement on Dune II has actions");
        Plan::fill(&self.statement.at, world, actions, bindings, |case| {
            case.world.mode = mode;
            apply_mod(self.profile, &mut case.world);
            if self.wakes_scripts && case.world.scripts == Scripts::Idle {
                case.world.scripts = Scripts::StandIn;
            }
            if let Some(draw) = self.other_seed {
                reseed(&mut case.world, draw);
            }
            // Every step of a statement's case is kept, so a mission's higher limit is not for these.
            match case.actions.len() > MOST_ACTIONS {
                true => Err(format!("a case has from 1 to {MOST_ACTIONS} actions")),
                false => Ok(()),
            }
        })
    }

    fn blame(&self, choice: &Choice, (at, reason): Flaw) -> Error {
        let error = self.claim.file.error_at(&at, &reason);
        let (id, values) = (&self.statement.id, assignments(&self.values(choice)));
        let with = if values.is_empty() { "" } else { ", with " };
        anyhow::anyhow!("{error}\n    in statement {id}{with}{values}")
    }

    pub fn example(&self, choice: &Choice, mut tried: Tried) -> Example {
        let expect = self.experiment.expect.as_ref();
        let readings = expect.map(|expect| tried.bindings.readings(expect)).unwrap_or_default();
        Example { values: self.values(choice), readings, answered: tried.answered, met: tried.met }
    }
}
