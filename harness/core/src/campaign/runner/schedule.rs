//! Chooses the next batch, and when to stop.

use std::time::Instant;

use super::{Results, Runner};
use crate::campaign::{Campaign, interrupted};
use crate::rules::{Batch, Rule, Source, Tally};

/// A rule with more boundaries has more code in which a fault can hide.
fn usual_weight(rule: &Rule) -> f64 {
    const FOR_ANY_RULE: usize = 50;
    (FOR_ANY_RULE + rule.boundaries().len()) as f64
}

impl Runner<'_> {
    pub(super) fn must_stop(&self) -> bool {
        let Campaign { steering, time, .. } = self.campaign;
        let has_enough = |since: &Instant| steering.iter().any(|it| it.has_enough(since.elapsed()));
        interrupted()
            || self.first_failure.get().is_some_and(has_enough)
            || time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// The rule that has had the least of its share of the time goes next.
    pub(super) fn next_batch(&self) -> Option<Batch> {
        let Results { waiting, rules, broken, .. } = &mut *self.results();
        let Campaign { persistent, steering, time, .. } = self.campaign;
        let mut learning = self.campaign.learned();
        let report = |batch: &Batch| {
            rules.iter().find(|it| it.rule.name == batch.rule.name).expect("each rule has a result")
        };
        let end = |batch: &Batch| match (steering, batch.source) {
            (Some(steering), Source::Seed(_)) => batch.end.min(steering.most_cases(batch.rule)),
            _ => batch.end,
        };
        let is_open = |batch: &Batch| {
            batch.first < end(batch)
                && report(batch).missing.is_none()
                && (*persistent || !report(batch).has_failed())
        };
        // Among rules that have not run yet, the weight alone decides.
        let share = |batch: &Batch| {
            let steered = steering.as_ref().and_then(|it| it.weight(batch.rule));
            (report(batch).seconds + 1e-9) / steered.unwrap_or_else(|| usual_weight(batch.rule))
        };
        let open = waiting.iter_mut().filter(|batch| is_open(batch));
        // However soon the time is up, each rule has had about as many fresh cases as fixed ones.
        // Otherwise cases with no end come last, or the sweeps after them would never run.
        let turn = |batch: &Batch| {
            let Tally { cases, undefined, .. } = report(batch).tally;
            let is_endless = batch.end == u64::MAX;
            let is_owed = matches!(batch.source, Source::Seed(_))
                && (time.is_some() || is_endless)
                && cases - undefined <= report(batch).fixed.cases;
            (!is_owed, is_endless)
        };
        let next = open.min_by(|a, b| share(a).total_cmp(&share(b)).then(turn(a).cmp(&turn(b))))?;
        // Every rule gets a turn before a steered campaign has enough.
        let is_owed_a_turn = steering.is_some() && report(next).seconds == 0.0 && !interrupted();
        if *broken || (self.must_stop() && !is_owed_a_turn) {
            return None;
        }
        let full_run = next.rule.full_run;
        let size = match next.source {
            Source::Sweep(_) => next.end.div_ceil(32),
            // The first turns are short, so that every rule soon gets one, however short the time.
            _ => {
                let done = report(next).tally.cases + report(next).fixed.cases;
                (done / 2)
                    .clamp(full_run / 400, full_run / if steering.is_some() { 40 } else { 20 })
            }
        };
        let mut batch = next.take(size.max(1).min(end(next) - next.first))?;
        learning.iter_mut().for_each(|it| it.instruct(&mut batch));
        Some(batch)
    }
}
