//! Which oracle answered, for a report to say.

use std::path::PathBuf;

use opendune_ffi::Identity;
use serde_json::{Value, json};

use crate::support::text::shell_word;

#[derive(Clone)]
pub enum Provenance {
    Live {
        identity: Identity,
        /// If the command line named it.
        checkout: Option<PathBuf>,
        /// Whether the executable is older than its sources.
        is_stale: bool,
        /// Pairs of C names that stand for the same thing.
        renamed: Vec<[String; 2]>,
    },
    Recorded(Identity),
    /// Our engine, for a port where there is no OpenDUNE.
    Engine,
}

impl Provenance {
    pub fn to_json(&self) -> Value {
        let (kind, identity) = match self {
            Self::Live { identity, .. } => ("live", identity),
            Self::Recorded(identity) => ("recorded", identity),
            Self::Engine => return json!({"kind": "engine"}),
        };
        let Identity { revision, commit, compiler, executable, .. } = identity;
        json!({"kind": kind, "revision": revision, "pinned": commit.is_some(), "commit": commit,
               "compiler": compiler, "executable": executable, "stale": self.is_stale()})
    }

    pub fn is_stale(&self) -> bool {
        matches!(self, Self::Live { is_stale: true, .. })
    }

    /// What a later command needs in order to ask the same oracle, and the same `old` build.
    pub fn flags(&self, old: Option<&Self>) -> String {
        let is_stale = self.is_stale() || old.is_some_and(Self::is_stale);
        let old = old.map_or(String::new(), |old| old.flag("old"));
        let renamed = if let Self::Live { renamed, .. } = self { &renamed[..] } else { &[] };
        let renamed =
            String::from_iter(renamed.iter().map(|[old, new]| format!(" --renamed {old}={new}")));
        format!(
            "{old}{}{}{renamed}",
            self.flag("opendune"),
            if is_stale { " --allow-stale" } else { "" }
        )
    }

    pub fn has_same_executable(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Live { identity: one, .. }, Self::Live { identity: other, .. }) if one.executable == other.executable)
    }

    fn flag(&self, name: &str) -> String {
        match self {
            Self::Live { checkout: Some(checkout), .. } => {
                format!(" --{name} {}", shell_word(checkout))
            }
            _ => String::new(),
        }
    }
}

impl std::fmt::Display for Provenance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Live { identity, is_stale: false, .. } => write!(f, "live {identity}"),
            Self::Live { identity, .. } => write!(f, "live {identity} (older than its sources)"),
            Self::Engine => f.write_str("our engine (not OpenDUNE)"),
            Self::Recorded(identity) => write!(f, "recordings of {identity}"),
        }
    }
}
