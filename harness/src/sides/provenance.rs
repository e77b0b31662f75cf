//! Which OpenDUNE answered, for a report to say.

use std::path::PathBuf;

use opendune_ffi::Identity;
use serde_json::{Value, json};

use crate::support::files::shell_word;

#[derive(Clone)]
pub enum Provenance {
    /// With the checkout, if the command line named it.
    Live(Identity, Option<PathBuf>),
    Recorded(Identity),
}

impl Provenance {
    pub fn to_json(&self) -> Value {
        let (kind, identity) = match self {
            Self::Live(identity, _) => ("live", identity),
            Self::Recorded(identity) => ("recorded", identity),
        };
        let Identity { revision, commit, compiler, executable, .. } = identity;
        json!({"kind": kind, "revision": revision, "pinned": commit.is_some(), "commit": commit,
               "compiler": compiler, "executable": executable})
    }

    /// What a later command needs in order to ask the same oracle.
    pub fn flag(&self, name: &str) -> String {
        match self {
            Self::Live(_, Some(checkout)) => format!(" --{name} {}", shell_word(checkout)),
            _ => String::new(),
        }
    }
}

impl std::fmt::Display for Provenance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Live(identity, _) => write!(f, "live {identity}"),
            Self::Recorded(identity) => write!(f, "recordings of {identity}"),
        }
    }
}
