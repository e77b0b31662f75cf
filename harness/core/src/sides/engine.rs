//! Our own engine as a side.

use std::panic::{self, AssertUnwindSafe};

use dune_engine::{Action, Setup, World};
use opendune_ffi::worker::Death;

use super::side::{Answer, NoAnswer, Side};
use crate::cases::{Case, Frames, Step, apply_unobserved};

/// Our engine, which has been compared with OpenDUNE and runs anywhere.
#[derive(Default)]
pub struct Engine {
    world: Option<World>,
}

/// Where a case is refused.
pub struct Refused {
    pub why: NoAnswer,
    /// From 1, or 0 for the world.
    pub action: usize,
    pub frame: Option<u32>,
}

impl Refused {
    pub fn name(&self) -> &'static str {
        if let NoAnswer::Refused(refusal) = self.why {
            refusal.name()
        } else {
            "inconsistent-world"
        }
    }
}

impl Engine {
    /// None before the setting up.
    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// Where a case meets the list of refusals, if it does. Nothing else of the answer is looked at.
    pub fn refusal(case: &Case) -> Option<Refused> {
        let (mut action, mut frame) = (0, None);
        let run = || {
            let mut world = World::new(&case.world).map_err(NoAnswer::Inconsistent)?;
            for whole in &case.actions {
                let (mut frames, mut reply) = (Frames::of(whole), None);
                action += 1;
                while let Some(piece) = frames.next(reply) {
                    let answer = world.apply(piece);
                    world.take_events();
                    frame = frames.number();
                    reply = answer.map_err(NoAnswer::Refused)?.code();
                }
            }
            Ok(())
        };
        let why = catching_panics(run).err().filter(NoAnswer::is_refusal)?;
        Some(Refused { why, action, frame })
    }

    /// How many of a case's actions name something that is gone, or that can't do them.
    pub fn skipped_actions(case: &Case) -> usize {
        let count = || {
            let mut world = World::new(&case.world).map_err(NoAnswer::Inconsistent)?;
            Ok(case.actions.iter().filter(|action| apply_unobserved(&mut world, action)).count())
        };
        catching_panics(count).unwrap_or(0)
    }

    pub fn refuses(case: &Case) -> bool {
        Self::refusal(case).is_some()
    }
}

/// A fault in the engine is a failure like any other, and keeps its case.
fn catching_panics<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(NoAnswer::Died(Death::Crashed("a panic".to_owned()))))
}

fn observe(world: &mut World, reply: Option<i32>, likely_changes: usize) -> Step {
    let mut changes = Vec::with_capacity(likely_changes);
    world.collect_changes(&mut changes);
    Step {
        reply,
        events: world.take_events(),
        changes,
        random: world.random_fingerprint(),
        frames: None,
    }
}

impl Side for Engine {
    fn set_up(&mut self, setup: &Setup) -> Answer<Step> {
        self.world = None;
        catching_panics(|| {
            let world = World::new(setup).map_err(NoAnswer::Inconsistent)?;
            Ok(observe(self.world.insert(world), Some(0), 256))
        })
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let world = self.world.as_mut().expect("a world has been set up");
        catching_panics(|| {
            let reply = world.apply(action).map_err(NoAnswer::Refused)?;
            Ok(observe(world, reply.code(), 32))
        })
    }

    fn is_engine(&self) -> bool {
        true
    }
}
