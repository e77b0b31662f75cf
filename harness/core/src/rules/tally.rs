//! Counts of what a batch of cases came to.

use std::collections::BTreeMap;

use dune_engine::{Action, Mode};
use serde::{Deserialize, Serialize};

use super::kind::Kind;
use super::novelty::{Discovery, Touched};
use super::rule::Rule;
use crate::cases::{Case, Digest, Step, Symptom, field};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    /// All that were made, the undefined ones included.
    pub cases: u64,
    pub undefined: u64,
    /// The undefined ones, by the name of their refusal.
    pub refusals: BTreeMap<String, u64>,
    pub diverged: u64,
    /// Those that a side declined in whole or in part, by its reason.
    pub declines: BTreeMap<String, u64>,
    /// Of those that agreed, how many changed nothing that a port answers for.
    pub untested: u64,
    /// The actions that were taken out of the cases, as a side lacks them.
    pub actions_left_out: u64,
    /// Of those that agreed, the actions that were not skipped.
    pub actions: u64,
    /// Of those that agreed, the frames that were compared one by one.
    pub frames: u64,
    /// Of those that agreed, how many ran in enhanced mode.
    pub enhanced: u64,
    /// Of those that agreed, how many were of each of the rule's kinds.
    pub kinds: Vec<u64>,
}

impl Tally {
    pub fn count_same(&mut self, rule: &Rule, case: &Case, seen: KindsSeen) {
        self.cases += 1;
        self.enhanced += u64::from(case.world.mode() == Mode::Enhanced);
        self.actions += (case.actions.len() as u64).saturating_sub(seen.skipped);
        self.frames += seen.frames;
        self.kinds.resize(rule.kinds.len(), 0);
        for (n, count) in self.kinds.iter_mut().enumerate() {
            *count += (seen.kinds >> n & 1) as u64;
        }
    }

    pub fn count_undefined(&mut self, refusal: &str) {
        *self.refusals.entry(refusal.to_owned()).or_default() += 1;
        self.cases += 1;
        self.undefined += 1;
    }

    pub fn count_declined(&mut self, mut reason: String, cases: u64) {
        // A port might put a number into each.
        const MOST_REASONS: usize = 50;
        if self.declines.len() >= MOST_REASONS && !self.declines.contains_key(&reason) {
            reason = "other reasons".to_owned();
        }
        *self.declines.entry(reason).or_default() += cases;
        self.cases += cases;
    }

    pub fn declined(&self) -> u64 {
        self.declines.values().sum()
    }

    /// The cases that agreed, or differed, on something.
    pub fn compared(&self) -> u64 {
        self.cases - self.undefined - self.declined() - self.untested
    }

    pub fn count_diverged(&mut self, cases: u64) {
        self.cases += cases;
        self.diverged += cases;
    }

    pub fn add(&mut self, other: &Self) {
        self.cases += other.cases - other.declined();
        other.declines.iter().for_each(|(reason, &n)| self.count_declined(reason.clone(), n));
        self.undefined += other.undefined;
        for (name, count) in &other.refusals {
            *self.refusals.entry(name.clone()).or_default() += count;
        }
        self.diverged += other.diverged;
        self.untested += other.untested;
        self.actions_left_out += other.actions_left_out;
        self.actions += other.actions;
        self.frames += other.frames;
        self.enhanced += other.enhanced;
        self.kinds.resize(self.kinds.len().max(other.kinds.len()), 0);
        self.kinds.iter_mut().zip(&other.kinds).for_each(|(sum, count)| *sum += count);
    }
}

/// Which of a rule's kinds of outcome a case has shown so far, as a bit for each, and in how many frames.
#[derive(Clone, Copy, Default)]
pub struct KindsSeen {
    kinds: u128,
    frames: u64,
    skipped: u64,
}

impl KindsSeen {
    /// The step of setting up has no action, and is of no kind.
    pub fn note(&mut self, rule: &Rule, action: Option<&Action>, step: &Step) {
        let Some(action) = action else { return };
        let is_frame = step.frames.is_none()
            && !matches!(action, Action::Advance { .. })
            && step.alters(field!(Game, second_clock));
        self.frames += u64::from(is_frame);
        self.skipped += u64::from(step.reply.is_none());
        for (n, Kind(_, is_of_kind)) in rule.kinds.iter().enumerate() {
            if self.kinds >> n & 1 == 0 && is_of_kind(action, step) {
                self.kinds |= 1 << n;
            }
        }
    }
}

/// What comparing a batch came to.
#[derive(Default, Serialize, Deserialize)]
pub struct BatchResult {
    pub tally: Tally,
    pub failing: Vec<FailingCases>,
    /// Empty unless the batch has experience.
    pub discoveries: Vec<Discovery>,
    pub touched: Touched,
}

/// The cases of a batch that differ alike.
#[derive(Serialize, Deserialize)]
pub struct FailingCases {
    pub symptom: Symptom,
    /// The number of the first of them.
    pub index: u64,
    pub count: u64,
}

impl BatchResult {
    pub fn count_different(&mut self, index: u64, symptom: Symptom) {
        self.tally.count_diverged(1);
        match self.failing.iter_mut().find(|known| known.symptom == symptom) {
            Some(known) => known.count += 1,
            None => self.failing.push(FailingCases { symptom, index, count: 1 }),
        }
    }
}

/// One side's answers to a batch.
#[derive(Default, Serialize, Deserialize)]
pub struct BatchDigests {
    /// For each case, of every frame.
    pub outcomes: Vec<Digest>,
    /// As it would be if the other side agreed.
    pub tally: Tally,
}
