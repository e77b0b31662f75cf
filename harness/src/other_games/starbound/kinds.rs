//! The planets and major dungeons that the wiki names, and which go together.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    /// The fewest and the most major dungeons.
    pub fn dungeon_range(self) -> (u16, u16) {
        match self {
            Self::Small => (1, 1),
            Self::Medium => (1, 2),
            Self::Large => (2, 3),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Planet {
    Forest,
    Garden,
    Ocean,
    Moon,
    AsteroidField,
    Barren,
    Toxic,
    Arctic,
    Magma,
    /// Any type that the wiki's page doesn't name.
    Other,
}

impl Planet {
    pub fn allows(self, dungeon: Dungeon) -> bool {
        use Planet::*;
        match self {
            Moon | AsteroidField | Barren | Toxic | Arctic | Magma => false,
            Ocean => dungeon.is_underwater(),
            Garden => dungeon == Dungeon::Mines,
            Forest | Other => !dungeon.is_underwater() && dungeon != Dungeon::Mines,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Dungeon {
    HumanCampsite, HumanPrison,
    FloranTreetopVillage, FloranHutVillage, FloranCanyon, FloranHuntingGrounds,
    HylotlUnderwaterCity, HylotlSurfaceCity, HylotlRuinedCastle, HylotlUnderwaterRuins,
    AvianGroundedVillage, AvianNativeVillage, AvianAirship, AvianTemple, AvianTomb,
    ApexRebelCamp, ApexCityApartments, ApexMiniknogBase, ApexTestFacility,
    GlitchCastle, GlitchVillage, GlitchDungeonCrawler, GlitchEvilFortress,
    NovakidVillage,
    Mines, OldSewer,
}

impl Dungeon {
    fn is_underwater(self) -> bool {
        matches!(self, Self::HylotlUnderwaterCity | Self::HylotlUnderwaterRuins)
    }

    pub fn is_floran(self) -> bool {
        use Dungeon::*;
        matches!(
            self,
            FloranTreetopVillage | FloranHutVillage | FloranCanyon | FloranHuntingGrounds
        )
    }
}
