//! OpenDUNE in this process, which must be a worker.

use dune_engine::observe::{Change, Field};
use dune_engine::{Action, Event, Setup};
use opendune_ffi::{Game, Op};

use super::ops;
use crate::cases::Step;
use crate::sides::answer::Answer;
use crate::sides::side::Side;

pub struct Loaded<'a> {
    pub game: &'a mut Game,
    /// Off only in a fork that runs one case.
    pub resets: bool,
    /// Kept between calls, to spare an allocation.
    ops: Vec<Op>,
}

impl<'a> Loaded<'a> {
    pub fn new(game: &'a mut Game) -> Self {
        Self { game, resets: true, ops: Vec::new() }
    }

    pub fn load_world(&mut self, world: &Setup) {
        if self.resets {
            self.game.reset();
        }
        self.game
            .use_own_interface(world.main_loop)
            .expect("the game's code was patched when it was loaded");
        self.ops.clear();
        ops::add_world(&mut self.ops, world);
        self.game.run(&self.ops);
    }

    pub fn observe(&mut self, reply: Option<i32>) -> Step {
        let random = self.game.random_fingerprint();
        let (changes, events) = self.game.observe();
        let changes = changes
            .iter()
            .map(|raw| Change { field: Field::from_code(raw.field), value: raw.value });
        Step {
            reply,
            events: events.map(Event::from_code).collect(),
            changes: changes.collect(),
            random,
            frames: None,
        }
    }
}

impl Side for Loaded<'_> {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.load_world(world);
        Ok(self.observe(Some(0)))
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        self.ops.clear();
        ops::add_action(&mut self.ops, action);
        let reply = self.game.run(&self.ops);
        Ok(self.observe(reply))
    }
}
