//! Who answers a statement's cases, and the digests that tie the answers to a recording.

use std::sync::Arc;

use anyhow::{Result, bail};
use dune_core::cases::{Case, Digest};
use dune_core::sides::{NoAnswer, Side, SideKind, Stepper, outcome, usable};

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
pub struct Oracle(Box<dyn Side>);

impl Oracle {
    pub fn new(kind: &SideKind) -> Self {
        Self(kind.start())
    }

    pub fn engine() -> Self {
        Self::new(&SideKind::Engine)
    }

    /// None for a case on the list of refusals.
    pub fn ask(&mut self, case: Case) -> Result<Option<Arc<AnsweredCase>>> {
        Ok(defined(outcome(&mut *self.0, &case))?.map(|outcome| AnsweredCase::new(case, outcome)))
    }

    /// For a case whose later actions depend on its earlier steps.
    pub fn stepper(&mut self) -> Stepper<'_> {
        Stepper::alone(&mut *self.0)
    }
}

/// None for a refusal.
pub fn defined<T>(answer: Result<T, impl Into<NoAnswer>>) -> Result<Option<T>> {
    match usable(answer.map_err(Into::into))? {
        Ok(answer) => Ok(Some(answer)),
        Err(why) if why.is_refusal() => Ok(None),
        Err(why) => bail!("the oracle {why}"),
    }
}
