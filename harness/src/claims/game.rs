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
    /// What people type for it, with commas between.
    pub fn other_names(self) -> &'static str {
        match self {
            Self::Dune2 => "Dune 2,Dune2,DuneII,Dune two",
            Self::Cnc => "Command and Conquer,C&C,C and C,CnC,Tiberian Dawn",
            Self::Starbound => "",
            Self::DungeonKeeper => "DK",
            Self::RollercoasterTycoon => "Roller Coaster Tycoon,RCT",
        }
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
