//! The sorts of record that make up a world, whether or not they are compared.

use crate::basics::{Blast, House, MapSize, Order, StructureKind, Terrain, Tile, UnitKind};
use crate::schema::unobserved::{animation, leftover, memory, timer};
use crate::schema::{Description, Field, Part};
use crate::state::{ITEMS, Map, PICTURE_ROOM, SLOTS, StructureId, TeamId, UnitId};
use crate::tables::animations;

/// A sort of record.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// Such as `unit`.
    pub name: &'static str,
    /// None if it is never compared.
    pub part: Option<Part>,
    /// How many there can be.
    pub count: usize,
    /// Each at its number.
    pub fields: &'static [Description],
    /// Its place among [all](Self::all).
    pub number: usize,
}

impl Record {
    pub(super) const TIMER: Self = Self::unobserved(0, "timer", 1, timer::RECORD.1);
    pub(super) const ANIMATION: Self =
        Self::unobserved(1, "animation", Map::ANIMATIONS, animation::RECORD.1);
    pub(super) const MEMORY: Self = Self::unobserved(2, "memory", 1, memory::RECORD.1);
    pub(super) const LEFTOVER: Self =
        Self::unobserved(3, "leftover", 3 * PICTURE_ROOM, leftover::RECORD.1);

    const fn unobserved(
        place: usize,
        name: &'static str,
        count: usize,
        fields: &'static [Description],
    ) -> Self {
        Self { name, part: None, count, fields, number: Part::ALL.len() + place }
    }

    /// In the order of their fields' codes.
    pub fn all() -> impl Iterator<Item = Self> {
        Part::ALL.iter().map(|&it| it.into()).chain([
            Self::TIMER,
            Self::ANIMATION,
            Self::MEMORY,
            Self::LEFTOVER,
        ])
    }

    /// The field with this number in one of them.
    pub fn field(self, index: usize, number: usize) -> Field {
        Field::from_code((self.number << 24 | index << 8 | number) as u32)
    }
}

impl From<Part> for Record {
    fn from(part: Part) -> Self {
        let count = match part {
            Part::Game | Part::DefaultTile | Part::Scenario | Part::Interface | Part::Screen => 1,
            Part::Tile => Tile::COUNT,
            Part::House | Part::HouseTable => House::ALL.len(),
            Part::Structure | Part::StructureOrder => StructureId::COUNT,
            Part::Unit | Part::UnitOrder => UnitId::COUNT,
            Part::Explosion => Map::EXPLOSIONS,
            Part::Catalogue => ITEMS,
            Part::Team => TeamId::COUNT,
            Part::Reinforcement => SLOTS,
            Part::Pictures => 3 * PICTURE_ROOM,
            Part::IniAnswer | Part::Saved => 1 << 16,
            Part::StructureTable => StructureKind::ALL.len(),
            Part::UnitTable => UnitKind::ALL.len(),
            Part::TerrainTable => Terrain::ALL.len(),
            Part::LayoutTable => 16 * StructureKind::ALL.len(),
            Part::MapTable => MapSize::ALL.len(),
            Part::OrderTable => Order::ALL.len(),
            Part::ExplosionTable => 100 * Blast::ALL.len(),
            Part::AnimationTable => 16 * animations::all().count(),
            Part::ProbeTable => 8 * 17,
            Part::SideTable => 4,
        };
        let (name, fields) = (part.name(), part.descriptions());
        Self { name, part: Some(part), count, fields, number: part as usize }
    }
}
