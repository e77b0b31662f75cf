//! Why a side may give no step, and why a case may end early.

use std::fmt;

use dune_engine::{Refusal, SetupError};
use opendune_ffi::worker::Death;

use crate::cases::{Place, Step};

pub type Answer<T> = Result<T, NoAnswer>;

/// Why a side gives no step.
#[derive(Debug)]
#[non_exhaustive]
pub enum NoAnswer {
    /// The setup describes no world.
    Inconsistent(SetupError),
    /// The condition that the case meets.
    Refused(Refusal),
    /// The case needs what its family of games does not have, as described.
    Lacking(String),
    /// The case crashed or hung it.
    Died(Death),
    /// It failed on this case, as described. That counts as a difference.
    Failed(String),
    /// It can't answer any case.
    Unusable(anyhow::Error),
}

impl NoAnswer {
    /// What reports call it, for a refusal.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Refused(refusal) => refusal.name(),
            Self::Lacking(_) => "lacking",
            _ => "inconsistent-world",
        }
    }

    /// Whether the case is one that the game leaves undefined.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Inconsistent(_) | Self::Refused(..) | Self::Lacking(_))
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inconsistent(error) => write!(f, "refused: world.{error}"),
            Self::Refused(refusal) => {
                write!(f, "refused: {} (`{refusal}`, {})", refusal.reason(), refusal.c_line())
            }
            Self::Died(death) => death.fmt(f),
            Self::Failed(how) | Self::Lacking(how) => f.write_str(how),
            Self::Unusable(error) => write!(f, "{error:#}"),
        }
    }
}

impl std::error::Error for NoAnswer {}

/// Why a case can't go on.
pub enum Halt {
    /// The case is refused, a side is unusable, or the only side failed.
    Unanswered(NoAnswer),
    /// The subject's answer, and the oracle's.
    Unequal(Box<[Answer<Step>; 2]>),
}

impl From<Halt> for NoAnswer {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Unanswered(why) => why,
            Halt::Unequal(_) => Self::Failed("differs from the other side".to_owned()),
        }
    }
}

/// Where and why a case ended early.
pub struct Stop {
    pub place: Place,
    /// The C function that was called there.
    pub function: String,
    pub halt: Halt,
}

/// A function that a case needs, and that a build of OpenDUNE does not have.
#[derive(Clone, Debug)]
pub struct MissingFunction(pub String);

impl fmt::Display for MissingFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the game has no function {0}; if it has another name now, give --renamed {0}=NEW",
            self.0
        )
    }
}

impl std::error::Error for MissingFunction {}

/// Makes an error of a side that is unusable, and passes on what is a case's doing.
pub fn usable<T>(answer: Answer<T>) -> anyhow::Result<Answer<T>> {
    match answer {
        Err(NoAnswer::Unusable(error)) => Err(error),
        other => Ok(other),
    }
}
