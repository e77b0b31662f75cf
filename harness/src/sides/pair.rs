//! Compares any two sides in lock-step. No more than the current step is kept.

use anyhow::Result;
use dune_engine::Action;
use dune_engine::internal::STATE_VERSION;

use super::engine::Engine;
use super::side::{Answer, NoAnswer, Side, usable};
use crate::model::{Case, Difference, OutcomeHasher, SavedAnswer, State, Step};
use crate::rules::{Batch, BatchDigests, BatchResult, KindsSeen};

pub struct Pair<'a> {
    pub subject: &'a mut dyn Side,
    pub oracle: &'a mut dyn Side,
}

pub enum Comparison<Detail = Difference> {
    Same,
    /// On the list of refusals. No side but the engine is given the refused action.
    Undefined,
    Different(Detail),
}

/// The first step at which the sides differ, counting the setting up as 0, and both answers.
struct Mismatch(usize, [Answer<Step>; 2]);

/// The field of a difference in which a side gave no answer.
const NO_ANSWER: &str = "answer";

impl Pair<'_> {
    pub fn compare(&mut self, case: &Case) -> Result<Comparison> {
        self.compare_noting(case, |_, _| {})
    }

    /// Also hands over each step on which the sides agree, with its action.
    pub fn compare_noting(
        &mut self,
        case: &Case,
        on_agreement: impl FnMut(Option<&Action>, &Step),
    ) -> Result<Comparison> {
        let Mismatch(n, answers) = match self.lock_step(case, on_agreement)? {
            Comparison::Same => return Ok(Comparison::Same),
            Comparison::Undefined => return Ok(Comparison::Undefined),
            Comparison::Different(mismatch) => mismatch,
        };
        let mut difference = match &answers {
            [Ok(one), Ok(other)] => {
                Difference::of_steps(n, &self.state_before(n, case)?, [one, other])
            }
            _ => Difference::whole(NO_ANSWER, answers.each_ref().map(summary)),
        };
        if answers[1].is_ok() && !Engine::refuses(case) {
            difference.oracle_answer = usable(self.oracle.saved_answer(case, STATE_VERSION))?.ok();
        }
        Ok(Comparison::Different(difference))
    }

    /// Keeping the state all along would slow every case, so it is rebuilt for those that differ.
    fn state_before(&mut self, step: usize, case: &Case) -> Result<State> {
        let mut state = State::default();
        if let Some(actions) = step.checked_sub(1) {
            let start =
                Case { world: case.world.clone(), actions: case.actions[..actions].to_vec() };
            // A side that stops this time leaves a part of the state, which is better than none.
            _ = usable(self.oracle.each_step(&start, &mut |_, step| state.apply(&step)))?;
        }
        Ok(state)
    }

    /// Drops the actions after the first at which a case differs.
    pub fn cut_at(&mut self, case: Case, difference: Difference) -> Result<(Case, Difference)> {
        let Some(last) = difference.action.map(|n| n.max(1)).filter(|&n| n < case.actions.len())
        else {
            return Ok((case, difference));
        };
        let cut = Case { world: case.world.clone(), actions: case.actions[..last].to_vec() };
        Ok(match self.compare(&cut)? {
            Comparison::Different(difference) => (cut, difference),
            Comparison::Same | Comparison::Undefined => (case, difference),
        })
    }

    /// Compares a batch in the sides' own processes where it can. None if that went wrong, and the
    /// cases must be tried one at a time: a worker died, or the digests differ.
    pub fn compare_batch(&mut self, batch: &Batch) -> Result<Option<BatchResult>> {
        let with_engine = match (self.subject.is_engine(), self.oracle.is_engine()) {
            (true, _) => self.oracle.compare_in_worker(batch),
            (_, true) => self.subject.compare_in_worker(batch),
            (false, false) => None,
        };
        if let Some(result) = with_engine {
            return Ok(usable(result)?.ok());
        }
        let Some(one) = self.subject.digest_in_worker(batch) else {
            return self.compare_each(batch, |_| false).map(Some);
        };
        let other =
            self.oracle.digest_in_worker(batch).unwrap_or_else(|| digest_each(self.oracle, batch));
        Ok(match (usable(one)?, usable(other)?) {
            (Ok(one), Ok(other)) if one.outcomes == other.outcomes => {
                Some(BatchResult { tally: other.tally, failing: Vec::new() })
            }
            _ => None,
        })
    }

    /// Compares a batch's cases from this process, until the result so far is `enough`.
    pub fn compare_each(
        &mut self,
        batch: &Batch,
        enough: impl Fn(&BatchResult) -> bool,
    ) -> Result<BatchResult> {
        let mut result = BatchResult::default();
        for index in batch.indices() {
            let (case, mut seen) = (batch.case(index), KindsSeen::default());
            match self.lock_step(&case, |action, step| seen.note(batch.rule, action, step))? {
                Comparison::Same => result.tally.count_same(batch.rule, &case, seen),
                Comparison::Undefined => result.tally.count_undefined(),
                Comparison::Different(Mismatch(_, [Ok(one), Ok(other)])) => {
                    result.count_different(index, Difference::first_field([&one, &other]));
                }
                Comparison::Different(_) => result.count_different(index, NO_ANSWER.to_owned()),
            }
            if enough(&result) {
                break;
            }
        }
        Ok(result)
    }

    fn lock_step(
        &mut self,
        case: &Case,
        mut on_agreement: impl FnMut(Option<&Action>, &Step),
    ) -> Result<Comparison<Mismatch>> {
        // The engine goes first, so that the other side is spared what it refuses.
        let oracle_first = self.oracle.is_engine();
        if !oracle_first && !self.subject.is_engine() && Engine::refuses(case) {
            return Ok(Comparison::Undefined);
        }
        for (n, action) in [None].into_iter().chain(case.actions.iter().map(Some)).enumerate() {
            let ask = |side: &mut dyn Side| {
                usable(match action {
                    None => side.set_up(&case.world),
                    Some(action) => side.act(action),
                })
            };
            let first = if oracle_first { ask(self.oracle) } else { ask(self.subject) }?;
            if first.as_ref().is_err_and(NoAnswer::is_refusal) {
                return Ok(Comparison::Undefined);
            }
            match if oracle_first {
                [ask(self.subject)?, first]
            } else {
                [first, ask(self.oracle)?]
            } {
                [Ok(one), Ok(other)] if one == other => on_agreement(action, &other),
                answers => return Ok(Comparison::Different(Mismatch(n, answers))),
            }
        }
        Ok(Comparison::Same)
    }
}

fn summary<T>(answer: &Answer<T>) -> String {
    answer.as_ref().map_or_else(NoAnswer::to_string, |_| "answered".to_owned())
}

/// Digests a side's outcomes for a batch, from this process.
pub fn digest_each(side: &mut dyn Side, batch: &Batch) -> Answer<BatchDigests> {
    let mut digests = BatchDigests::default();
    for case in batch.indices().map(|index| batch.case(index)) {
        let (mut hasher, mut seen) = (OutcomeHasher::default(), KindsSeen::default());
        let answer = match (!side.is_engine()).then(|| Engine::refusal(&case)).flatten() {
            Some(refusal) => Err(refusal),
            None => side.each_step(&case, &mut |action, step| {
                hasher.add(&step);
                seen.note(batch.rule, action, &step);
            }),
        };
        digests.outcomes.push(answer.is_ok().then(|| hasher.finish()));
        match answer {
            Ok(()) => digests.tally.count_same(batch.rule, &case, seen),
            Err(why) if why.is_refusal() => digests.tally.count_undefined(),
            Err(why) => return Err(why),
        }
    }
    Ok(digests)
}

/// Compares the engine with the answer of OpenDUNE's that a case was saved with.
pub fn compare_with_saved(case: &Case, saved: SavedAnswer) -> Option<Difference> {
    let own = match Engine::default().saved_answer(case, saved.version) {
        Ok(own) if own == saved => return None,
        Ok(own) => own.to_string(),
        Err(why) => why.to_string(),
    };
    let difference = Difference::whole("digest", [own, saved.to_string()]);
    Some(Difference { oracle_answer: Some(saved), ..difference })
}
