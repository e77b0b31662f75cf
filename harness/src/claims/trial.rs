//! One combination of a statement's values, made into a case and tried.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use dune_core::cases::{Flaw, MOST_ACTIONS};
use dune_core::sides::Side;
use dune_engine::{Mode, Scripts};
use serde_json::Value;

use super::answered::{Answered, AnsweredCase};
use super::claim::{Claim, Statement};
use super::experiment::Experiment;
use super::expression::{Bindings, Expression};
use super::flaw;
use super::judge::Judge;
use super::plan::Plan;
use super::sorts::derived;
use super::space::Picks;
use super::template::{MOST_VALUES, fill_table};
use super::values::{Named, assignments, from_json};
use crate::report::caveats::fires_far;
use crate::report::chance::{SEED_KEYS, reseed};

/// What all of a statement's trials share.
#[derive(Clone)]
pub struct Trials<'a> {
    pub judge: &'a Judge<'a>,
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub experiment: &'a Experiment,
    /// The oracle's answer to `read-tables`, for Dune II.
    pub tables: Option<Arc<AnsweredCase>>,
    /// Whether the stand-in scripts run where the statement leaves scripts idle.
    pub wakes_scripts: bool,
    /// Whether every `let` is worked out.
    pub measures: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Choice {
    /// A model has no modes.
    pub mode: Option<Mode>,
    pub picks: Picks,
    /// In place of the world's own.
    pub seeds: [Option<u32>; 2],
}

impl Choice {
    /// The varied names, `mode`, and the keys that would set its seeds.
    pub fn values(&self, experiment: &Experiment) -> Named {
        let varied = experiment.vary.iter().zip(&self.picks);
        let varied = varied.map(|((name, axis), &place)| (name.clone(), axis.value(place)));
        let mode = self.mode.map(|mode| ("mode".to_owned(), mode.name().into()));
        let seed = |n: usize| Some((format!("world.{}", SEED_KEYS[n]), self.seeds[n]?.into()));
        varied.chain(mode).chain((0..2).filter_map(seed)).collect()
    }
}

pub enum Trial<'a> {
    /// `when` ruled it out, after playing it if it had to see the outcome.
    Excluded(Option<Answered>),
    Undefined,
    Tried {
        row: Row,
        answered: Answered,
        bindings: Bindings<'a>,
    },
}

/// What a `let` came to in one case.
#[derive(PartialEq)]
pub enum Reading {
    /// None for a whole record, which has no value to show.
    Value(Option<Value>),
    /// A number from after something that was left unfinished, with the reason.
    Missing(String),
    Failed(Flaw),
}

/// What is kept of a case that counted.
#[derive(Default)]
pub struct Row {
    pub choice: Choice,
    pub met: bool,
    /// Whether `show` asks for this case.
    pub is_telling: bool,
    /// Its place and value in the statement's plot.
    pub point: Option<([i64; 2], i64)>,
    /// When measuring, one for each `let`, and then one for any `expect`.
    pub readings: Vec<Reading>,
    /// Whether a turret is told to fire farther than a script might let it.
    pub fires_far: bool,
}

impl<'a> Trials<'a> {
    pub fn of(
        judge: &'a Judge,
        claim: &'a Claim,
        statement: &'a Statement,
        experiment: &'a Experiment,
        oracle: &mut dyn Side,
    ) -> Result<Self> {
        let read_tables = || {
            AnsweredCase::tables(judge.files, oracle)?.context("the game can't take these figures")
        };
        let tables = claim.game.model().is_none().then(read_tables).transpose()?;
        let (wakes_scripts, measures) = (false, false);
        Ok(Self { judge, claim, statement, experiment, tables, wakes_scripts, measures })
    }

    /// The most to try in each mode, if the command or the statement says.
    pub fn cases(&self) -> Option<u32> {
        self.judge.cases.or(self.experiment.cases)
    }

    pub fn is_refuted_by(&self, met: bool) -> bool {
        !met && !self.measures && self.experiment.percent.is_none()
    }

    /// As [`Self::attempt`], with an error that names the line and the values.
    pub fn try_out(&self, choice: &Choice, oracle: &mut dyn Side) -> Result<Trial<'a>> {
        self.attempt(choice, oracle).map_err(|(at, reason)| {
            let (id, values) = (&self.statement.id, assignments(&choice.values(self.experiment)));
            let with = if values.is_empty() { "" } else { ", with " };
            anyhow!(
                "{}\n    in statement {id}{with}{values}",
                self.claim.file.error_at(&at, &reason)
            )
        })
    }

    /// None if the case does not count. An error counts as not met: what the statement reads may be gone.
    pub fn row(&self, choice: &Choice, oracle: &mut dyn Side) -> Option<Row> {
        match self.attempt(choice, oracle) {
            Ok(Trial::Tried { row, .. }) => Some(row),
            Ok(Trial::Excluded(_) | Trial::Undefined) => None,
            Err(_) => Some(Row::default()),
        }
    }

    pub fn attempt(&self, choice: &Choice, oracle: &mut dyn Side) -> Result<Trial<'a>, Flaw> {
        let experiment = self.experiment;
        let mut bindings = Bindings::new(&experiment.lets, self.tables.as_ref());
        for ((name, axis), &place) in experiment.vary.iter().zip(&choice.picks) {
            bindings.set(name, axis.bound(place));
        }
        if let Some(mode) = choice.mode {
            bindings.set("mode", derived("mode", mode.name()));
        }
        let when = experiment.when.as_ref();
        let early = when.filter(|when| !when.needs_outcome(&experiment.lets));
        if bindings.truth_of_any(early)? == Some(false) {
            return Ok(Trial::Excluded(None));
        }
        let before_outcome = self.measures.then(|| bindings.clone());
        let (answered, sources) = if let Some(model) = self.claim.game.model() {
            let input = fill_table(&experiment.input, &mut bindings, &mut { MOST_VALUES })?;
            let output =
                model.run(&input).or_else(|why| flaw(&experiment.at, format!("{why:#}")))?;
            bindings.set("output", from_json(&output));
            (Answered::Model { input, output }, Vec::new())
        } else {
            let mut plan = self.plan(choice, &mut bindings)?;
            let Some(run) = plan.play(&bindings, oracle)? else { return Ok(Trial::Undefined) };
            // Nothing would happen, and a statement could seem to hold of that.
            if run.opening == 0 && run.outcome.steps[1].reply.is_none() {
                let reason =
                    "the first action was skipped: what it names is not listed, or can't do it";
                return flaw(plan.sources[0].at.clone(), reason);
            }
            bindings.set_outcome(&run, &[]);
            (Answered::Game(run), plan.sources)
        };
        if early.is_none() && bindings.truth_of_any(when)? == Some(false) {
            return Ok(Trial::Excluded(Some(answered)));
        }
        let run = answered.of_game();
        let mut row = Row {
            choice: choice.clone(),
            met: bindings.truth_of_any(experiment.expect.as_ref())? == Some(true),
            is_telling: bindings.truth_of_any(experiment.show.as_ref())? == Some(true),
            readings: before_outcome.map_or(Vec::new(), |it| self.measure(&mut bindings, it, run)),
            fires_far: run.is_some_and(|run| fires_far(&run.case)),
            point: None,
        };
        if let Some(n) = run.and_then(|run| run.unnoticed_skip()).filter(|_| !experiment.may_skip) {
            let reason = format!(
                "action {} was skipped: what it names is not on the map, or can't do it. \
                 If that is meant, add `may_skip = true` to the statement",
                n + 1
            );
            return flaw(&sources[n].at, reason);
        }
        if let [x, y, value] = &experiment.plot[..] {
            row.point = Some(([bindings.number(x)?, bindings.number(y)?], bindings.number(value)?));
        }
        Ok(Trial::Tried { row, answered, bindings })
    }

    fn plan(&self, choice: &Choice, bindings: &mut Bindings) -> Result<Plan<'a>, Flaw> {
        Plan::fill(self.experiment, self.judge.files, bindings, |case| {
            case.world.mode = choice.mode;
            if self.wakes_scripts && case.world.scripts == Scripts::Idle {
                case.world.scripts = Scripts::StandIn;
            }
            reseed(&mut case.world, choice.seeds);
            // Every step of a statement's case is kept, so a mission's higher limit is not for these.
            match case.actions.len() > MOST_ACTIONS {
                true => flaw("actions", format!("a case has from 1 to {MOST_ACTIONS} actions")),
                false => Ok(()),
            }
        })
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
        let read = |expression: &Expression| match bindings.shown(expression) {
            Ok(Some(value)) if has_number(&value) && !unfinished.is_empty() => fresh
                .shown(expression)
                .map_or_else(|(_, why)| Reading::Missing(why), Reading::Value),
            shown => shown.map_or_else(Reading::Failed, Reading::Value),
        };
        self.experiment.lets.values().chain(&self.experiment.expect).map(read).collect()
    }
}

fn has_number(value: &Value) -> bool {
    value.is_number() || value.as_array().is_some_and(|items| items.iter().any(has_number))
}
