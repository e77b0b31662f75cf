//! OpenDUNE in this process, which must be a worker.

use anyhow::Result;
use dune_engine::Event;
use dune_engine::observe::{Change, Field};
use opendune_ffi::{Game, Op};

use super::{Answer, Side, ops};
use crate::case::Case;
use crate::outcome::{Outcome, Step};

pub struct Loaded<'a> {
    pub game: &'a mut Game,
    /// Off only in a fork that runs one case.
    pub resets: bool,
}

impl<'a> Loaded<'a> {
    pub fn new(game: &'a mut Game) -> Self {
        Self { game, resets: true }
    }

    pub fn outcome(&mut self, case: &Case) -> Outcome {
        let mut steps = Vec::with_capacity(case.actions.len() + 1);
        self.set_up(case);
        steps.push(self.observe(Some(0)));
        for action in &case.actions {
            let reply =
                ops::of_action(action).map(|op| self.game.run(&[op])).fold(None, |_, last| last);
            steps.push(self.observe(reply));
        }
        Outcome { steps }
    }

    pub fn set_up(&mut self, case: &Case) {
        if self.resets {
            self.game.reset();
        }
        self.game.run(&ops::of_world(&case.world));
    }

    pub fn ops_of(case: &Case) -> impl Iterator<Item = Op> {
        case.actions.iter().flat_map(ops::of_action)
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
        }
    }
}

impl Side for Loaded<'_> {
    fn run(&mut self, case: &Case) -> Result<Answer> {
        Ok(Answer::Outcome(self.outcome(case)))
    }
}
