//! Steers a campaign toward the rules that reach what changed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use dune_core::campaign::Steering;
use dune_core::cases::Symptom;
use dune_core::rules::Rule;
use opendune_ffi::Family;

use super::reach::Reach;
use crate::causes::Expected;

/// A rule that reaches a change gets this many times the time of one that does not.
const PRIORITY: f64 = 20.0;
/// The rules that reach a change share this many default runs, and get at least one each.
const RUNS_TO_SHARE: u64 = 16;
/// Once all that changed has run, any other rule gets only this part of a default run.
const PART_FOR_OTHERS: u64 = 10;
/// After a difference the search goes on for this long for each place that changed.
const TIME_PER_HUNK: Duration = Duration::from_millis(2500);

pub struct Focus {
    pub reach: Arc<Reach>,
    pub expected: Arc<Expected>,
    /// Whether all of every edit must run.
    pub is_strict: bool,
    family: Family,
    /// If the user gave a number, every rule runs that many.
    cases: Option<u64>,
    has_stopped: AtomicBool,
}

impl Focus {
    pub fn new(
        reach: Arc<Reach>,
        expected: Arc<Expected>,
        family: Family,
        cases: Option<u64>,
        is_strict: bool,
    ) -> Self {
        Self { reach, expected, is_strict, family, cases, has_stopped: false.into() }
    }

    pub fn has_stopped_early(&self) -> bool {
        self.has_stopped.load(Relaxed)
    }
}

impl Steering for Focus {
    fn weight(&self, rule: &Rule) -> Option<f64> {
        let is_about_it = self.reach.edits.changed.iter().any(|edit| rule.is_about(&edit.name));
        Some(match (is_about_it, self.reach.reaching_rules().contains(rule.name)) {
            (true, _) => 3.0 * PRIORITY,
            (_, true) => PRIORITY,
            _ => 1.0,
        })
    }

    fn most_cases(&self, rule: &Rule) -> u64 {
        let reaching = self.reach.reaching_rules();
        self.cases.unwrap_or_else(|| match reaching.contains(rule.name) {
            true => rule.full_run * (RUNS_TO_SHARE / reaching.len() as u64).max(1),
            false if self.reach.is_blind() || self.reach.awaits_an_edit() => rule.full_run,
            false if self.is_strict && self.reach.awaits_a_proof() => rule.full_run,
            false => rule.full_run.div_ceil(PART_FOR_OTHERS),
        })
    }

    fn classify(&self, rule: &Rule, symptom: &Symptom, cases: u64) -> Option<String> {
        let aside = symptom.fields.first().filter(|field| self.is_aside(field));
        aside.cloned().or_else(|| self.expected.classify(rule, symptom, cases))
    }

    /// The refusals keep back all that crashes OpenDUNE, but other games have crashes of their own.
    fn is_aside(&self, field: &str) -> bool {
        field == Symptom::SHARED_CRASH && !self.family.is_followed()
    }

    fn has_enough(&self, since_failure: Duration) -> bool {
        let hunks: usize = self.reach.edits.changed.iter().map(|edit| edit.hunks()).sum();
        let awaits_an_entry = self.expected.unmatched().any(|entry| entry.refusal.is_none());
        let is_enough = self.cases.is_none()
            && since_failure > TIME_PER_HUNK * hunks.max(1) as u32
            && !awaits_an_entry
            && !self.reach.awaits_an_edit();
        self.has_stopped.fetch_or(is_enough, Relaxed) || is_enough
    }
}
