//! A case with its outcome, and its state at each step.

use std::sync::{Arc, OnceLock};

use dune_engine::UnitKind;
use dune_engine::observe::Part;

use crate::case::Case;
use crate::outcome::{Outcome, State, field};

const EXPLOSION_SLOTS: u16 = 32;

pub struct Run {
    pub case: Case,
    pub outcome: Outcome,
    states: Vec<OnceLock<State>>,
}

impl Run {
    pub fn new(case: Case, outcome: Outcome) -> Arc<Self> {
        Arc::new(Self { states: vec![OnceLock::new(); outcome.steps.len()], case, outcome })
    }

    /// The state after this many actions.
    pub fn state(&self, step: usize) -> &State {
        self.states[step].get_or_init(|| State::after(&self.outcome.steps[..=step]))
    }

    pub fn last_step(&self) -> usize {
        self.states.len() - 1
    }
}

/// The slots of the projectiles in flight.
pub fn shots(state: &State) -> impl Iterator<Item = u16> {
    state.slots(Part::UnitOrder).filter(|&slot| {
        UnitKind::from_number(state.get(field!(Unit, kind), slot))
            .is_some_and(UnitKind::is_projectile)
    })
}

pub fn explosions(state: &State) -> impl Iterator<Item = u16> {
    (0..EXPLOSION_SLOTS).filter(|&slot| state.get(field!(Explosion, shown), slot) != 0)
}
