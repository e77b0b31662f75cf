//! Compares whole batches of cases, and hands back only counts and the failing cases' numbers.

use std::collections::VecDeque;

use anyhow::Result;

use super::{Pair, symptom_of};
use crate::cases::{Case, OutcomeHasher};
use crate::rules::{Batch, BatchDigests, BatchResult, Discovery, KindsSeen};
use crate::sides::answer::{Answer, Halt, NoAnswer, Stop, usable};
use crate::sides::observer::{EachMoment, Moment};
use crate::sides::side::{Followed, Side};
use crate::sides::stepper::Stepper;

/// How many cases the oracle may run while a port is still answering earlier ones.
const CASES_AHEAD: usize = 128;

/// A case that has been run, and not yet counted.
struct Located {
    index: u64,
    stop: Result<Option<Stop>>,
    seen: KindsSeen,
    case: Case,
    features: Vec<u16>,
}

impl Pair<'_> {
    /// Compares a batch in the sides' own processes where it can. None if that went wrong, and the
    /// cases must be tried one at a time: a worker died, or a difference did not come back.
    pub fn compare_batch(
        &mut self,
        batch: &Batch,
        enough: impl Fn(&BatchResult) -> bool,
    ) -> Result<Option<BatchResult>> {
        let beside_engine = match (self.subject.as_engine(), self.oracle.as_engine()) {
            (Some(_), _) => self.oracle.as_worker(),
            (_, Some(_)) => self.subject.as_worker(),
            (None, None) => None,
        };
        if let Some(worker) = beside_engine {
            return Ok(usable(worker.compare_with_engine(batch))?.ok());
        }
        let Some((subject, oracle)) = self.subject.as_worker().zip(self.oracle.as_worker()) else {
            return self.compare_each(batch, enough).map(Some);
        };
        let (one, other) = (subject.digest(batch), oracle.digest(batch));
        let (Ok(one), Ok(other)) = (usable(one)?, usable(other)?) else { return Ok(None) };
        let mut result = BatchResult { tally: other.tally, ..BatchResult::default() };
        for (index, _) in batch
            .indices()
            .zip(one.outcomes.iter().zip(&other.outcomes))
            .filter(|(_, (one, other))| one != other)
        {
            let Some(symptom) = self.symptom(&batch.case(index))? else { return Ok(None) };
            // The tally has it already, as a case that agrees.
            result.tally.cases -= 1;
            result.count_different(index, symptom);
        }
        result.tally.undefined =
            result.tally.undefined.min(result.tally.cases - result.tally.diverged);
        Ok(Some(result))
    }

    /// Compares a batch's cases from this process, until the result so far is `enough`.
    pub fn compare_each(
        &mut self,
        batch: &Batch,
        enough: impl Fn(&BatchResult) -> bool,
    ) -> Result<BatchResult> {
        let (mut result, mut under_way) = (BatchResult::default(), VecDeque::new());
        let mut known = batch.experience.as_ref().map(|it| it.seen.clone());
        let most_under_way = if self.subject.as_follower().is_some() { CASES_AHEAD } else { 0 };
        for index in batch.indices() {
            let ((case, left_out), mut seen) = (batch.fitted_case(index), KindsSeen::default());
            result.tally.actions_left_out += left_out;
            let mut features = Vec::new();
            let mut observer = EachMoment(|&Moment { action, step, .. }: &Moment| {
                seen.note(batch.rule, action, step);
                if let Some((known, action)) = known.as_mut().zip(action) {
                    known.note(case.world.mode(), action, step, &mut features);
                    result.touched.note(action, step);
                }
            });
            let stop = self.locate(&case, &mut observer);
            let is_broken = stop.is_err();
            under_way.push_back(Located { index, stop, seen, case, features });
            if is_broken {
                break;
            }
            for earlier in under_way.drain(..under_way.len().saturating_sub(most_under_way)) {
                self.count(batch, earlier, &mut result)?;
            }
            if enough(&result) {
                break;
            }
        }
        under_way.into_iter().try_for_each(|it| self.count(batch, it, &mut result)).map(|()| result)
    }

    fn count(&mut self, batch: &Batch, located: Located, result: &mut BatchResult) -> Result<()> {
        let Located { index, stop, seen, case, features } = located;
        let Followed { was_tested, declined, stop } = self.finish(stop)?;
        match (stop, declined) {
            (Some(Stop { function, halt: Halt::Unequal(answers), .. }), _) => {
                result.count_different(index, symptom_of(&case, function, &answers))
            }
            (Some(Stop { halt: Halt::Unanswered(why), .. }), _) => {
                result.tally.count_undefined(why.name())
            }
            (None, Some(reason)) => result.tally.count_declined(reason, 1),
            (None, None) => {
                result.tally.count_same(batch.rule, &case, seen);
                result.tally.untested += u64::from(!was_tested);
                result
                    .discoveries
                    .extend((!features.is_empty()).then_some(Discovery { index, features }));
            }
        }
        Ok(())
    }
}

/// Digests a side's outcomes for a batch, from this process. A refused case counts as far as it is defined.
pub fn digest_each(side: &mut dyn Side, batch: &Batch) -> Answer<BatchDigests> {
    let mut digests = BatchDigests::default();
    for (case, left_out) in batch.indices().map(|index| batch.fitted_case(index)) {
        digests.tally.actions_left_out += left_out;
        let mut seen = KindsSeen::default();
        let kinds = EachMoment(|it: &Moment| seen.note(batch.rule, it.action, it.step));
        let mut observers = (OutcomeHasher::default(), kinds);
        let ran = Stepper::alone(side).run(&case, &mut observers).map_err(NoAnswer::from);
        digests.outcomes.push(observers.0.finish());
        match ran {
            Ok(()) => digests.tally.count_same(batch.rule, &case, seen),
            Err(why) if why.is_refusal() => digests.tally.count_undefined(why.name()),
            Err(why) => return Err(why),
        }
    }
    Ok(digests)
}
