//! What a rule's cases came to, and whether that is enough to mean something.

use std::time::Duration;

use crate::rules::{Rule, Source, Tally};
use crate::sides::MissingFunction;

/// A generator must keep its undefined cases under 1%. One that does may still pass that by a few in a short run.
const UNDEFINED_BY_CHANCE: u64 = 5;

pub struct RuleResult {
    pub rule: &'static Rule,
    /// The generated or recorded cases.
    pub tally: Tally,
    /// Those from sweeps, boundaries, examples and regressions.
    pub fixed: Tally,
    /// Summed over the jobs.
    pub seconds: f64,
    pub shrinking: Duration,
    /// How many of those that differed were expected to.
    pub expected: u64,
    /// And how many were no difference, as both sides died.
    pub aside: u64,
    /// Why the rule was given up.
    pub missing: Option<MissingFunction>,
}

impl RuleResult {
    pub fn new(rule: &'static Rule) -> Self {
        Self {
            rule,
            tally: Tally::default(),
            fixed: Tally::default(),
            seconds: 0.0,
            shrinking: Duration::ZERO,
            expected: 0,
            aside: 0,
            missing: None,
        }
    }

    pub fn add(&mut self, source: Source, tally: &Tally, time: Duration) {
        self.seconds += time.as_secs_f64();
        if let Source::Sweep(_) | Source::Boundaries | Source::Kept = source {
            self.fixed.add(tally);
        } else {
            self.tally.add(tally);
        }
    }

    /// The generated and the fixed cases together.
    pub fn total(&self) -> Tally {
        let mut total = self.tally.clone();
        total.add(&self.fixed);
        total
    }

    pub fn diverged(&self) -> u64 {
        self.tally.diverged + self.fixed.diverged - self.expected - self.aside
    }

    pub fn has_failed(&self) -> bool {
        self.diverged() > 0
    }

    pub fn kinds(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let count = |n: usize| self.tally.kinds.get(n).copied().unwrap_or(0);
        self.rule.kinds.iter().enumerate().map(move |(n, kind)| (kind.0, count(n)))
    }

    /// Why finding no difference would not mean enough. A run is full from `full` cases on.
    pub fn shortfalls(&self, full: u64) -> Vec<String> {
        let Tally { cases, undefined, untested, enhanced, .. } = self.tally;
        let mut found = Vec::new();
        if let Some(missing) = &self.missing {
            found.push(format!("not run, as {missing}"));
        } else if cases == undefined && !self.has_failed() {
            found.push("no case was compared".to_owned());
        } else if cases == undefined + untested && !self.has_failed() {
            found.push("no case changed anything that the port answers for".to_owned());
        } else if cases >= full && !self.has_failed() && self.expected == 0 {
            let missing = self.kinds().filter(|(_, count)| *count == 0);
            found.extend(missing.map(|(name, _)| format!("no outcome was \"{name}\"")));
            // A replay is a run of one case.
            let has_one_mode = cases > 1 && (enhanced == 0 || enhanced == cases - undefined);
            found.extend(has_one_mode.then(|| "only one mode ran".to_owned()));
            let too_many = undefined >= cases / 100 + UNDEFINED_BY_CHANCE;
            found.extend(too_many.then(|| "1% or more of the cases were undefined".to_owned()));
        }
        found
    }
}
