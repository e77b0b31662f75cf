//! Who answers a statement's cases, and the digests that tie the answers to a recording.

use std::sync::Arc;

use anyhow::{Result, bail};
use opendune_ffi::Build;

use super::answered::AnsweredCase;
use crate::model::{Case, Digest};
use crate::sides::{Engine, Remote, Side, usable};

/// Some cases, and their outcomes, each as one digest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SeriesDigest {
    pub cases: Digest,
    pub outcomes: Digest,
}

impl SeriesDigest {
    /// A model's answers are left out.
    pub fn with(self, answered: Option<&AnsweredCase>) -> Self {
        answered.map_or(self, |answered| Self {
            cases: Digest::of_all([self.cases, answered.case.digest()]),
            outcomes: Digest::of_all([self.outcomes, answered.outcome.digest()]),
        })
    }
}

/// OpenDUNE if there is one, or else the engine.
pub struct Oracle(Option<Remote>);

impl Oracle {
    pub fn new(live: Option<&Build>) -> Self {
        Self(live.map(Remote::opendune))
    }

    /// None for a case on the list of refusals.
    pub fn ask(&mut self, case: Case) -> Result<Option<Arc<AnsweredCase>>> {
        let (who, outcome) = match &mut self.0 {
            Some(_) if Engine::refuses(&case) => return Ok(None),
            Some(opendune) => ("OpenDUNE", opendune.outcome(&case)),
            None => ("the engine", Engine::default().outcome(&case)),
        };
        match usable(outcome)? {
            Ok(outcome) => Ok(Some(AnsweredCase::new(case, outcome))),
            Err(why) if why.is_refusal() => Ok(None),
            Err(why) => bail!("{who} {why}"),
        }
    }
}
