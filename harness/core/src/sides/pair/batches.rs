//! Compares whole batches of cases, and hands back only counts and the failing cases' numbers.

use anyhow::Result;

use super::{Comparison, Detail, Pair};
use crate::cases::{Case, OutcomeHasher};
use crate::rules::{Batch, BatchDigests, BatchResult, Discovery, KindsSeen};
use crate::sides::engine::Engine;
use crate::sides::side::{Answer, Side, add_up_frames, usable};

impl Pair<'_> {
    /// Compares a batch in the sides' own processes where it can. None if that went wrong, and the
    /// cases must be tried one at a time: a worker died, or a difference did not come back.
    pub fn compare_batch(
        &mut self,
        batch: &Batch,
        enough: impl Fn(&BatchResult) -> bool,
    ) -> Result<Option<BatchResult>> {
        let with_engine = match (self.subject.is_engine(), self.oracle.is_engine()) {
            (true, _) => self.oracle.compare_in_worker(batch),
            (_, true) => self.subject.compare_in_worker(batch),
            (false, false) => None,
        };
        if let Some(result) = with_engine {
            return Ok(usable(result)?.ok());
        }
        let Some(one) = self.subject.digest_in_worker(batch) else {
            return self.compare_each(batch, enough).map(Some);
        };
        let other =
            self.oracle.digest_in_worker(batch).unwrap_or_else(|| digest_each(self.oracle, batch));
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
        let mut result = BatchResult::default();
        let mut known = batch.experience.as_ref().map(|it| it.seen.clone());
        for index in batch.indices() {
            let (case, mut seen) = (batch.case(index), KindsSeen::default());
            let mut features = Vec::new();
            match self.lock_step(&case, Detail::Frames, |action, step| {
                seen.note(batch.rule, action, step);
                if let Some((known, action)) = known.as_mut().zip(action) {
                    known.note(case.world.mode(), action, step, &mut features);
                }
            })? {
                Comparison::Same => {
                    result.tally.count_same(batch.rule, &case, seen);
                    result.tally.untested += u64::from(!self.subject.was_tested());
                    if !features.is_empty() {
                        result.discoveries.push(Discovery { case, features });
                    }
                }
                Comparison::Undefined => result.tally.count_undefined(
                    Engine::refusal(&case).map_or("other", |refused| refused.name()),
                ),
                Comparison::Different(mismatch) => {
                    result.count_different(index, mismatch.symptom(&case))
                }
            }
            if enough(&result) {
                break;
            }
        }
        Ok(result)
    }
}

/// Digests a side's outcomes for a batch, from this process. A refused case counts as far as it is defined.
pub fn digest_each(side: &mut dyn Side, batch: &Batch) -> Answer<BatchDigests> {
    let mut digests = BatchDigests::default();
    for case in batch.indices().map(|index| batch.case(index)) {
        let mut digest = |case: &Case| {
            let (mut hasher, mut seen) = (OutcomeHasher::default(), KindsSeen::default());
            hasher.add(&side.set_up(&case.world)?);
            for action in &case.actions {
                hasher.add(&add_up_frames(side, action, |step| {
                    seen.note(batch.rule, Some(action), step)
                })?);
            }
            Ok((hasher.finish(), seen))
        };
        let answered: Answer<_> = match Engine::refusal(&case) {
            None => digest(&case)
                .inspect(|&(_, seen)| digests.tally.count_same(batch.rule, &case, seen))
                .map(Some),
            Some(refused) => {
                digests.tally.count_undefined(refused.name());
                case.before(refused.action, refused.frame).map(|start| digest(&start)).transpose()
            }
        };
        digests.outcomes.push(answered?.map(|(digest, _)| digest));
    }
    Ok(digests)
}
