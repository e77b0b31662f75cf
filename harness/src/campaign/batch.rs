//! A run of cases that a worker makes and compares by itself, so that only counts cross the pipe.

use dune_engine::Mode;
use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::compare::{Verdict, judge};
use crate::material::{Material, apply_mod};
use crate::outcome::{Digest, Outcome};
use crate::rules::Rule;
use crate::side::{Engine, Loaded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Seed(u64),
    /// The fixed cases that recordings hold digests of.
    Sample,
    /// One of the rule's sweeps.
    Sweep(usize),
}

/// The cases numbered `first`, `first + stride` and so on, below `end`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub rule: &'static Rule,
    pub source: Source,
    pub first: u64,
    pub end: u64,
    pub stride: u64,
    pub material: Material,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    /// All that were made, the undefined ones included.
    pub cases: u64,
    pub undefined: u64,
    pub diverged: u64,
    /// Of those that agreed, how many ran in enhanced mode.
    pub enhanced: u64,
    /// Of those that agreed, how many were of each of the rule's kinds.
    pub kinds: Vec<u64>,
}

/// A tally, and for each differing field a case's number and how many cases differed there.
#[derive(Default, Serialize, Deserialize)]
pub struct Compared(pub Tally, pub Vec<(String, u64, u64)>);

/// A digest of each case's outcome, or none if it is refused, and a tally as if all agreed.
#[derive(Serialize, Deserialize)]
pub struct Survey(pub Vec<Option<Digest>>, pub Tally);

impl Batch {
    pub fn new(rule: &'static Rule, source: Source, count: u64) -> Self {
        Self { rule, source, first: 0, end: count, stride: 1, material: Material::default() }
    }

    /// Every sweep of a rule, whole.
    pub fn sweeps(rule: &'static Rule) -> impl Iterator<Item = Self> {
        rule.sweeps
            .iter()
            .enumerate()
            .map(move |(n, sweep)| Self::new(rule, Source::Sweep(n), sweep.count()))
    }

    pub fn count(&self) -> u64 {
        self.end.saturating_sub(self.first).div_ceil(self.stride)
    }

    /// Takes up to `count` cases off the front.
    pub fn take(&mut self, count: u64) -> Option<Self> {
        let end = self.end.min(self.first.saturating_add(count.saturating_mul(self.stride)));
        let taken = (self.first < end).then(|| Self { end, ..self.clone() });
        self.first = self.first.max(end);
        taken
    }

    pub fn indices(&self) -> impl Iterator<Item = u64> + use<> {
        (self.first..self.end).step_by(self.stride as usize)
    }

    pub fn case(&self, index: u64) -> Case {
        match self.source {
            Source::Seed(seed) if self.material.is_given() => {
                self.material.case(self.rule, seed, index)
            }
            Source::Seed(seed) => self.rule.case(seed, index),
            Source::Sample => self.rule.sample(index),
            Source::Sweep(n) => {
                let mut case = self.rule.sweeps[n].case(index);
                self.material
                    .figures
                    .iter()
                    .for_each(|figures| apply_mod(figures, &mut case.world));
                case
            }
        }
    }

    pub fn compare(&self, game: &mut Loaded) -> Compared {
        let mut compared = Compared::default();
        for index in self.indices() {
            let case = self.case(index);
            let verdict = judge(&case, &mut Engine, game).expect("both sides are in this process");
            compared.count(self.rule, index, &case, verdict);
        }
        compared
    }

    pub fn survey(&self, mut answer: impl FnMut(&Case) -> Option<Outcome>) -> Survey {
        let mut tally = Tally::default();
        let digest = |index| {
            let case = self.case(index);
            let outcome = answer(&case);
            match &outcome {
                Some(outcome) => tally.count_same(self.rule, &case, outcome),
                None => tally.count_undefined(),
            }
            outcome.as_ref().map(Outcome::digest)
        };
        Survey(self.indices().map(digest).collect(), tally)
    }
}

impl Compared {
    pub fn count(&mut self, rule: &Rule, index: u64, case: &Case, verdict: Verdict) {
        match verdict {
            Verdict::Same(outcome) => self.0.count_same(rule, case, &outcome),
            Verdict::Undefined => self.0.count_undefined(),
            Verdict::Different(difference) => {
                self.0.count_diverged(1);
                match self.1.iter_mut().find(|(field, ..)| *field == difference.field) {
                    Some((.., count)) => *count += 1,
                    None => self.1.push((difference.field, index, 1)),
                }
            }
        }
    }
}

impl Tally {
    pub fn count_same(&mut self, rule: &Rule, case: &Case, outcome: &Outcome) {
        self.cases += 1;
        self.enhanced += u64::from(case.world.mode() == Mode::Enhanced);
        self.kinds.resize(rule.kinds.len(), 0);
        for (count, kind) in self.kinds.iter_mut().zip(rule.kinds) {
            *count += u64::from(kind.occurs_in(case, outcome));
        }
    }

    pub fn count_undefined(&mut self) {
        self.cases += 1;
        self.undefined += 1;
    }

    pub fn count_diverged(&mut self, cases: u64) {
        self.cases += cases;
        self.diverged += cases;
    }

    pub fn add(&mut self, other: &Self) {
        self.cases += other.cases;
        self.undefined += other.undefined;
        self.diverged += other.diverged;
        self.enhanced += other.enhanced;
        self.kinds.resize(self.kinds.len().max(other.kinds.len()), 0);
        self.kinds.iter_mut().zip(&other.kinds).for_each(|(sum, count)| *sum += count);
    }
}
