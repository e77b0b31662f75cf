//! The world as numbered fields, in the game's own encoding, for comparing with another program.
//!
//! Every field starts at 0, except that a tile starts as the [`Part::DefaultTile`].
//!
//! ```
//! use dune_engine::{House, Setup, World};
//!
//! let mut setup = Setup::default();
//! setup.house(House::Ordos).credits = 250;
//! let mut changes = Vec::new();
//! World::new(&setup)?.collect_changes(&mut changes);
//! assert!(changes.iter().any(|c| c.field.to_string() == "house.ordos.credits" && c.value == 250));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod extras;
mod figures;
mod state;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::kinds::named;
use crate::scenario::state::Extras;
use crate::state::{Key, Pool, Square};
use crate::{House, Item, MapSize, StructureKind, Terrain, Tile, UnitKind, World};

named! {
    /// A sort of record. Changes are listed in this order, then by index, then by field.
    #[non_exhaustive]
    Part {
        Game = "game", DefaultTile = "default-tile", Tile = "tile", House = "house",
        Structure = "structure", StructureOrder = "structure-order", Unit = "unit",
        UnitOrder = "unit-order", Explosion = "explosion", Catalogue = "catalogue",
        StructureTable = "structure-table", UnitTable = "unit-table", HouseTable = "house-table",
        TerrainTable = "terrain-table", LayoutTable = "layout-table", MapTable = "map-table",
        Scenario = "scenario", Pictures = "pictures", Team = "team",
        Reinforcement = "reinforcement", IniAnswer = "ini-answer",
    }
}

impl Part {
    /// The names of its fields, in order.
    pub const fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Game => state::GAME,
            Self::DefaultTile | Self::Tile => state::TILE,
            Self::House => state::HOUSE,
            Self::Structure => state::STRUCTURE,
            Self::Unit => state::UNIT,
            Self::StructureOrder | Self::UnitOrder => &["slot"],
            Self::Explosion => state::EXPLOSION,
            Self::Catalogue => state::CATALOGUE,
            Self::StructureTable => figures::STRUCTURE,
            Self::UnitTable => figures::UNIT,
            Self::HouseTable => figures::HOUSE,
            Self::TerrainTable => figures::TERRAIN,
            Self::LayoutTable => figures::LAYOUT,
            Self::MapTable => figures::MAP,
            Self::Scenario => extras::SCENARIO,
            Self::Pictures | Self::IniAnswer => &["byte"],
            Self::Team => extras::TEAM,
            Self::Reinforcement => extras::REINFORCEMENT,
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
        self.part()
            .and_then(|part| part.fields().get(usize::from(self.number())))
            .unwrap_or(&"unknown")
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, name) = (self.index(), self.name());
        let Some(part) = self.part() else { return write!(f, "field {:#x}", self.0) };
        let record = match part {
            Part::Game | Part::DefaultTile | Part::Scenario => return write!(f, "{part}.{name}"),
            Part::Tile => {
                let tile = Tile::from_index(index);
                return write!(f, "{part}.{},{}.{name}", tile.x(), tile.y());
            }
            Part::House | Part::HouseTable => House::from_number(index).map(House::name),
            Part::Catalogue => Item::all().nth(index.into()).map(Item::name),
            Part::StructureTable => StructureKind::from_number(index).map(StructureKind::name),
            Part::UnitTable => UnitKind::from_number(index).map(UnitKind::name),
            Part::TerrainTable => Terrain::from_number(index).map(Terrain::name),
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

/// What has been reported so far, of the state that does not track its own changes.
#[derive(Clone, Debug)]
pub(crate) struct Progress {
    game: [i32; state::GAME.len()],
    unreported_default: Option<Square>,
    extras: Option<Box<Extras>>,
    pub tables_wanted: bool,
}

impl Progress {
    pub fn new(default_tile: Square) -> Self {
        Self {
            game: [0; state::GAME.len()],
            unreported_default: Some(default_tile),
            extras: None,
            tables_wanted: false,
        }
    }
}

/// Declares a record's field names, and the function that lists their values.
macro_rules! record {
    ($names:ident, fn $function:ident($($parameter:tt)*) { $($field:ident: $value:expr),+ $(,)? }) => {
        pub(super) const $names: &[&str] = &[$(stringify!($field)),+];

        pub(super) fn $function($($parameter)*) -> [i32; $names.len()] {
            [$($value as i32),+]
        }
    };
}
use record;

#[inline]
fn compare<const N: usize>(
    out: &mut Vec<Change>,
    part: Part,
    index: usize,
    old: [i32; N],
    new: [i32; N],
) {
    for number in (0..N).filter(|&n| old[n] != new[n]) {
        out.push(Change {
            field: Field::new(part, index as u16, number as u8),
            value: new[number],
        });
    }
}

fn compare_order<K: Key + PartialEq, T>(out: &mut Vec<Change>, part: Part, pool: &mut Pool<K, T>) {
    let entry = |order: &[K], place: usize| [order.get(place).map_or(0, |id| id.slot() as i32 + 1)];
    for place in 0..pool.order.len().max(pool.observed_order.len()) {
        compare(out, part, place, entry(&pool.observed_order, place), entry(&pool.order, place));
    }
    pool.observed_order.clone_from(&pool.order);
}

impl World {
    /// Appends every field that has changed since the last call, or since the blank world.
    pub fn collect_changes(&mut self, out: &mut Vec<Change>) {
        let game = state::game(self);
        compare(out, Part::Game, 0, std::mem::replace(&mut self.observed.game, game), game);
        if let Some(square) = self.observed.unreported_default.take() {
            compare(out, Part::DefaultTile, 0, [0; _], state::tile(&square));
        }
        macro_rules! drain {
            ($tracked:expr, $part:ident, $flatten:ident) => {
                $tracked.drain(|n, old, new| {
                    compare(out, Part::$part, n, state::$flatten(old), state::$flatten(new))
                })
            };
        }
        drain!(self.map.squares, Tile, tile);
        drain!(self.houses, House, house);
        drain!(self.structures.slots, Structure, structure);
        compare_order(out, Part::StructureOrder, &mut self.structures);
        drain!(self.units.slots, Unit, unit);
        compare_order(out, Part::UnitOrder, &mut self.units);
        drain!(self.map.explosions, Explosion, explosion);
        drain!(self.catalogue, Catalogue, listing);
        if std::mem::take(&mut self.observed.tables_wanted) {
            figures::list(self, out);
        }
        if let Some(now) = &self.extras {
            let before = self.observed.extras.replace(now.clone()).unwrap_or_default();
            extras::list_changes(&before, now, out);
        }
    }

    /// The next four bytes and the next two 15-bit numbers that would be drawn, packed.
    pub fn random_fingerprint(&self) -> [u32; 2] {
        let (mut bytes, mut ranges) = (self.bytes, self.ranges);
        let mut number = || u32::from(ranges.between(0, 32_767));
        [u32::from_be_bytes([(); 4].map(|()| bytes.byte())), number() * 65_536 + number()]
    }
}
