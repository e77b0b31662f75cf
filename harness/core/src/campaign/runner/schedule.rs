//! Chooses the next batch, and when to stop.

use super::{Results, Runner};
use crate::campaign::interrupt::interrupted;
use crate::campaign::plan::Campaign;
use crate::rules::{Batch, Source};

impl Runner<'_> {
    pub(super) fn must_stop(&self) -> bool {
        let has_enough = self
            .campaign
            .steering
            .as_ref()
            .zip(self.first_failure.get())
            .is_some_and(|(steering, first)| steering.has_enough(first.elapsed()));
        interrupted()
            || has_enough
            || self.campaign.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// The rule that has had the least of its share of the time goes next.
    pub(super) fn next_batch(&self) -> Option<Batch> {
        let Results { waiting, rules, broken, .. } = &mut *self.results();
        let Campaign { persistent, steering, time, .. } = self.campaign;
        let mut learning = self.campaign.learned();
        let report = |batch: &Batch| {
            rules
                .iter()
                .find(|report| report.rule.name == batch.rule.name)
                .expect("each rule has a report")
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
            let steered = steering.as_ref().map(|it| it.weight(batch.rule));
            let learned = learning.as_ref().map(|it| it.weight(batch.rule));
            (report(batch).seconds + 1e-9) / steered.or(learned).unwrap_or(1.0)
        };
        // Every rule gets a turn before a steered campaign has enough.
        let is_new = |batch: &Batch| report(batch).seconds == 0.0;
        let may_run = |batch: &&mut Batch| {
            !*broken
                && (!self.must_stop() || (steering.is_some() && is_new(batch) && !interrupted()))
        };
        let next = waiting
            .iter_mut()
            .filter(|batch| is_open(batch))
            .min_by(|a, b| share(a).total_cmp(&share(b)))
            .filter(may_run)?;
        let size = match next.source {
            Source::Sweep(_) => next.end.div_ceil(32),
            Source::Kept => next.rule.full_run / 20,
            // Every rule gets a turn, however short the time.
            _ if time.is_some() && report(next).tally.cases == 0 => next.rule.full_run / 500,
            _ if steering.is_some() => {
                (next.rule.full_run / 200).max(next.first.min(next.rule.full_run / 40))
            }
            _ => next.rule.full_run / 20,
        };
        let mut batch = next.take(size.max(1).min(end(next) - next.first))?;
        learning.iter_mut().for_each(|it| it.instruct(&mut batch));
        Some(batch)
    }
}
