//! The games that a claim may be about.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::other_games::Model;

#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::AsRefStr,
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
