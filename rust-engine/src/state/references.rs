//! How one thing in the world names another: by its slot in a pool, or by a script's reference.

use super::tracked::Key;
use crate::basics::Tile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UnitId(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StructureId(pub u8);

impl UnitId {
    pub const COUNT: usize = 102;
}

impl StructureId {
    pub const COUNT: usize = 82;
    /// The three slots from here on are for the wall and slabs being built, shared by all houses.
    pub const RESERVED: u8 = 79;
}

impl Key for UnitId {
    fn slot(self) -> usize {
        self.0.into()
    }
}

impl Key for StructureId {
    fn slot(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TeamId(pub u8);

impl TeamId {
    pub const COUNT: usize = 16;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }
}

impl Key for TeamId {
    fn slot(self) -> usize {
        self.0.into()
    }
}

/// Something that can be aimed at, by slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ref {
    Unit(UnitId),
    Structure(StructureId),
    Tile(Tile),
    /// Any other word that a script passes as one: a slot past its pool, a plain number, or a
    /// tile with its two spare bits unset, which is unequal to the same tile with them set.
    Other(u16),
}

/// The top two bits of a reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RefSort {
    Number,
    Tile,
    Unit,
    Structure,
}

impl Ref {
    /// The game's number for it.
    pub fn code(self) -> u16 {
        match self {
            Self::Unit(id) => 0x4000 + u16::from(id.0),
            Self::Structure(id) => 0x8000 + u16::from(id.0),
            Self::Tile(tile) => 0xC081 + u16::from(tile.y()) * 256 + u16::from(tile.x()) * 2,
            Self::Other(code) => code,
        }
    }

    pub fn code_of(target: Option<Self>) -> u16 {
        target.map_or(0, Self::code)
    }

    pub fn from_code(code: u16) -> Option<Self> {
        let (other, slot) = (Self::Other(code), usize::from(code % 0x4000));
        Some(match other.sort() {
            _ if code == 0 => return None,
            RefSort::Unit if slot < UnitId::COUNT => Self::Unit(UnitId(slot as u8)),
            RefSort::Structure if slot < StructureId::COUNT => {
                Self::Structure(StructureId(slot as u8))
            }
            _ => {
                other.as_tile().map(Self::Tile).filter(|tile| tile.code() == code).unwrap_or(other)
            }
        })
    }

    pub fn sort(self) -> RefSort {
        [RefSort::Number, RefSort::Unit, RefSort::Structure, RefSort::Tile]
            [usize::from(self.code() >> 14)]
    }

    /// Whether it names a unit or a structure by a slot that does not exist.
    pub fn is_past_pool(self) -> bool {
        matches!(self, Self::Other(_)) && matches!(self.sort(), RefSort::Unit | RefSort::Structure)
    }

    /// A tile's index, or an object's slot.
    pub fn index(self) -> u16 {
        self.as_tile().map_or(self.code() % 0x4000, Tile::index)
    }

    pub fn as_tile(self) -> Option<Tile> {
        let code = self.code();
        (self.sort() == RefSort::Tile).then(|| Tile::new((code >> 1) as u8, (code >> 8) as u8))
    }
}
