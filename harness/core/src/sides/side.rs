//! What it takes to be a subject or an oracle.

use std::fmt;

use dune_engine::internal::STATE_VERSION;
use dune_engine::{Action, Refusal, Setup, SetupError};
use opendune_ffi::worker::Death;

use crate::cases::{
    Case, FrameSum, Frames, Outcome, OutcomeHasher, SavedAnswer, Step, Symptom, has_frames,
};
use crate::rules::{Batch, BatchDigests, BatchResult};

/// Something that answers cases, a step at a time. It holds one world, which `set_up` replaces.
pub trait Side {
    /// Its step lists every field that is not 0.
    fn set_up(&mut self, world: &Setup) -> Answer<Step>;

    /// It is called only after `set_up`, and while the side has answered. Time comes a frame at a time,
    /// except in an `advance`, and an order as its frames and clicks.
    fn act(&mut self, action: &Action) -> Answer<Step>;

    /// Like `act`, but an action that has frames is run a frame at a time, and those are added up.
    #[doc(hidden)]
    fn act_by_frames(&mut self, action: &Action) -> Answer<Step> {
        add_up_frames(self, action, |_| {})
    }

    /// A recording has only the sum of an action's frames.
    #[doc(hidden)]
    fn has_frames(&self) -> bool {
        true
    }

    /// Whether it answers only a part of each step, and takes the rest from the oracle.
    #[doc(hidden)]
    fn is_partial(&self) -> bool {
        false
    }

    /// Gives such a side the oracle's step, just before it is asked for its own.
    #[doc(hidden)]
    fn follow(&mut self, _oracle: &Step) {}

    /// Whether the latest case gave it anything to get wrong.
    #[doc(hidden)]
    fn was_tested(&self) -> bool {
        true
    }

    /// Whether each request crosses a pipe.
    #[doc(hidden)]
    fn is_remote(&self) -> bool {
        false
    }

    /// The engine knows the list of refusals, and any worker can run a copy of it.
    #[doc(hidden)]
    fn is_engine(&self) -> bool {
        false
    }

    /// Hands over each step of a case with its action, of which the first has none.
    #[doc(hidden)]
    fn each_step(
        &mut self,
        case: &Case,
        visit: &mut dyn FnMut(Option<&Action>, Step),
    ) -> Answer<()> {
        visit(None, self.set_up(&case.world)?);
        case.actions
            .iter()
            .try_for_each(|action| self.act_by_frames(action).map(|step| visit(Some(action), step)))
    }

    #[doc(hidden)]
    fn outcome(&mut self, case: &Case) -> Answer<Outcome> {
        let mut steps = Vec::with_capacity(case.actions.len() + 1);
        self.each_step(case, &mut |_, step| steps.push(step)).map(|()| Outcome { steps })
    }

    /// What a saved case would keep of the outcome, for a version of the state.
    #[doc(hidden)]
    fn saved_answer(
        &mut self,
        case: &Case,
        version: u8,
        stored: Option<crate::cases::Digest>,
    ) -> Answer<SavedAnswer> {
        let mut hasher = OutcomeHasher::of_version(version);
        hasher.add(&self.set_up(&case.world)?);
        for action in &case.actions {
            // The usual sum of frames has a digest of the newest fields too.
            hasher.add(&match version < STATE_VERSION && self.has_frames() {
                true => add_frames_to(FrameSum::of_version(version), self, action, |_| {})?,
                false => self.act_by_frames(action)?,
            });
        }
        Ok(hasher.answer_to(stored.unwrap_or_else(|| case.digest())))
    }

    /// For the setting up and for each frame, click or other action, a digest of all up to there.
    #[doc(hidden)]
    fn trace(&mut self, case: &Case) -> Answer<Vec<u64>> {
        let (mut hasher, mut trace) = (OutcomeHasher::default(), Vec::new());
        let mut note = |step: &Step| {
            hasher.add(step);
            trace.push(hasher.finish().0);
        };
        note(&self.set_up(&case.world)?);
        case.actions.iter().try_for_each(|action| each_frame(self, action, &mut note).map(drop))?;
        Ok(trace)
    }

    /// Compares a batch with the engine in the side's own process, so that only counts come back.
    /// None for a side that has no such process.
    #[doc(hidden)]
    fn compare_in_worker(&mut self, _batch: &Batch) -> Option<Answer<BatchResult>> {
        None
    }

    /// Likewise for one case. It says only whether the two differ, and in which fields.
    #[doc(hidden)]
    fn try_in_worker(&mut self, _case: &Case) -> Option<Answer<Option<Symptom>>> {
        None
    }

    /// Likewise, digests its outcomes for a batch.
    #[doc(hidden)]
    fn digest_in_worker(&mut self, _batch: &Batch) -> Option<Answer<BatchDigests>> {
        None
    }
}

/// Hands over each frame of an action, or its one step, and returns their sum.
pub fn add_up_frames(
    side: &mut (impl Side + ?Sized),
    action: &Action,
    visit: impl FnMut(&Step),
) -> Answer<Step> {
    add_frames_to(FrameSum::default(), side, action, visit)
}

fn add_frames_to(
    mut sum: FrameSum,
    side: &mut (impl Side + ?Sized),
    action: &Action,
    mut visit: impl FnMut(&Step),
) -> Answer<Step> {
    if !has_frames(action) {
        return side.act(action).inspect(visit);
    }
    let reply_to_order = each_frame(side, action, |step| {
        visit(step);
        sum.add(step);
    })?;
    let sum = sum.finish();
    Ok(Step { reply: reply_to_order.or(sum.reply), ..sum })
}

/// Returns the reply to an order.
fn each_frame(
    side: &mut (impl Side + ?Sized),
    action: &Action,
    mut visit: impl FnMut(&Step),
) -> Answer<Option<i32>> {
    let (mut frames, mut reply) = (Frames::of(action), None);
    while let Some(frame) = frames.next(reply) {
        reply = side.act(frame).inspect(&mut visit)?.reply;
    }
    Ok(frames.reply_to_order())
}

pub type Answer<T> = Result<T, NoAnswer>;

/// Why a side gives no step.
#[derive(Debug)]
#[non_exhaustive]
pub enum NoAnswer {
    /// The setup describes no world.
    Inconsistent(SetupError),
    /// The condition that the case meets.
    Refused(Refusal),
    /// The case crashed or hung it.
    #[doc(hidden)]
    Died(Death),
    /// It failed on this case, as described. That counts as a difference.
    Failed(String),
    /// It can't answer any case.
    Unusable(anyhow::Error),
}

impl NoAnswer {
    /// Whether the case is one that the game leaves undefined.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Inconsistent(_) | Self::Refused(..))
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inconsistent(error) => write!(f, "refused: world.{error}"),
            Self::Refused(refusal) => {
                write!(f, "refused: {} (`{refusal}`, {})", refusal.reason(), refusal.c_line())
            }
            Self::Died(death) => death.fmt(f),
            Self::Failed(how) => f.write_str(how),
            Self::Unusable(error) => write!(f, "{error:#}"),
        }
    }
}

impl std::error::Error for NoAnswer {}

/// A function that a case needs, and that a build of OpenDUNE does not have.
#[derive(Clone, Debug)]
pub struct MissingFunction(pub String);

impl fmt::Display for MissingFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "OpenDUNE has no function {0}; if it has another name now, give --renamed {0}=NEW",
            self.0
        )
    }
}

impl std::error::Error for MissingFunction {}

/// Makes an error of a side that is unusable, and passes on what is a case's doing.
pub fn usable<T>(answer: Answer<T>) -> anyhow::Result<Answer<T>> {
    match answer {
        Err(NoAnswer::Unusable(error)) => Err(error),
        Err(NoAnswer::Died(Death::Lacks(name))) => Err(MissingFunction(name).into()),
        other => Ok(other),
    }
}
