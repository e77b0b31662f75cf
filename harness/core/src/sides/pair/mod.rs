//! Compares any two sides in lock-step. No more than the current step is kept.

mod batches;

use anyhow::Result;

pub use batches::digest_each;
use dune_engine::Action;
use dune_engine::internal::{Gesture, STATE_VERSION};

use super::engine::Engine;
use super::side::{Answer, NoAnswer, Side, usable};
use crate::cases::{Case, Difference, Frames, SavedAnswer, State, Step, Symptom, has_frames};

pub struct Pair<'a> {
    pub subject: &'a mut dyn Side,
    pub oracle: &'a mut dyn Side,
}

pub enum Comparison<Found = Difference> {
    Same,
    /// On the list of refusals, and the same until then. No side but the engine is given the refused step.
    Undefined,
    Different(Found),
}

/// Where the sides first differ, and both answers.
struct Mismatch {
    /// From 1, or 0 for the setting up.
    action: usize,
    frame: Option<u32>,
    answers: [Answer<Step>; 2],
}

impl Mismatch {
    fn symptom(&self, case: &Case) -> Symptom {
        let fields = match &self.answers {
            [Ok(one), Ok(other)] => Difference::fields_of([one, other]),
            _ => vec![Symptom::NO_ANSWER.to_owned()],
        };
        Symptom { mode: case.world.mode(), fields }
    }
}

/// How finely actions that have frames are compared.
#[derive(Clone, Copy)]
enum Detail {
    Frames,
    /// By a digest of its frames for each action before this one, counted from 1. That spares a side in another process a request for each frame.
    FramesFrom(usize),
}

/// Two unequal answers, or none for a refusal.
type Stop = Option<Box<[Answer<Step>; 2]>>;

impl Pair<'_> {
    pub fn compare(&mut self, case: &Case) -> Result<Comparison> {
        let found = self.locate(case)?;
        self.describe(case, found)
    }

    /// Also hands over each step on which the sides agree, with its action.
    pub fn compare_noting(
        &mut self,
        case: &Case,
        on_agreement: impl FnMut(Option<&Action>, &Step),
    ) -> Result<Comparison> {
        let found = self.lock_step(case, Detail::Frames, on_agreement)?;
        self.describe(case, found)
    }

    fn describe(&mut self, case: &Case, found: Comparison<Mismatch>) -> Result<Comparison> {
        let Mismatch { action, frame, answers } = match found {
            Comparison::Same => return Ok(Comparison::Same),
            Comparison::Undefined => return Ok(Comparison::Undefined),
            Comparison::Different(mismatch) => mismatch,
        };
        let mut difference = match &answers {
            [Ok(one), Ok(other)] => {
                Difference::of_steps(action, &self.state_before(action, frame, case)?, [one, other])
            }
            _ => Difference::whole(Symptom::NO_ANSWER, answers.each_ref().map(summary)),
        };
        (difference.action, difference.frame) = (Some(action), frame);
        // Only OpenDUNE's answer may be saved as the expected one.
        if answers[1].is_ok() && !self.oracle.is_engine() && !Engine::refuses(case) {
            difference.oracle_answer =
                usable(self.oracle.saved_answer(case, STATE_VERSION, None))?.ok();
        }
        Ok(Comparison::Different(difference))
    }

    /// For one long case. The sides hand over a digest of each action's frames, and are asked for single
    /// frames only if those differ. `go_on` is told of each action that agrees, and can end the comparison.
    pub fn compare_by_actions(
        &mut self,
        case: &Case,
        mut go_on: impl FnMut(&Step) -> bool,
    ) -> Result<Comparison> {
        let actions = case.actions.iter().map(Some);
        for (n, action) in [None].into_iter().chain(actions).enumerate() {
            match self.ask_both(|side| match action {
                Some(action) => side.act_by_frames(action),
                None => side.set_up(&case.world),
            })? {
                Ok(step) if go_on(&step) => {}
                Ok(_) => break,
                Err(None) => return Ok(Comparison::Undefined),
                Err(Some(_)) => {
                    return Ok(match self.compare(&case.cut_at(n, None))? {
                        Comparison::Same => Comparison::Different(Difference::whole(
                            "unstable",
                            ["differed", "then agreed"].map(str::to_owned),
                        )),
                        found => found,
                    });
                }
            }
        }
        Ok(Comparison::Same)
    }

    /// Quicker than `compare`, for trying many cases.
    pub fn symptom(&mut self, case: &Case) -> Result<Option<Symptom>> {
        if let Some(Ok(symptom)) =
            self.subject.is_engine().then(|| self.oracle.try_in_worker(case)).flatten()
        {
            return Ok(symptom);
        }
        Ok(match self.locate(case)? {
            Comparison::Different(mismatch) => Some(mismatch.symptom(case)),
            Comparison::Same | Comparison::Undefined => None,
        })
    }

    /// With a side in another process, it finds the action first and then the frame.
    fn locate(&mut self, case: &Case) -> Result<Comparison<Mismatch>> {
        if self.subject.is_partial() || !(self.subject.is_remote() || self.oracle.is_remote()) {
            return self.lock_step(case, Detail::Frames, |_, _| {});
        }
        let mut agreed: usize = 0;
        let found = self.lock_step(case, Detail::FramesFrom(usize::MAX), |_, _| agreed += 1)?;
        let stopped_at = agreed.checked_sub(1).and_then(|n| case.actions.get(n));
        match stopped_at.is_some_and(has_frames) {
            true => self.lock_step(case, Detail::FramesFrom(agreed), |_, _| {}),
            false => Ok(found),
        }
    }

    /// Keeping the state all along would slow every case, so it is rebuilt for those that differ.
    fn state_before(&mut self, action: usize, frame: Option<u32>, case: &Case) -> Result<State> {
        let mut state = State::of(&case.world);
        if let Some(start) = case.before(action, frame) {
            // A side that stops this time leaves a part of the state, which is better than none.
            _ = usable(self.oracle.each_step(&start, &mut |_, step| state.apply(&step)))?;
        }
        Ok(state)
    }

    /// Drops all that comes after the first action or frame at which a case differs.
    pub fn cut_at(&mut self, case: Case, difference: Difference) -> Result<(Case, Difference)> {
        let cut = difference.action.map(|action| case.cut_at(action.max(1), difference.frame));
        let Some(cut) = cut.filter(|cut| *cut != case) else { return Ok((case, difference)) };
        Ok(match self.compare(&cut)? {
            Comparison::Different(difference) => (cut, difference),
            Comparison::Same | Comparison::Undefined => (case, difference),
        })
    }

    fn lock_step(
        &mut self,
        case: &Case,
        detail: Detail,
        on_agreement: impl FnMut(Option<&Action>, &Step),
    ) -> Result<Comparison<Mismatch>> {
        let has_engine = self.subject.is_engine() || self.oracle.is_engine();
        let Some(refused) = (!has_engine).then(|| Engine::refusal(case)).flatten() else {
            return self.walk(case, detail, on_agreement);
        };
        let compared = case
            .before(refused.action, refused.frame)
            .map(|start| self.walk(&start, detail, on_agreement))
            .transpose()?;
        let Some(Comparison::Different(mut mismatch)) = compared else {
            return Ok(Comparison::Undefined);
        };
        // Of an order that is refused part of the way, each earlier piece was given as an action of its own.
        let is_order =
            refused.action > 0 && Gesture::of(&case.actions[refused.action - 1]).is_some();
        if let Some(earlier) = mismatch.action.checked_sub(refused.action).filter(|_| is_order) {
            (mismatch.action, mismatch.frame) = (refused.action, Some(earlier as u32 + 1));
        }
        Ok(Comparison::Different(mismatch))
    }

    fn walk(
        &mut self,
        case: &Case,
        detail: Detail,
        mut on_agreement: impl FnMut(Option<&Action>, &Step),
    ) -> Result<Comparison<Mismatch>> {
        let at = |action, frame, stop: Stop| match stop {
            Some(answers) => Comparison::Different(Mismatch { action, frame, answers: *answers }),
            None => Comparison::Undefined,
        };
        match self.ask_both(|side| side.set_up(&case.world))? {
            Ok(step) => on_agreement(None, &step),
            Err(stop) => return Ok(at(0, None, stop)),
        }
        let both_have_frames = self.subject.has_frames() && self.oracle.has_frames();
        for (n, action) in case.actions.iter().enumerate() {
            let by_frames =
                both_have_frames && !matches!(detail, Detail::FramesFrom(first) if n + 1 < first);
            let (mut frames, mut reply) =
                (if by_frames { Frames::of(action) } else { Frames::whole(action) }, None);
            while let Some(piece) = frames.next(reply) {
                match self.ask_both(|side| {
                    if by_frames { side.act(piece) } else { side.act_by_frames(piece) }
                })? {
                    Ok(step) => {
                        on_agreement(Some(action), &step);
                        reply = step.reply;
                    }
                    Err(stop) => return Ok(at(n + 1, frames.number(), stop)),
                }
            }
        }
        Ok(Comparison::Same)
    }

    /// The step that both give. The engine goes first, so that the other side is spared what it refuses.
    fn ask_both(
        &mut self,
        ask: impl Fn(&mut dyn Side) -> Answer<Step>,
    ) -> Result<Result<Step, Stop>> {
        let oracle_first = self.oracle.is_engine() || self.subject.is_partial();
        let first = usable(if oracle_first { ask(self.oracle) } else { ask(self.subject) })?;
        if first.as_ref().is_err_and(NoAnswer::is_refusal) {
            return Ok(Err(None));
        }
        if let (true, Ok(step)) = (oracle_first, &first) {
            self.subject.follow(step);
        }
        Ok(
            match if oracle_first {
                [usable(ask(self.subject))?, first]
            } else {
                [first, usable(ask(self.oracle))?]
            } {
                [Ok(one), Ok(other)] if one == other => Ok(other),
                answers => Err(Some(answers.into())),
            },
        )
    }
}

fn summary<T>(answer: &Answer<T>) -> String {
    answer.as_ref().map_or_else(NoAnswer::to_string, |_| "answered".to_owned())
}

/// Compares the engine with the answer of OpenDUNE's that a case was saved with.
pub fn compare_with_saved(case: &Case, saved: SavedAnswer) -> Option<Difference> {
    let own = match Engine::default().saved_answer(case, saved.version, saved.stored_case) {
        Ok(own) if own.digest == saved.digest => return None,
        Ok(own) => own.to_string(),
        Err(why) => why.to_string(),
    };
    let difference = Difference::whole("digest", [own, saved.to_string()]);
    Some(Difference { oracle_answer: Some(saved), ..difference })
}
