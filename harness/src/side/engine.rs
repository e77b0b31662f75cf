use std::{fmt, panic};

use anyhow::Result;
use dune_engine::{Refusal, SetupError, World};
use opendune_ffi::worker::Death;

use super::{Answer, Side};
use crate::case::Case;
use crate::outcome::{Outcome, Step};

pub struct Engine;

#[derive(Debug)]
pub enum Unanswerable {
    Inconsistent(SetupError),
    /// The action's place in the list, and the condition that it meets.
    Refused(usize, Refusal),
}

impl fmt::Display for Unanswerable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inconsistent(error) => write!(f, "world.{error}"),
            Self::Refused(_, refusal) => {
                write!(f, "{} (`{refusal}`, {})", refusal.reason(), refusal.c_line())
            }
        }
    }
}

impl Engine {
    pub fn outcome(case: &Case) -> Result<Outcome, Unanswerable> {
        let mut world = World::new(&case.world).map_err(Unanswerable::Inconsistent)?;
        let mut steps = Vec::with_capacity(case.actions.len() + 1);
        steps.push(observe(&mut world, Some(0), 256));
        for (n, action) in case.actions.iter().enumerate() {
            let reply = world.apply(action).map_err(|refusal| Unanswerable::Refused(n, refusal))?;
            steps.push(observe(&mut world, reply.code(), 32));
        }
        Ok(Outcome { steps })
    }

    /// Whether a case is on the list of refusals. Nothing else of the engine's answer is looked at.
    pub fn refuses(case: &Case) -> bool {
        World::new(&case.world).map_or(true, |mut world| {
            case.actions.iter().any(|action| world.apply(action).is_err())
        })
    }

    /// A fault in the engine is a finding like any other, and keeps its case.
    pub fn answer(case: &Case) -> Answer {
        match panic::catch_unwind(|| Self::outcome(case)) {
            Ok(Ok(outcome)) => Answer::Outcome(outcome),
            Ok(Err(why)) => Answer::Refused(why),
            Err(_) => Answer::Died(Death::Crashed("a panic".to_owned())),
        }
    }
}

fn observe(world: &mut World, reply: Option<i32>, likely_changes: usize) -> Step {
    let mut changes = Vec::with_capacity(likely_changes);
    world.collect_changes(&mut changes);
    Step { reply, events: world.take_events(), changes, random: world.random_fingerprint() }
}

impl Side for Engine {
    fn run(&mut self, case: &Case) -> Result<Answer> {
        Ok(Self::answer(case))
    }
}
