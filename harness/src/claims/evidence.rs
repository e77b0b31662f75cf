//! What a verdict and a measurement both say of their cases.

use std::collections::BTreeSet;
use std::fmt;

use dune_core::sides::SideKind;
use indicatif::HumanCount;
use opendune_ffi::Family;
use serde::{Serialize, Serializer};

/// Who answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Basis {
    Live(Family),
    Recorded,
    Engine,
    Model,
    SourceOnly,
    #[default]
    None,
}

impl Basis {
    /// For the end of "answered by".
    pub fn answerer(self, oracle: &SideKind) -> String {
        match self {
            Self::Live(_) | Self::Recorded => oracle.to_string(),
            Self::Engine => "the engine only. Give --opendune DIR to ask OpenDUNE".to_owned(),
            _ => "a model of another game, not by the game".to_owned(),
        }
    }
}

impl Serialize for Basis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_ref())
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Live(family) => return f.pad(&format!("live {family}")),
            Self::Recorded => "recorded OpenDUNE",
            Self::Engine => "engine only",
            Self::Model => "model, not the game",
            Self::SourceOnly => "source-only",
            Self::None => "not tried",
        })
    }
}

/// How far a statement was tried, and by whom.
#[derive(Default, Serialize)]
pub struct Evidence {
    #[serde(rename = "oracle")]
    pub basis: Basis,
    /// Those that counted.
    pub cases: u64,
    /// Cases on the list of refusals.
    pub undefined: u64,
    /// Whether there is no other case to try.
    pub exhaustive: bool,
    /// Of the sample, if the cases are one.
    pub seed: Option<u64>,
    #[serde(skip)]
    pub has_every_combination: bool,
    /// The keys of `world` that the statement leaves out, and that were varied as its cases draw on them.
    pub varied_seeds: Vec<&'static str>,
    pub caveats: BTreeSet<&'static str>,
}

impl Evidence {
    pub fn is_mostly_undefined(&self) -> bool {
        self.undefined >= self.cases
    }

    /// Which cases were tried. `modes` goes on to say in which modes.
    pub fn extent(&self, modes: &str) -> String {
        let count = HumanCount(self.cases);
        let keys = Vec::from_iter(self.varied_seeds.iter().map(|key| format!("`world.{key}`")));
        let tried = match (self.has_every_combination, keys.join(" and ").as_str()) {
            (true, "") if self.cases == 1 => "Exhaustive, 1 case".to_owned(),
            (true, "") => format!("Exhaustive, {count} cases"),
            (false, "") => format!("A sample of {count} cases"),
            (true, keys) => format!("Every combination, in {count} cases with a sample of {keys}"),
            (false, keys) => format!("A sample of {count} cases that also vary {keys}"),
        };
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        match HumanCount(self.undefined) {
            HumanCount(0) => format!("{tried}{seed}{modes}"),
            more => format!("{tried}{seed}{modes}; {more} more are undefined in the game"),
        }
    }
}
