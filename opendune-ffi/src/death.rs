//! How a worker ended, from its exit status and its last line of output.

use std::fmt;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::watchdog::{HANG_LIMIT, HANG_STATUS};

/// Starts a line that names the function in which the game crashed.
const FAULT_MARK: &str = "crashed in ";
/// Likewise, if that function is no part of the rules.
const DEVICE_MARK: &str = "outside the rules in ";
/// Starts the adapter's line that names a function which the build lacks.
const LACK_MARK: &str = "lacks ";

/// Whether the game's devices are meant to run, so that a crash in them is the game's own.
pub(crate) static HAS_DEVICES: AtomicBool = AtomicBool::new(false);

/// What a function of the game's is for, which decides what a crash or hang in it means.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Rules,
    /// It draws, plays sound, waits or reads files. Some such functions call the rules.
    Device,
    /// It has a stand-in, so neither it nor what it calls was meant to run.
    Replaced,
}

impl Role {
    /// What a worker prints as it dies in a function.
    #[allow(dead_code, reason = "other systems have no loader")]
    pub fn last_words(self, function: &str) -> String {
        let mark = if self == Self::Rules { FAULT_MARK } else { DEVICE_MARK };
        format!("\n{mark}{function}\n")
    }
}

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
    /// It crashed or hung, as described, in code that needs a screen, speakers or data files.
    /// That says nothing about the rules: the build can't serve as an oracle.
    Unsuitable(String),
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed(how) => write!(f, "crashed ({how})"),
            Self::Hung => {
                write!(f, "hung, with no progress in {} s of processor time", HANG_LIMIT.as_secs())
            }
            Self::Killed => f.write_str("was killed"),
            Self::Unsuitable(how) => write!(
                f,
                "is an unsuitable build: it {how}, which needs a screen, speakers or data files\n\
                 Its compiler or an edit has bypassed a stand-in for such code. Use an ordinary build."
            ),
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
        match (self, last_words.strip_prefix(FAULT_MARK), last_words.strip_prefix(DEVICE_MARK)) {
            (Self::Crashed(how), Some(name), _) => Self::Crashed(format!("{how}, in {name}")),
            (Self::Crashed(_), _, Some(name)) => Self::Unsuitable(format!("crashed in {name}")),
            (Self::Hung, _, Some(name)) => Self::Unsuitable(format!("hung in {name}")),
            (death, ..) => death,
        }
    }
}
