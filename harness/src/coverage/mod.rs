//! How much of the C that the rules are about the cases reach.

mod gcov;
mod listed;
mod misses;
mod simulation;
mod update;

use std::collections::BTreeSet;

use anyhow::Result;
use dune_core::rules::{Batch, RULES};
use dune_core::sides::{Request, SideKind};
use rayon::prelude::*;
use serde::Serialize;

pub use self::gcov::Instrumented;
use self::gcov::{Point, Reach};
pub use self::misses::Miss;
pub use self::simulation::{FileCoverage, Simulation};
pub use self::update::Lines;
use crate::input::shipped;

pub struct Coverage {
    game: Instrumented,
    /// One for each rule.
    batches: Vec<Batch>,
    /// By the generated cases and the corpus together.
    all: Reach,
    corpus: BTreeSet<Point>,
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

#[derive(Serialize)]
pub struct RuleCoverage {
    pub name: &'static str,
    pub lines: Share,
    pub branches: Share,
    pub corpus_branches: Share,
}

#[derive(Default, Serialize)]
pub struct Share {
    pub reached: usize,
    pub total: usize,
}

impl Share {
    /// Of the lines among some points, and of the branches.
    fn of(points: &[Point], ran: &BTreeSet<Point>) -> [Self; 2] {
        let mut shares = <[Self; 2]>::default();
        for point in points {
            let share = &mut shares[usize::from(point.branch.is_some())];
            share.reached += usize::from(ran.contains(point));
            share.total += 1;
        }
        shares
    }
}

impl Coverage {
    pub fn measure(game: Instrumented, batches: Vec<Batch>) -> Result<Self> {
        let recording = shipped::recording()?;
        let recorded = |batch: &Batch| {
            let corpus = recording.of_rule(batch.rule)?.corpus;
            Ok(Request::Digest(corpus.into_iter().map(|(case, _)| case).collect()))
        };
        let corpus = game.measure(&batches.iter().map(recorded).collect::<Result<Vec<_>>>()?)?;
        let generated =
            batches.par_iter().map(|it| game.measure(&[Request::DigestBatch(it.clone())]));
        let generated = generated.try_reduce(Reach::default, |one, other| Ok(one.merged(other)))?;
        Ok(Self { game, batches, corpus: corpus.ran.clone(), all: generated.merged(corpus) })
    }

    /// With every rule, the whole simulation counts too.
    fn wanted_points(&self) -> Vec<Point> {
        let is_whole = self.batches.len() == RULES.len();
        self.all.points(|point, function| {
            (is_whole && simulation::includes(point, function))
                || self.batches.iter().any(|it| it.rule.is_about(function))
        })
    }

    pub fn figures(&self, oracle: SideKind, seed: u64, is_pin: bool) -> Result<Figures> {
        let rules =
            self.batches.chunks(1).map(|one| self.of_rules(one[0].rule.name, one)).collect();
        let (total, simulation) = (self.of_rules("all", &self.batches), Simulation::of(&self.all));
        let missed = misses::among(self.wanted_points(), &self.all, is_pin)?;
        Ok(Figures { format: 1, oracle, seed, rules, total, simulation, missed })
    }

    /// A function that several rules are about counts for each, whichever's cases reached it.
    fn of_rules(&self, name: &'static str, batches: &[Batch]) -> RuleCoverage {
        let points = self.all.points(|_, name| batches.iter().any(|it| it.rule.is_about(name)));
        let [lines, branches] = Share::of(&points, &self.all.ran);
        let [_, corpus_branches] = Share::of(&points, &self.corpus);
        RuleCoverage { name, lines, branches, corpus_branches }
    }
}
