//! Counts, saves and shrinks the cases that differ.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Runner;
use crate::campaign::{Campaign, Failure};
use crate::cases::{Difference, Symptom};
use crate::rules::{Batch, FailingCases};
use crate::sides::Pair;
use crate::support::terminal::remark;

/// One fault often shows in many fields. After this long, a rule's other failures are saved as they are.
const SHRINKING_PER_RULE: Duration = Duration::from_secs(4);

impl Runner<'_> {
    /// Keeps the first of some cases that differ alike, unless they are expected or known to.
    pub(super) fn triage(&self, pair: &mut Pair, batch: &Batch, cases: FailingCases) -> Result<()> {
        let (rule, FailingCases { symptom, index, count }) = (batch.rule, cases);
        let steered = self.campaign.steering.as_ref().map(|it| it.classify(rule, &symptom, count));
        let Some(field) = steered.unwrap_or_else(|| symptom.fields.first().cloned()) else {
            self.results().rule(rule).expected += count;
            return Ok(());
        };
        if self.campaign.steering.as_ref().is_some_and(|it| it.is_aside(&field)) {
            self.results().rule(rule).aside += count;
        }
        if self.results().count_if_known(rule, &symptom, &field, count) {
            return Ok(());
        }
        let case = batch.case(index);
        let unstable = [format!("differed in {field}"), "then agreed".to_owned()];
        let difference = match pair.compare(&case)?.difference() {
            Some(difference) if symptom.fields.len() > 1 => Difference { field, ..difference },
            Some(difference) => difference,
            None => Difference {
                function: symptom.function.clone(),
                ..Difference::whole("unstable", unstable)
            },
        };
        self.keep(pair, &symptom, Failure::new(rule, case, difference, count))
    }

    /// Saves a case at once, and again when it has been shrunk.
    fn keep(&self, pair: &mut Pair, symptom: &Symptom, mut failure: Failure) -> Result<()> {
        let Campaign { persistent, steering, out, .. } = self.campaign;
        let (rule, field) = (failure.rule, failure.difference.field.clone());
        failure.replace(pair, failure.case.clone(), failure.difference.clone())?;
        let mut results = self.results();
        if results.count_if_known(rule, symptom, &field, failure.count) {
            return Ok(());
        }
        let is_aside = steering.as_ref().is_some_and(|it| it.is_aside(&field));
        let is_first = !is_aside && self.first_failure.set(Instant::now()).is_ok();
        // Finding each crash or hang takes a while, so the first is told at once.
        let is_death = |it: &Failure| it.difference.field == Symptom::NO_ANSWER;
        let is_first_death = is_death(&failure) && !results.failures.iter().any(is_death);
        let is_told = is_first || is_first_death || steering.is_none();
        failure.save(out);
        let (place, spent) = (results.failures.len(), results.rule(rule).shrinking);
        results.failures.push(failure.clone());
        drop(results);
        if *persistent && is_told {
            let until = if steering.is_some() { " (until it is sorted into a cause)" } else { "" };
            self.progress.suspend(|| remark!("{}{until}", failure.announcement()));
        }
        self.progress.set_message(format!("{} found", place + 1));
        if steering.is_some() || (!*persistent && spent >= SHRINKING_PER_RULE) {
            return Ok(());
        }
        let started = Instant::now();
        failure.shrink(pair, SHRINKING_PER_RULE, |it| it.fields[0] == field)?;
        let mut results = self.results();
        failure.save(out);
        results.rule(rule).shrinking += started.elapsed();
        results.failures[place] = Failure { count: results.failures[place].count, ..failure };
        Ok(())
    }
}
