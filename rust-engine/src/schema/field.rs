//! Naming a field: its part, its record in that part, and its number in the record.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::description::Description;
use super::{scenario, state, tables};
use crate::basics::{House, Item, MapSize, Order, StructureKind, Terrain, Tile, UnitKind, named};

named! {
    /// A sort of record. Changes are listed in this order, then by index, then by field.
    #[non_exhaustive]
    pub enum Part {
        Game, DefaultTile, Tile, House, Structure, StructureOrder, Unit, UnitOrder, Explosion,
        Catalogue, StructureTable, UnitTable, HouseTable, TerrainTable, LayoutTable, MapTable,
        Scenario, Pictures, Team, Reinforcement, IniAnswer, OrderTable, ExplosionTable, AnimationTable,
        ProbeTable, SideTable, Interface, Screen, Saved,
    }
}

impl Part {
    /// The names of its fields, in order.
    pub const fn fields(self) -> &'static [&'static str] {
        self.record().0
    }

    /// Whether its records are built-in figures, which are listed only on request, and then whole.
    pub fn is_table(self) -> bool {
        self.name().ends_with("-table")
    }

    /// The descriptions of its fields, in order.
    #[doc(hidden)]
    pub const fn descriptions(self) -> &'static [Description] {
        self.record().1
    }

    const fn record(self) -> (&'static [&'static str], &'static [Description]) {
        match self {
            Self::Game => state::game::RECORD,
            Self::DefaultTile | Self::Tile => state::tile::RECORD,
            Self::House => state::house::RECORD,
            Self::Structure => state::structure::RECORD,
            Self::Unit => state::unit::RECORD,
            Self::StructureOrder | Self::UnitOrder => state::pool_order::RECORD,
            Self::Explosion => state::explosion::RECORD,
            Self::Catalogue => state::listing::RECORD,
            Self::StructureTable => tables::structure::RECORD,
            Self::UnitTable => tables::unit::RECORD,
            Self::HouseTable => tables::house::RECORD,
            Self::TerrainTable => tables::terrain::RECORD,
            Self::LayoutTable => tables::layout::RECORD,
            Self::MapTable => tables::map::RECORD,
            Self::OrderTable => tables::order::RECORD,
            Self::ExplosionTable | Self::AnimationTable => tables::step::RECORD,
            Self::ProbeTable => tables::probe::RECORD,
            Self::Interface => state::interface::RECORD,
            Self::Screen => state::screen::RECORD,
            Self::SideTable => tables::side::RECORD,
            Self::Scenario => scenario::settings::RECORD,
            Self::Saved => scenario::saved::RECORD,
            Self::Pictures | Self::IniAnswer => scenario::text::RECORD,
            Self::Team => state::team::RECORD,
            Self::Reinforcement => scenario::reinforcement::RECORD,
        }
    }

    /// The number of the field with this name.
    pub const fn field(self, name: &str) -> Option<u8> {
        let (fields, mut n) = (self.fields(), 0);
        while n < fields.len() {
            if fields[n].as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
                return Some(n as u8);
            }
            n += 1;
        }
        None
    }
}

/// The latest version that brought a field.
pub const STATE_VERSION: u8 = {
    let (mut latest, mut n) = (1, 0);
    while n < Part::ALL.len() {
        if let [.., last] = Part::ALL[n].descriptions()
            && last.since > latest
        {
            latest = last.since;
        }
        n += 1;
    }
    latest
};

/// One field of one record. It displays as `unit.22.hitpoints`, where 22 is the pool slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Field(u32);

impl Field {
    /// The field with this number in a part's record.
    pub const fn new(part: Part, index: u16, number: u8) -> Self {
        Self((part as u32) << 24 | (index as u32) << 8 | number as u32)
    }

    /// The field with this [`code`](Self::code).
    pub const fn from_code(code: u32) -> Self {
        Self(code)
    }

    /// The part in the top byte, the index in the next two, and the field's number in the last.
    pub const fn code(self) -> u32 {
        self.0
    }

    /// Its part.
    pub fn part(self) -> Option<Part> {
        Part::from_number(self.0 >> 24)
    }

    /// Which record of the part: a slot, a tile's index, or a house's or type's number.
    pub const fn index(self) -> u16 {
        (self.0 >> 8) as u16
    }

    /// Its number within the record.
    pub const fn number(self) -> u8 {
        self.0 as u8
    }

    /// Its name within the record.
    pub fn name(self) -> &'static str {
        self.description().map_or("unknown", |description| description.name)
    }

    /// Its description, unless there is no such field.
    #[doc(hidden)]
    pub fn description(self) -> Option<&'static Description> {
        self.part()?.descriptions().get(usize::from(self.number()))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, name) = (self.index(), self.name());
        let Some(part) = self.part() else { return write!(f, "field {:#x}", self.0) };
        let record = match part {
            Part::Game | Part::DefaultTile | Part::Scenario | Part::Interface | Part::Screen => {
                return write!(f, "{part}.{name}");
            }
            Part::Tile => {
                let tile = Tile::from_index(index);
                return write!(f, "{part}.{},{}.{name}", tile.x(), tile.y());
            }
            Part::House | Part::HouseTable => House::from_number(index).map(House::name),
            Part::Catalogue => Item::all().nth(index.into()).map(Item::name),
            Part::StructureTable => StructureKind::from_number(index).map(StructureKind::name),
            Part::UnitTable => UnitKind::from_number(index).map(UnitKind::name),
            Part::TerrainTable => Terrain::from_number(index).map(Terrain::name),
            Part::OrderTable => Order::from_number(index).map(Order::name),
            Part::MapTable => MapSize::from_number(index).map(MapSize::name),
            _ => None,
        };
        match record {
            Some(record) => write!(f, "{part}.{record}.{name}"),
            None => write!(f, "{part}.{index}.{name}"),
        }
    }
}

/// A field's new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(Field, i32)", into = "(Field, i32)")]
pub struct Change {
    /// The field.
    pub field: Field,
    /// Its value now.
    pub value: i32,
}

impl From<(Field, i32)> for Change {
    fn from((field, value): (Field, i32)) -> Self {
        Self { field, value }
    }
}

impl From<Change> for (Field, i32) {
    fn from(change: Change) -> Self {
        (change.field, change.value)
    }
}
