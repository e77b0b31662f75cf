//! Units and structures.

use std::ops::{Deref, DerefMut};

use super::tracked::Key;
use crate::basics::{
    Activity, Heading, House, HouseSet, Order, Position, StructureKind, Tile, UnitKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnitId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Something that can be aimed at, by slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ref {
    Unit(UnitId),
    Structure(StructureId),
    Tile(Tile),
}

impl Ref {
    /// The game's number for it, whose top two bits give the sort.
    pub fn code(self) -> u16 {
        match self {
            Self::Unit(id) => 0x4000 + u16::from(id.0),
            Self::Structure(id) => 0x8000 + u16::from(id.0),
            Self::Tile(tile) => 0xC081 + u16::from(tile.y()) * 256 + u16::from(tile.x()) * 2,
        }
    }

    pub fn from_code(code: u16) -> Option<Self> {
        let slot = u8::try_from(code % 0x4000).ok();
        match code >> 14 {
            0 => None,
            1 => slot.map(UnitId).map(Self::Unit),
            2 => slot.map(StructureId).map(Self::Structure),
            _ => Some(Self::Tile(Tile::new((code >> 1) as u8, (code >> 8) as u8))),
        }
    }
}

/// What is inside an object, or next in its queue: a structure for a yard, and otherwise a unit.
///
/// The game keeps only the slot's number, and in places reads it as a slot of the wrong pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Unit(UnitId),
    Structure(StructureId),
}

impl Link {
    pub fn slot(self) -> u8 {
        let (Self::Unit(UnitId(slot)) | Self::Structure(StructureId(slot))) = self;
        slot
    }

    pub fn as_unit(self) -> UnitId {
        UnitId(self.slot())
    }

    pub fn as_structure(self) -> StructureId {
        StructureId(self.slot())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    pub used: bool,
    /// Cleared when a structure, or one of the player's units, starts to die.
    pub alive: bool,
    pub off_map: bool,
    pub is_unit: bool,
    pub smoking: bool,
    pub second_shot_due: bool,
    pub flicker: bool,
    pub big: bool,
    pub loaded: bool,
    pub from_scenario: bool,
    pub decays: bool,
    pub redraw: bool,
    pub repairing: bool,
    pub on_hold: bool,
    pub upgrading: bool,
}

/// What a script would read and write.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Script {
    pub loaded: bool,
    pub delay: u16,
    /// A unit's order. For a structure, 1 means that it is collapsing.
    pub task: u16,
    pub eaten: bool,
    /// What a turret aims at.
    pub aim: Option<Ref>,
    pub player: House,
    /// The other end of a booking, such as a carryall's with a refinery.
    pub booking: Option<Ref>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Object {
    /// Its own slot, once that has been used.
    pub slot: Option<u8>,
    pub link: Option<Link>,
    pub flags: Flags,
    pub owner: House,
    pub seen_by: HouseSet,
    /// A unit's centre, a structure's top left corner.
    pub position: Position,
    pub hitpoints: u16,
    pub script: Script,
}

impl Object {
    pub fn new(slot: u8, owner: House) -> Self {
        let flags = Flags { used: true, alive: true, ..Flags::default() };
        Self { slot: Some(slot), owner, flags, ..Self::default() }
    }

    pub fn vacate(&mut self) {
        self.flags = Flags::default();
        self.script.loaded = false;
    }

    pub fn on_map(&self) -> bool {
        self.flags.used && !self.flags.off_map
    }

    /// A slot that has never been used is all zeros, and so links to the unit in slot 0.
    pub fn linked_unit(&self) -> Option<UnitId> {
        self.link.map(Link::as_unit).or(self.slot.is_none().then_some(UnitId(0)))
    }
}

/// A hull or turret, and where it is turning to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    pub facing: Heading,
    pub goal: Heading,
    pub rate: i8,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unit {
    pub object: Object,
    pub kind: UnitKind,
    pub destination: Position,
    pub origin: Option<Ref>,
    pub order: Order,
    pub next_order: Option<Order>,
    pub reload: u16,
    pub distance_left: u16,
    pub target: Option<Ref>,
    pub move_target: Option<Ref>,
    /// A harvester's spice, or how many more units a sandworm eats.
    pub load: u8,
    /// How long it stays turned by gas, and to whom.
    pub deviation: u8,
    pub deviated_to: House,
    /// Where it last stood, and before that.
    pub trail: [Position; 2],
    pub hull: Turn,
    pub turret: Turn,
    /// It moves `stride` sixteenths of a tile whenever adding `pace` to `progress` carries.
    pub stride: u8,
    pub pace: u8,
    pub progress: u8,
    pub throttle: u8,
    pub frame: i8,
    pub frame_timer: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Structure {
    pub object: Object,
    pub kind: StructureKind,
    pub builder: House,
    pub picture_offset: u16,
    /// The number of what it makes; see [`crate::Item::made_by`].
    pub product: u16,
    pub upgrade_level: u8,
    pub upgrade_left: u8,
    pub countdown: u16,
    /// 1/256ths of a credit not yet paid.
    pub owed: u16,
    pub activity: Activity,
    /// The health that its power supply can sustain.
    pub powered_hitpoints: u16,
}

macro_rules! is_an_object {
    ($($kind:ty),+) => {$(
        impl Deref for $kind {
            type Target = Object;

            fn deref(&self) -> &Object {
                &self.object
            }
        }

        impl DerefMut for $kind {
            fn deref_mut(&mut self) -> &mut Object {
                &mut self.object
            }
        }
    )+};
}
is_an_object!(Unit, Structure);
