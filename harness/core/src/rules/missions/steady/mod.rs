//! A player to measure with. It gets an income from whatever it starts with, and then does what the
//! mission asks: it saves up for a quota, or raises an army. The seed decides only how long it pauses.

mod army;
mod base;
mod sites;

use dune_engine::mission::Goal;
use dune_engine::{Action, Ending, World};

use super::conduct::Commander;
use super::obstacle::met_only_a_hint;
use super::situation::Situation;
use crate::rules::generate::Dice;

/// It gives no order twice within so many ticks, so one that has no effect does not hold up the rest.
const PATIENCE: u32 = 400;

pub struct SteadyPlayer {
    dice: Dice,
    is_attacking: bool,
    is_repeating: bool,
    /// Its latest orders, each with its tick.
    given: Vec<(u32, Action)>,
}

impl SteadyPlayer {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), is_attacking: false, is_repeating: false, given: Vec::new() }
    }
}

/// The quota, if meeting it wins the mission.
fn quota_to_meet(world: &World) -> Option<u16> {
    let wins = world.end_rules().ending(&[Goal::Quota]) == Some(Ending::Won);
    world.house(world.player()).filter(|_| wins).map(|house| house.quota.0)
}

impl Commander for SteadyPlayer {
    fn decide(&mut self, world: &World) -> Action {
        let (view, quota) = (Situation::of(world, &self.dice), quota_to_meet(world));
        self.is_attacking = quota.is_none() && army::is_fit_to_attack(&view, self.is_attacking);
        self.given.retain(|&(tick, _)| tick + PATIENCE > world.clock());
        let mut orders = base::orders(&view, quota).chain(army::orders(&view, self.is_attacking));
        let Some(order) = orders.find(|order| self.given.iter().all(|it| it.1 != *order)) else {
            return Action::play(self.dice.between(40, 120).into());
        };
        self.given.push((world.clock(), order.clone()));
        order
    }

    fn hear(&mut self, took: bool, world: &World) {
        let met_hint = took && self.given.last().is_some_and(|it| met_only_a_hint(&it.1, world));
        self.is_repeating = met_hint && !self.is_repeating;
        if self.is_repeating {
            self.given.pop();
        }
    }
}
