//! A claim as it is typed.

use std::collections::BTreeMap;
use std::fmt;

use dune_engine::Mode;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::citation::Citation;
use crate::other_games::Model;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClaimFile {
    pub format: i64,
    pub id: Option<String>,
    pub title: Option<String>,
    #[serde(default)]
    pub game: Game,
    pub mechanic: Option<String>,
    pub source: Option<String>,
    #[serde(default)]
    pub citations: Vec<Citation>,
    pub statements: Vec<StatementEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatementEntry {
    pub id: Option<String>,
    pub text: String,
    pub note: Option<String>,
    pub verdict: Option<Verdict>,
    pub undecidable: Option<String>,
    pub like: Option<String>,
    pub corrects: Option<String>,
    pub cites: Option<Vec<String>>,
    pub engine: Option<String>,
    pub mode: Option<Modes>,
    pub cases: Option<u32>,
    #[serde(default)]
    pub vary: BTreeMap<String, Value>,
    #[serde(default, rename = "let")]
    pub lets: BTreeMap<String, String>,
    pub when: Option<String>,
    #[serde(default)]
    pub world: BTreeMap<String, Value>,
    pub actions: Option<Value>,
    pub may_skip: Option<bool>,
    pub input: Option<BTreeMap<String, Value>>,
    #[serde(default)]
    pub premise: bool,
    pub expect: Option<String>,
    pub show: Option<String>,
    pub percent: Option<[f64; 2]>,
    pub plot: Option<Plot<String>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Modes {
    #[default]
    Both,
    Enhanced,
    Original,
}

impl Modes {
    pub fn each(self) -> &'static [Mode] {
        match self {
            Self::Both => &[Mode::Enhanced, Mode::Original],
            Self::Enhanced => &[Mode::Enhanced],
            Self::Original => &[Mode::Original],
        }
    }
}

/// A picture of one number over two others, from the cases tried.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot<T> {
    pub x: T,
    pub y: T,
    pub value: T,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Game {
    #[default]
    Dune2,
    Cnc,
    Starbound,
    DungeonKeeper,
    RollercoasterTycoon,
}

impl Game {
    /// As a claim file spells it.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn model(self) -> Option<Model> {
        match self {
            Self::Cnc => Some(Model::CncPlacement),
            Self::Starbound => Some(Model::StarboundDungeons),
            Self::Dune2 | Self::DungeonKeeper | Self::RollercoasterTycoon => None,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dune2 => "Dune II",
            Self::Cnc => "Command & Conquer",
            Self::Starbound => "Starbound",
            Self::DungeonKeeper => "Dungeon Keeper",
            Self::RollercoasterTycoon => "RollerCoaster Tycoon",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Holds,
    ModeDependent,
    Refuted,
    DependsOnScripts,
    Undecidable,
}

impl Verdict {
    pub const ALL: [Self; 5] = [
        Self::Holds,
        Self::ModeDependent,
        Self::Refuted,
        Self::DependsOnScripts,
        Self::Undecidable,
    ];
}
