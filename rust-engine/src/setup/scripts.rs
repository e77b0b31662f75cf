//! The scripts that a world runs.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::SetupError;
use crate::basics::{Role, sparse};
use crate::state::Program;

sparse! {
    /// A program for each role, in the language of `docs/scripts.md`.
    #[derive(Default)]
    Scripts {
        ;
        /// For every unit.
        units: Source,
        /// For every structure.
        structures: Source,
        /// For every team.
        teams: Source,
    }
}

/// A program's lines. It may be typed as one text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(from = "Typed")]
pub struct Source(pub Vec<String>);

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a program: a text, or a list of lines")]
enum Typed {
    Text(String),
    Lines(Vec<String>),
}

impl From<Typed> for Source {
    fn from(typed: Typed) -> Self {
        match typed {
            Typed::Text(text) => text.as_str().into(),
            Typed::Lines(lines) => Self(lines),
        }
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        Self(text.lines().map(str::to_owned).collect())
    }
}

impl Scripts {
    /// Whether no program is given.
    pub fn are_idle(&self) -> bool {
        *self == Self::default()
    }

    /// The programs of units, structures and teams.
    pub fn programs(&self) -> Result<Arc<[Program; 3]>, SetupError> {
        static IDLE: LazyLock<Arc<[Program; 3]>> = LazyLock::new(|| {
            [Role::Units, Role::Structures, Role::Teams].map(Program::idle).into()
        });
        if self.are_idle() {
            return Ok(IDLE.clone());
        }
        let assemble = |role: Role, source: &Source| {
            Program::assemble(role, &source.0).map_err(|error| SetupError {
                path: format!("scripts.{role}.{}", error.line - 1),
                reason: error.to_string(),
            })
        };
        Ok([
            assemble(Role::Units, &self.units)?,
            assemble(Role::Structures, &self.structures)?,
            assemble(Role::Teams, &self.teams)?,
        ]
        .into())
    }
}
