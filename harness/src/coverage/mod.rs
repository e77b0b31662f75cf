//! How much of the C that the rules are about the cases reach.

mod gcov;
mod keep;
mod simulation;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use dune_core::cases::Case;
use dune_core::rules::{Batch, RULES, Rule};
use dune_core::sides::{Request, SideKind};
use gcov::{Point, Reach};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use simulation::Simulation;

use crate::input::shipped;

pub use gcov::Instrumented;
pub use keep::keep;

/// Why the pin's lines that are never wholly reached can't be.
#[derive(Deserialize)]
struct Reasons {
    missed: Vec<Reason>,
}

#[derive(Deserialize)]
struct Reason {
    /// By file. Each is a line, or the first and last of a run.
    lines: BTreeMap<String, Vec<Vec<u32>>>,
    reason: String,
}

impl Reason {
    fn covers(&self, point: &Point) -> bool {
        let within =
            |run: &Vec<u32>| run.first() <= Some(&point.line) && Some(&point.line) <= run.last();
        self.lines.get(&format!("{}.c", point.file)).is_some_and(|runs| runs.iter().any(within))
    }
}

pub struct Coverage {
    rules: Vec<&'static Rule>,
    /// By the generated cases and the corpus together.
    all: Reach,
    corpus: Reach,
}

#[derive(Serialize)]
pub struct Figures {
    format: u8,
    pub oracle: SideKind,
    pub seed: u64,
    pub rules: Vec<RuleCoverage>,
    pub total: RuleCoverage,
    pub simulation: Simulation,
    pub missed: Vec<Miss>,
}

impl Figures {
    pub fn explains_every_miss(&self) -> bool {
        self.missed.iter().all(|miss| miss.reason.is_some())
    }
}

/// How many were reached, and how many there are.
#[derive(Serialize)]
pub struct Share {
    pub reached: usize,
    pub total: usize,
}

impl Share {
    fn of(reached: impl Iterator<Item = bool>) -> Self {
        reached.fold(Self { reached: 0, total: 0 }, |share, ran| Self {
            reached: share.reached + usize::from(ran),
            total: share.total + 1,
        })
    }
}

#[derive(Serialize)]
pub struct RuleCoverage {
    pub name: &'static str,
    pub lines: Share,
    pub branches: Share,
    pub corpus_branches: Share,
}

#[derive(Serialize)]
pub struct Miss {
    pub place: String,
    pub function: String,
    /// False if the line ran, and only some of its branches did not.
    pub whole_line: bool,
    pub branches: usize,
    pub reason: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lines {
    pub ran: BTreeSet<usize>,
    pub missed: BTreeSet<usize>,
}

impl Coverage {
    pub fn measure(game: &Instrumented, batches: &[Batch]) -> Result<Self> {
        let rules: Vec<_> = batches.iter().map(|batch| batch.rule).collect();
        let recording = shipped::recording()?;
        let recorded = |rule: &&Rule| {
            Ok(Request::Digest(
                recording.of_rule(rule)?.corpus.into_iter().map(|(case, _)| case).collect(),
            ))
        };
        let corpus = || game.measure(rules.iter().map(recorded).collect::<Result<Vec<_>>>()?);
        let generated =
            batches.par_iter().map(|batch| game.measure([Request::DigestBatch(batch.clone())]));
        let generated = generated.try_reduce(Reach::default, |one, other| Ok(one.merged(other)))?;
        let corpus = corpus()?;
        Ok(Self { all: generated.merged(Reach(corpus.0.clone())), corpus, rules })
    }

    /// A function that several rules are about counts for each, whichever's cases reached it.
    fn points_of<'a>(&'a self, rules: &'a [&Rule]) -> impl Iterator<Item = (&'a Point, &'a str)> {
        let points = self.all.0.iter().map(|(point, (function, _))| (point, function.as_str()));
        points.filter(|(_, function)| rules.iter().any(|rule| rule.is_about(function)))
    }

    /// With every rule, the whole simulation counts too.
    fn wanted_points(&self) -> impl Iterator<Item = (&Point, &str)> {
        let is_whole = self.rules.len() == RULES.len();
        let points = self.all.0.iter().map(|(point, (function, _))| (point, function.as_str()));
        points.filter(move |(point, function)| {
            (is_whole && simulation::includes(point, function))
                || self.rules.iter().any(|rule| rule.is_about(function))
        })
    }

    pub fn figures(&self, oracle: SideKind, seed: u64, is_pin: bool) -> Result<Figures> {
        Ok(Figures {
            format: 1,
            oracle,
            seed,
            rules: self.rules.iter().map(|rule| self.of_rules(rule.name, &[rule])).collect(),
            total: self.of_rules("all", &self.rules),
            simulation: Simulation::of(&self.all),
            missed: self.misses(is_pin)?,
        })
    }

    fn of_rules(&self, name: &'static str, rules: &[&Rule]) -> RuleCoverage {
        let share = |reach: &Reach, of_branches: bool| {
            let points =
                self.points_of(rules).filter(|(point, _)| point.branch.is_some() == of_branches);
            Share::of(points.map(|(point, _)| reach.ran(point)))
        };
        RuleCoverage {
            name,
            lines: share(&self.all, false),
            branches: share(&self.all, true),
            corpus_branches: share(&self.corpus, true),
        }
    }

    /// One for each line with something not reached. The reasons go by the pin's line numbers.
    fn misses(&self, is_pin: bool) -> Result<Vec<Miss>> {
        let reasons: Reasons = toml::from_str(include_str!("reasons.toml"))?;
        let miss = |(point, function): (&Point, &str)| Miss {
            place: point.place(),
            function: function.to_owned(),
            whole_line: point.branch.is_none(),
            branches: point.branch.is_some().into(),
            reason: reasons
                .missed
                .iter()
                .find(|reason| is_pin && reason.covers(point))
                .map(|found| found.reason.clone()),
        };
        let mut misses: Vec<_> =
            self.wanted_points().filter(|(point, _)| !self.all.ran(point)).map(miss).collect();
        misses.dedup_by(|later, first| {
            let same_line = later.place == first.place;
            first.branches += if same_line { later.branches } else { 0 };
            same_line
        });
        Ok(misses)
    }

    /// Every line of the simulation's files, whether a rule is about it or not.
    fn lines(&self) -> BTreeMap<String, Lines> {
        let mut files = BTreeMap::<_, Lines>::new();
        for (point, (_, ran)) in self.all.0.iter().filter(|(point, _)| point.branch.is_none()) {
            let lines = files.entry(format!("src/{}.c", point.file)).or_default();
            if *ran { &mut lines.ran } else { &mut lines.missed }.insert(point.line as usize);
        }
        files
    }

    /// Finds, by halving the batches, cases that reach what the corpus does not, each with a place that it adds.
    pub fn fill_corpus(
        &mut self,
        game: &Instrumented,
        batches: &[Batch],
    ) -> Result<Vec<(&'static Rule, Case, String)>> {
        let lacking = self
            .wanted_points()
            .filter(|(point, _)| self.all.ran(point) && !self.corpus.ran(point));
        let mut wanted: BTreeSet<Point> = lacking.map(|(point, _)| point.clone()).collect();
        let mut found = Vec::new();
        let mut pending: Vec<Batch> = batches.iter().rev().cloned().collect();
        while let (Some(mut batch), false) = (pending.pop(), wanted.is_empty()) {
            let reach = game.measure([Request::DigestBatch(batch.clone())])?;
            let Some(place) = wanted.iter().find(|point| reach.ran(point)).map(Point::place) else {
                continue;
            };
            if batch.count() == 1 {
                wanted.retain(|point| !reach.ran(point));
                self.corpus = std::mem::take(&mut self.corpus).merged(reach);
                found.push((batch.rule, batch.case(batch.first), place));
            } else {
                let first_half = batch.take(batch.count() / 2);
                pending.extend([Some(batch), first_half].into_iter().flatten());
            }
        }
        Ok(found)
    }
}
