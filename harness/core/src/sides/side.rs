//! What it takes to be a subject or an oracle, and what only some sides can do.

use dune_engine::{Action, Setup, World};
use opendune_ffi::Family;

use super::answer::{Answer, Stop};
use crate::cases::{Case, Picture, Place, Step, Symptom};
use crate::rules::{Batch, BatchDigests, BatchResult};

/// Something that answers cases, a step at a time. It holds one world, which `set_up` replaces.
///
/// A side needs only `set_up` and `act`. The rest say what else it can do.
pub trait Side {
    /// Its step lists every field that is not 0.
    fn set_up(&mut self, world: &Setup) -> Answer<Step>;

    /// It is called only after `set_up`, and while the side has answered. Time comes a frame at a time,
    /// except in an `advance`, and an order as its frames and clicks.
    fn act(&mut self, action: &Action) -> Answer<Step>;

    /// If it is our engine.
    fn as_engine(&self) -> Option<&dyn Referee> {
        None
    }

    /// If it answers only a part of each step.
    fn as_follower(&mut self) -> Option<&mut dyn Follower> {
        None
    }

    /// If it is quicker to ask for a whole action than for each frame.
    fn as_summing(&mut self) -> Option<&mut dyn Summing> {
        None
    }

    /// If it has a process of its own.
    fn as_worker(&mut self) -> Option<&mut dyn Worker> {
        None
    }
}

/// A side that refuses all that the game leaves undefined, and shows its world.
pub trait Referee {
    /// None before the setting up.
    fn world(&self) -> Option<&World>;
}

/// A side that answers only a part of each step, and takes the rest from the oracle.
pub trait Follower {
    /// Gives it the oracle's step, just before it is asked for its own.
    fn follow(&mut self, oracle: &Step, place: Place);

    /// Tells it that a case has ended.
    fn end_case(&mut self);

    /// What came of the earliest case that has ended and has not been asked about.
    ///
    /// A side may return the oracle's step at once and check its own later, so this may wait.
    fn judge_case(&mut self) -> Followed;
}

/// What came of a case for a [`Follower`].
#[derive(Default)]
pub struct Followed {
    /// Whether it had anything to get wrong.
    pub was_tested: bool,
    /// Its first reason for leaving something unanswered.
    pub declined: Option<String>,
    /// The first step that it got wrong, unless it has returned that already.
    pub stop: Option<Stop>,
}

/// A side that adds up an action's frames by itself.
pub trait Summing {
    /// The sum of the frames, with a digest of them all.
    fn act_whole(&mut self, action: &Action) -> Answer<Step>;

    /// Whether it can give single frames too. A recording can't.
    fn has_frames(&self) -> bool;
}

/// A side that makes and runs cases in its own process, so that only results cross the pipe.
pub trait Worker {
    /// Which game it holds.
    fn family(&self) -> Family;

    /// In which fields it differs from the engine on a case, if it does.
    fn try_against_engine(&mut self, case: &Case) -> Answer<Option<Symptom>>;

    /// Likewise for a batch.
    fn compare_with_engine(&mut self, batch: &Batch) -> Answer<BatchResult>;

    /// A digest of its outcome for each case of a batch.
    fn digest(&mut self, batch: &Batch) -> Answer<BatchDigests>;

    /// What its screen shows, in a world that has one.
    fn picture(&mut self) -> Answer<Picture>;
}
