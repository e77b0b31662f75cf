//! Our own engine as a side.

use std::panic::{self, AssertUnwindSafe};

use dune_engine::observe::Change;
use dune_engine::{Action, Setup, World};
use opendune_ffi::worker::Death;

use super::answer::{Answer, NoAnswer};
use super::side::{Referee, Side};
use crate::cases::Step;

/// Our engine, which has been compared with OpenDUNE and runs anywhere.
#[derive(Default)]
pub struct Engine {
    world: Option<World>,
    only_replies: bool,
    /// With a screen, nothing listens to what OpenDUNE tells the player.
    has_screen: bool,
    /// Kept from step to step, so that each step's own list is allocated once.
    changes: Vec<Change>,
}

impl Engine {
    /// One whose steps have only their replies, which is much quicker.
    pub fn unobserved() -> Self {
        Self { only_replies: true, ..Self::default() }
    }

    fn observe(&mut self, reply: Option<i32>) -> Step {
        let world = self.world.as_mut().expect("a world has been set up");
        let mut events = world.take_events();
        events.retain(|_| !self.has_screen);
        if self.only_replies {
            return Step { reply, ..Step::default() };
        }
        self.changes.clear();
        world.collect_changes(&mut self.changes);
        let changes = self.changes.clone();
        Step { reply, events, changes, random: world.random_fingerprint(), frames: None }
    }
}

/// A fault in the engine is a failure like any other, and keeps its case.
fn catching_panics<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(NoAnswer::Died(Death::Crashed("a panic".to_owned()))))
}

impl Side for Engine {
    fn set_up(&mut self, setup: &Setup) -> Answer<Step> {
        (self.world, self.has_screen) = (None, setup.screen);
        catching_panics(|| {
            self.world = Some(World::new(setup).map_err(NoAnswer::Inconsistent)?);
            Ok(self.observe(Some(0)))
        })
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        catching_panics(|| {
            let world = self.world.as_mut().expect("a world has been set up");
            let reply = world.apply(action).map_err(NoAnswer::Refused)?;
            Ok(self.observe(reply.code()))
        })
    }

    fn as_engine(&self) -> Option<&dyn Referee> {
        Some(self)
    }
}

impl Referee for Engine {
    fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }
}
