//! What each terrain is like to build on, to drive over and to blow up.

use super::Movement;
use crate::basics::{PictureGroup, Terrain};

impl Terrain {
    pub(crate) const fn is_bare_rock(self) -> bool {
        matches!(self, Self::Rock | Self::MostlyRock | Self::DestroyedWall)
    }

    pub(crate) const fn bears_structures(self) -> bool {
        self.is_bare_rock() || matches!(self, Self::Slab)
    }

    pub(crate) const fn is_spice(self) -> bool {
        matches!(self, Self::Spice | Self::ThickSpice)
    }

    pub(crate) const fn is_sand(self) -> bool {
        self.is_spice() || matches!(self, Self::Sand | Self::Dune | Self::PartialDune | Self::Bloom)
    }

    /// The share of its full speed that a unit makes here, out of 256.
    pub(crate) const fn speed(self, movement: Movement) -> u8 {
        let [foot, tracked, wheeled] = match self {
            Self::Sand | Self::Bloom => [112, 112, 160],
            Self::Dune | Self::PartialDune | Self::Spice | Self::ThickSpice => [112, 160, 160],
            Self::PartialRock => [160, 112, 64],
            Self::Rock => [112, 160, 112],
            Self::MostlyRock | Self::DestroyedWall => [160, 160, 160],
            Self::Mountain | Self::PartialMountain => [64, 0, 0],
            Self::Slab => [255, 255, 255],
            Self::Wall | Self::Structure => [0, 0, 0],
        };
        match movement {
            Movement::Foot => foot,
            Movement::Tracked | Movement::Harvester => tracked,
            Movement::Wheeled => wheeled,
            Movement::Air => 255,
            Movement::Slither if self.is_sand() => 192,
            Movement::Slither => 0,
        }
    }

    /// Whether light units wobble on it.
    pub(crate) const fn is_bumpy(self) -> bool {
        let is_mountain = matches!(self, Self::Mountain | Self::PartialMountain);
        self.is_bare_rock() || is_mountain || matches!(self, Self::PartialRock | Self::ThickSpice)
    }

    /// The craters that a blast leaves in it.
    pub(crate) const fn craters(self) -> Option<PictureGroup> {
        match self {
            _ if self.is_sand() || matches!(self, Self::PartialRock) => {
                Some(PictureGroup::SandCraters)
            }
            _ if self.bears_structures() => Some(PictureGroup::RockCraters),
            _ => None,
        }
    }
}
