//! What `fuzz` learns as it goes: which cases did something new, and which rules still find such cases.

use std::collections::BTreeMap;

use crate::cases::Case;
use crate::rules::{Batch, Discovery, Experience, FeatureSet, Rule, Source};

/// The first cases of a run are new only because they are first, so a rule keeps its latest finds.
const MOST_FINDS: usize = 100;
/// How many of a rule's cases one batch is given to vary.
const PARENTS: usize = 12;
/// A rule whose every batch finds something gets this many times the time of one that finds nothing.
const MOST_WEIGHT: f64 = 3.0;
/// A rule with fewer cases than this in a default run plays whole missions, which are too long to vary.
const FEWEST_CASES_TO_VARY: u64 = 200;

#[derive(Default)]
struct OfRule {
    seen: FeatureSet,
    /// Given at the start, and replayed first.
    given: Vec<Case>,
    finds: Vec<Case>,
    /// From 0 to 1: how many of its recent batches found nothing.
    staleness: f64,
}

#[derive(Default)]
pub struct Learning {
    rules: BTreeMap<&'static str, OfRule>,
}

impl Learning {
    pub fn give(&mut self, rule: &'static Rule, case: Case) {
        self.rules.entry(rule.name).or_default().given.push(case);
    }

    /// This run's, each with its rule.
    pub fn finds(&self) -> impl Iterator<Item = (&str, &Case)> {
        self.rules.iter().flat_map(|(&rule, it)| it.finds.iter().map(move |case| (rule, case)))
    }

    /// The batch that replays what a rule was given.
    pub fn replay_of(&self, rule: &'static Rule) -> Batch {
        let given = self.rules.get(rule.name).map_or(0, |it| it.given.len());
        Batch::new(rule, Source::Kept, given as u64)
    }

    pub fn features(&self) -> u32 {
        self.rules.values().map(|it| it.seen.count()).sum()
    }

    pub(super) fn weight(&self, rule: &Rule) -> f64 {
        MOST_WEIGHT - (MOST_WEIGHT - 1.0) * self.rules.get(rule.name).map_or(0.0, |it| it.staleness)
    }

    pub(super) fn instruct(&mut self, batch: &mut Batch) {
        let known = self.rules.entry(batch.rule.name).or_default();
        let count = known.given.len() + known.finds.len();
        // Until then fresh cases find more, and are quicker to make.
        let has_had_a_run = batch.first >= batch.rule.full_run;
        let kept = if batch.source == Source::Kept {
            let part = batch.first as usize..batch.end as usize;
            (batch.first, batch.end) = (0, part.len() as u64);
            known.given[part].to_vec()
        } else if batch.rule.full_run >= FEWEST_CASES_TO_VARY && count > 0 && has_had_a_run {
            let any =
                |_| known.given.iter().chain(&known.finds).nth(fastrand::usize(..count)).cloned();
            (0..PARENTS).filter_map(any).collect()
        } else {
            Vec::new()
        };
        batch.experience = Some(Experience { seen: known.seen.clone(), kept });
    }

    pub(super) fn absorb(&mut self, batch: &Batch, discoveries: Vec<Discovery>) {
        let (known, mut has_found) = (self.rules.entry(batch.rule.name).or_default(), false);
        let may_keep = batch.source != Source::Kept && batch.rule.full_run >= FEWEST_CASES_TO_VARY;
        for Discovery { case, features } in discoveries {
            // Another job may have met them in the meantime.
            let is_new = features.into_iter().fold(false, |any, it| known.seen.insert(it) | any);
            has_found |= is_new;
            known.finds.extend((is_new && may_keep).then_some(case));
        }
        known.finds.drain(..known.finds.len().saturating_sub(MOST_FINDS));
        known.staleness = 0.7 * known.staleness + if has_found { 0.0 } else { 0.3 };
    }
}
