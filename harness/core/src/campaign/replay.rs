//! Plays a replay as a mission, and holds the engine to the digests in it.

use dune_engine::{Action, World};

use crate::cases::replay::Replay;
use crate::cases::{Case, Difference, Digest, OutcomeHasher, Place, Step};
use crate::rules::Commander;
use crate::sides::{Moment, Observer};

/// Gives a replay's input, after its start.
pub struct Replayed {
    actions: std::iter::Skip<std::vec::IntoIter<Action>>,
    digests: Vec<Digest>,
    state: u8,
    pub damage: Option<String>,
}

impl Replayed {
    pub fn new(Replay { case, digests, state, damage, .. }: Replay) -> Self {
        Self { actions: case.actions.into_iter().skip(1), digests, state, damage }
    }

    pub fn check(&self) -> DigestCheck {
        DigestCheck { recorded: self.digests.clone(), state: self.state, ..DigestCheck::default() }
    }
}

impl Commander for Replayed {
    fn decide(&mut self, _: &World) -> Action {
        self.actions.next().unwrap_or(Action::play(1))
    }

    fn is_done(&self) -> bool {
        self.actions.len() == 0
    }
}

#[derive(Default)]
pub struct DigestCheck {
    recorded: Vec<Digest>,
    state: u8,
    passes: OutcomeHasher,
    /// The steps so far, of which the first two are the setting up and the start.
    steps: usize,
    clock: u32,
    /// The clock after the last action that has been checked.
    agreed_until: u32,
    /// The action that has another digest, and that digest.
    first_other: Option<(usize, Digest)>,
}

impl DigestCheck {
    pub fn ticks_agreed(&self) -> u32 {
        self.agreed_until
    }

    /// With the case as far as that.
    pub fn difference(&self, case: &Case) -> Option<(Case, Difference)> {
        let (action, own) = self.first_other?;
        let digests = [own, self.recorded[action - 2]].map(|it| it.to_string());
        let difference = Difference::whole("digest", digests);
        Some((
            case.first(action),
            difference.at(case, Place { action, frame: None }, self.agreed_until),
        ))
    }
}

impl Observer for DigestCheck {
    fn see_moment(&mut self, Moment { step, .. }: &Moment) {
        self.clock = step.clock().unwrap_or(self.clock);
        self.passes.add(&(*step).clone().as_of_version(self.state));
    }

    fn see_action(&mut self, _: &Step) {
        let own = std::mem::take(&mut self.passes).finish();
        let recorded = self.steps.checked_sub(2).and_then(|n| self.recorded.get(n));
        match recorded.filter(|_| self.first_other.is_none()) {
            Some(&digest) if digest == own => self.agreed_until = self.clock,
            Some(_) => self.first_other = Some((self.steps, own)),
            None => {}
        }
        self.steps += 1;
    }
}
