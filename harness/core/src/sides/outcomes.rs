//! One side's answer to a whole case: its steps, or digests of them.

use dune_engine::{Action, Setup};

use super::answer::{Answer, NoAnswer};
use super::engine::Engine;
use super::observer::{EachAction, Moment, Observer};
use super::side::{Referee, Side};
use super::stepper::Stepper;
use crate::cases::{Case, Digest, Outcome, OutcomeHasher, Place, SavedAnswer, Step};

/// The setting up, and then each action with its frames added up. No side is given what the engine refuses.
pub fn each_step(side: &mut dyn Side, case: &Case, visit: impl FnMut(&Step)) -> Answer<()> {
    Ok(Stepper::alone(side).run(case, &mut EachAction(visit))?)
}

pub fn outcome(side: &mut dyn Side, case: &Case) -> Answer<Outcome> {
    let mut steps = Vec::with_capacity(case.actions.len() + 1);
    each_step(side, case, |step| steps.push(step.clone())).map(|()| Outcome { steps })
}

/// What a saved case keeps of the outcome.
pub fn saved_answer(side: &mut dyn Side, case: &Case) -> Answer<SavedAnswer> {
    digest_of_outcome(side, case).map(|outcome| SavedAnswer::new(case.digest(), outcome))
}

/// What a side would have saved in place of an answer, which may be of an earlier release.
pub fn answer_like(saved: SavedAnswer, side: &mut dyn Side, case: &Case) -> Answer<SavedAnswer> {
    let outcome = digest_of_outcome(&mut AsOfVersion(side, saved.version), case)?;
    let own = SavedAnswer::new(saved.stored_case.unwrap_or_else(|| case.digest()), outcome);
    Ok(SavedAnswer { digest: own.digest, ..saved })
}

fn digest_of_outcome(side: &mut dyn Side, case: &Case) -> Answer<Digest> {
    let mut hasher = OutcomeHasher::default();
    each_step(side, case, |step| hasher.add(step)).map(|()| hasher.finish())
}

/// A side without the fields that came after a version of the state.
struct AsOfVersion<'a>(&'a mut dyn Side, u8);

impl Side for AsOfVersion<'_> {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.0.set_up(world).map(|step| step.as_of_version(self.1))
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        self.0.act(action).map(|step| step.as_of_version(self.1))
    }

    fn as_engine(&self) -> Option<&dyn Referee> {
        self.0.as_engine()
    }
}

impl Observer for OutcomeHasher {
    fn see_moment(&mut self, moment: &Moment) {
        self.add(moment.step);
    }
}

/// For each moment, a digest of all up to there.
#[derive(Default)]
pub struct Trace {
    hasher: OutcomeHasher,
    pub digests: Vec<u64>,
    /// Where each was, and the game's clock before it.
    pub places: Vec<(Place, u32)>,
    clock: u32,
}

impl Observer for Trace {
    fn see_moment(&mut self, moment: &Moment) {
        self.hasher.add(moment.step);
        self.digests.push(self.hasher.finish().0);
        self.places.push((moment.place, self.clock));
        self.clock = moment.step.clock().unwrap_or(self.clock);
    }
}

impl Engine {
    /// Where a case meets the list of refusals, if it does, and why.
    pub fn refusal(case: &Case) -> Option<(Place, NoAnswer)> {
        let mut engine = Self::unobserved();
        let mut stepper = Stepper::alone(&mut engine);
        let why = NoAnswer::from(stepper.run(case, &mut ()).err()?);
        why.is_refusal().then(|| (stepper.place(), why))
    }

    /// Whether the game leaves a case undefined.
    pub fn refuses(case: &Case) -> bool {
        Self::refusal(case).is_some()
    }
}
