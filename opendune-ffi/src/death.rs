//! How a worker ended, from its exit status and its last line of output.

use std::fmt;
use std::process::ExitStatus;

use serde::{Deserialize, Serialize};

use crate::watchdog::{HANG_LIMIT, HANG_STATUS};

/// Starts a line that names the function in which the game crashed.
#[allow(dead_code, reason = "other systems have no loader")]
pub(crate) const FAULT_MARK: &str = "crashed in ";
/// Starts the adapter's line that names a function which the build lacks.
const LACK_MARK: &str = "lacks ";

/// How a worker ended before it replied.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Death {
    /// It faulted, aborted or exited, as described.
    Crashed(String),
    /// The game made no progress for [`HANG_LIMIT`].
    Hung,
    /// Something outside stopped it.
    Killed,
    /// The request needs this function, which the build does not have.
    Lacks(String),
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed(how) => write!(f, "crashed ({how})"),
            Self::Hung => {
                write!(f, "hung, with no progress in {} s of processor time", HANG_LIMIT.as_secs())
            }
            Self::Killed => f.write_str("was killed"),
            Self::Lacks(name) => write!(f, "has no function {name}"),
        }
    }
}

impl From<ExitStatus> for Death {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP) =
            std::os::unix::process::ExitStatusExt::signal(&status)
        {
            return Self::Killed;
        }
        if status.code() == Some(HANG_STATUS) {
            Self::Hung
        } else {
            Self::Crashed(status.to_string())
        }
    }
}

impl Death {
    /// Adds what the worker's last line of output says.
    pub(crate) fn explained_by(self, last_words: &str) -> Self {
        if let Some(name) = last_words.strip_prefix(LACK_MARK) {
            return Self::Lacks(name.to_owned());
        }
        match (self, last_words.strip_prefix(FAULT_MARK)) {
            (Self::Crashed(how), Some(function)) => Self::Crashed(format!("{how}, in {function}")),
            (death, _) => death,
        }
    }
}
