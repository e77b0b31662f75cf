//! What can be concluded of a statement.

use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Holds,
    ModeDependent,
    Refuted,
    DependsOnScripts,
    #[default]
    Undecidable,
}

impl Verdict {
    /// In one mode or in all.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Refuted | Self::ModeDependent)
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Undecidable | Self::DependsOnScripts)
    }
}
