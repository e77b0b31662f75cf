//! One job's workers, and the comparisons that it asks of them.

use anyhow::Result;
use opendune_ffi::Build;

use super::batch::{Batch, Compared, Survey};
use crate::case::Case;
use crate::compare::{Verdict, judge};
use crate::side::{Engine, Remote, Request};

/// What is compared with a build of OpenDUNE: the engine, or an older build.
#[derive(Clone)]
pub struct Contest {
    pub old: Option<Build>,
    pub reference: Build,
}

impl Contest {
    pub fn of_engine(reference: Build) -> Self {
        Self { old: None, reference }
    }
}

pub struct Referee {
    old: Option<Remote>,
    reference: Remote,
}

impl Referee {
    pub fn new(contest: &Contest) -> Self {
        Self {
            old: contest.old.as_ref().map(Remote::new),
            reference: Remote::new(&contest.reference),
        }
    }

    pub fn judge(&mut self, case: &Case) -> Result<Verdict> {
        match &mut self.old {
            None => judge(case, &mut Engine, &mut self.reference),
            Some(_) if Engine::refuses(case) => Ok(Verdict::Undefined),
            Some(old) => judge(case, old, &mut self.reference),
        }
    }

    /// None if the cases must be judged one at a time: a worker died, or two builds disagree.
    pub fn compare(&mut self, batch: &Batch) -> Result<Option<Compared>> {
        let Some(old) = &mut self.old else {
            return Ok(self.reference.ask(&Request::Compare(batch.clone()))?.ok());
        };
        let request = Request::Survey(batch.clone());
        Ok(match (old.ask(&request)?, self.reference.ask(&request)?) {
            (Ok(Survey(one, _)), Ok(Survey(other, tally))) if one == other => {
                Some(Compared(tally, Vec::new()))
            }
            _ => None,
        })
    }
}
