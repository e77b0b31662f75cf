//! The things that can answer a case: the engine, and a built OpenDUNE.

mod engine;
mod loaded;
mod ops;
mod remote;
mod service;

use anyhow::Result;
use opendune_ffi::worker::Death;

pub use engine::{Engine, Unanswerable};
pub use loaded::Loaded;
pub use remote::Remote;
pub use service::{Request, serve};

use crate::case::Case;
use crate::outcome::Outcome;

pub trait Side {
    /// An error means that the side itself is unusable, whatever the case.
    fn run(&mut self, case: &Case) -> Result<Answer>;
}

pub enum Answer {
    Outcome(Outcome),
    Refused(Unanswerable),
    Died(Death),
}

impl Answer {
    pub fn outcome(self) -> Option<Outcome> {
        if let Self::Outcome(outcome) = self { Some(outcome) } else { None }
    }

    pub fn summary(&self) -> String {
        match self {
            Self::Outcome(_) => "answered".to_owned(),
            Self::Refused(why) => format!("refused: {why}"),
            Self::Died(death) => death.to_string(),
        }
    }
}
