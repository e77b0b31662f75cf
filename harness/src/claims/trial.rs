//! One combination of a statement's values, made into a case and tried.

use std::sync::Arc;

use anyhow::{Error, Result};
use dune_engine::{Action, Mode, Scripts};
use serde_json::{Value, json};

use super::answered::AnsweredCase;
use super::claim::{Claim, Experiment, Statement};
use super::expression::{Bindings, from_json};
use super::oracle::Oracle;
use super::result::{Answered, Example, assignments};
use super::sorts::derived;
use super::space::{Axis, Picks};
use super::template::{MOST_VALUES, fill_table};
use super::view::View;
use crate::model::{Case, Flaw, MOST_ACTIONS, Mod, apply_data, apply_mod, feed_scenario_worms};
use crate::models::Model;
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

pub struct Tried<'a> {
    pub met: bool,
    pub answered: Answered,
    /// Its x, y and value in the statement's plot.
    pub point: Option<[i64; 3]>,
    bindings: Bindings<'a>,
}

impl<'a> Trials<'a> {
    pub fn try_out(&self, choice: &Choice, oracle: &mut Oracle) -> Result<Trial<'a>> {
        self.attempt(choice, oracle).map_err(|flaw| self.blame(choice, flaw))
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
            Some(model) => Some(self.run_model(model, &mut bindings)?),
            None => self.run_game(choice.mode, &mut bindings, oracle)?,
        };
        let Some(answered) = answered else { return Ok(Trial::Undefined) };
        if !late.first().map_or(Ok(true), |when| bindings.truth(when))? {
            return Ok(Trial::Excluded(Some(answered)));
        }
        let met = experiment.expect.as_ref().map_or(Ok(false), |expect| bindings.truth(expect))?;
        let skipped = answered.of_game().and_then(AnsweredCase::unnoticed_skip);
        if let Some(n) = skipped.filter(|_| !experiment.may_skip) {
            let reason = format!(
                "action {} was skipped: what it names is not on the map, or can't do it. \
                 If that is meant, add `may_skip = true` to the statement",
                n + 1
            );
            return Err((self.origin(&format!("actions.{n}"), &mut bindings), reason));
        }
        let point = match &experiment.plot {
            Some(plot) => Some([
                bindings.number(&plot.x)?,
                bindings.number(&plot.y)?,
                bindings.number(&plot.value)?,
            ]),
            None => None,
        };
        Ok(Trial::Tried(Tried { met, answered, point, bindings }))
    }

    fn run_game(
        &self,
        mode: Option<Mode>,
        bindings: &mut Bindings,
        oracle: &mut Oracle,
    ) -> Result<Option<Answered>, Flaw> {
        let asked = oracle.ask(self.case(mode, bindings)?).map_err(|error| self.flaw(&error))?;
        // Nothing would happen, and a statement could seem to hold of that.
        if asked.as_ref().is_some_and(|run| run.outcome.steps[1].reply.is_none()) {
            let reason =
                "the first action was skipped: what it names is not listed, or can't do it";
            return Err((self.origin("actions.0", bindings), reason.to_owned()));
        }
        Ok(asked.map(|run| {
            bindings.set("before", View::moment(&run, 0));
            bindings.set("after", View::moment(&run, run.last_step()));
            bindings.set("step", View::steps(&run));
            Answered::Game(run)
        }))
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

    fn values(&self, choice: &Choice) -> Vec<(String, Value)> {
        let varied = self.experiment.vary.iter().zip(&choice.picks);
        let varied = varied.map(|((name, axis), &place)| (name.clone(), axis.value(place)));
        varied.chain(choice.mode.map(|mode| ("mode".to_owned(), mode.name().into()))).collect()
    }

    fn case(&self, mode: Option<Mode>, bindings: &mut Bindings) -> Result<Case, Flaw> {
        let mut room = MOST_VALUES;
        let world = fill_table(&self.experiment.world, bindings, &mut room)?;
        let actions = self.experiment.actions.as_ref().map(|list| list.fill(bindings, &mut room));
        let filled = json!({"world": world, "actions": actions.transpose()?});
        let read = serde_path_to_error::deserialize::<_, Case>(&filled).map_err(|error| {
            let path = error.path().to_string().replace('[', ".").replace(']', "");
            (path, with_suggestion(&error.inner().to_string()))
        });
        let checked = read.and_then(|mut case| {
            case.world.mode = mode;
            feed_scenario_worms(&mut case.world, &filled["world"]);
            apply_mod(self.profile, &mut case.world);
            apply_data(&mut case.world);
            case.world.main_loop |= case.actions.iter().any(Action::needs_main_loop);
            if self.wakes_scripts && case.world.scripts == Scripts::Idle {
                case.world.scripts = Scripts::StandIn;
            }
            // Every step of a statement's case is kept, so a mission's higher limit is not for these.
            if case.actions.len() > MOST_ACTIONS {
                return Err((
                    "actions".to_owned(),
                    format!("a case has from 1 to {MOST_ACTIONS} actions"),
                ));
            }
            case.check().map(|()| case)
        });
        checked.map_err(|(path, reason)| (self.origin(&path, bindings), reason))
    }

    /// Where in the file a field of the case was written.
    fn origin(&self, path: &str, bindings: &mut Bindings) -> String {
        let path: Vec<_> = path.split('.').collect();
        let (template, rest) = match &path[..] {
            ["world", key, rest @ ..] => (self.experiment.world.get(*key), rest),
            ["actions", rest @ ..] => (self.experiment.actions.as_ref(), rest),
            _ => (None, &path[..]),
        };
        template.map_or(self.statement.at.as_str(), |part| part.origin(rest, bindings)).to_owned()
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
