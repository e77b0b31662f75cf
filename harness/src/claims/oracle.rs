//! Who answers a statement's cases, and the digests that tie the answers to a recording.

use std::sync::Arc;

use anyhow::{Result, bail};
use dune_core::cases::{Case, Digest, Step};
use dune_core::sides::{Answer, Engine, Remote, Side, usable};
use opendune_ffi::Build;

use super::answered::AnsweredCase;

/// Some cases, and their outcomes, each as one digest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SeriesDigest {
    pub cases: Digest,
    pub outcomes: Digest,
}

impl SeriesDigest {
    /// A model's answers are left out.
    pub fn with(self, answered: Option<&Arc<AnsweredCase>>) -> Self {
        answered.map_or(self, |answered| Self {
            cases: Digest::of_all([self.cases, answered.case.digest()]),
            outcomes: Digest::of_all([self.outcomes, answered.outcome.digest()]),
        })
    }
}

/// OpenDUNE if there is one, or else the engine.
pub struct Oracle {
    opendune: Option<Remote>,
    engine: Engine,
}

impl Oracle {
    pub fn new(live: Option<&Build>) -> Self {
        Self { opendune: live.map(Remote::opendune), engine: Engine::default() }
    }

    /// None for a case on the list of refusals.
    pub fn ask(&mut self, case: Case) -> Result<Option<Arc<AnsweredCase>>> {
        let outcome = match &mut self.opendune {
            Some(_) if Engine::refuses(&case) => None,
            Some(opendune) => defined("OpenDUNE", opendune.outcome(&case))?,
            None => defined("the engine", self.engine.outcome(&case))?,
        };
        Ok(outcome.map(|outcome| AnsweredCase::new(case, outcome)))
    }

    /// One step of a case whose later actions depend on it. The engine goes first, as it knows the refusals.
    pub fn step(&mut self, take: impl Fn(&mut dyn Side) -> Answer<Step>) -> Result<Option<Step>> {
        match (defined("the engine", take(&mut self.engine))?, &mut self.opendune) {
            (Some(_), Some(opendune)) => defined("OpenDUNE", take(opendune)),
            (step, _) => Ok(step),
        }
    }
}

fn defined<T>(who: &str, answer: Answer<T>) -> Result<Option<T>> {
    match usable(answer)? {
        Ok(answer) => Ok(Some(answer)),
        Err(why) if why.is_refusal() => Ok(None),
        Err(why) => bail!("{who} {why}"),
    }
}
