//! Who answers a statement's cases, and the digests that tie the answers to a recording.

use std::sync::Arc;

use anyhow::{Result, bail};
use opendune_ffi::Build;

use super::run::Run;
use crate::case::Case;
use crate::outcome::Digest;
use crate::side::{Answer, Engine, Remote, Side};

/// Some cases, and their outcomes, each as one digest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Testimony {
    pub cases: Digest,
    pub outcomes: Digest,
}

impl Testimony {
    /// A model's answers are no testimony.
    pub fn with(self, run: Option<&Run>) -> Self {
        run.map_or(self, |run| Self {
            cases: Digest::of_all([self.cases, run.case.digest()]),
            outcomes: Digest::of_all([self.outcomes, run.outcome.digest()]),
        })
    }
}

/// OpenDUNE if there is one, or else the engine.
pub struct Witness(Option<Remote>);

impl Witness {
    pub fn new(live: Option<&Build>) -> Self {
        Self(live.map(Remote::new))
    }

    /// None for a case on the list of refusals.
    pub fn ask(&mut self, case: Case) -> Result<Option<Arc<Run>>> {
        let (who, answer) = match &mut self.0 {
            Some(_) if Engine::refuses(&case) => return Ok(None),
            Some(opendune) => ("OpenDUNE", opendune.run(&case)?),
            None => ("the engine", Engine::answer(&case)),
        };
        match answer {
            Answer::Outcome(outcome) => Ok(Some(Run::new(case, outcome))),
            Answer::Refused(_) => Ok(None),
            Answer::Died(death) => bail!("{who} {death}"),
        }
    }
}
