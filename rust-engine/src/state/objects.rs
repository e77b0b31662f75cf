//! Units and structures.

use std::ops::{Deref, DerefMut};

use super::references::{Ref, StructureId, TeamId, UnitId};
use super::script::Script;
use crate::basics::{
    Activity, Direction, Heading, House, HouseSet, Order, Position, StructureKind, Tile, UnitKind,
};

/// A structure's [`Activity`], or any other number that its script has set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ActivityNumber(pub i16);

impl ActivityNumber {
    /// With this a script asks for the activity that suits what the structure holds.
    pub const DETECT: i16 = -2;
}

impl From<Activity> for ActivityNumber {
    fn from(activity: Activity) -> Self {
        Self(activity.code() as i16)
    }
}

impl PartialEq<Activity> for ActivityNumber {
    fn eq(&self, activity: &Activity) -> bool {
        i32::from(self.0) == activity.code()
    }
}

/// The next steps of a drive. It ends at the first gap, and what lies after that is left over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route(pub [Option<Direction>; 14]);

/// As bytes all the steps are compared at once, and each changed unit's route is compared every frame.
impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        let byte = |step: Option<Direction>| step.map_or(8, |direction| direction as u8);
        self.0.map(byte) == other.0.map(byte)
    }
}

impl Default for Route {
    /// All zeros, as in a slot that has never been used.
    fn default() -> Self {
        Self([Some(Direction::North); 14])
    }
}

impl Route {
    pub fn next_step(&self) -> Option<Direction> {
        self.0[0]
    }

    pub fn end_after(&mut self, steps: usize) {
        if let Some(step) = self.0.get_mut(steps) {
            *step = None;
        }
    }

    pub fn clear(&mut self) {
        self.end_after(0);
    }

    /// Takes as many steps as fit.
    pub fn replace(&mut self, steps: &[Direction]) {
        self.0.iter_mut().zip(steps).for_each(|(place, &step)| *place = Some(step));
        self.end_after(steps.len());
    }

    pub fn advance(&mut self) {
        self.clear();
        self.0.rotate_left(1);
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    pub wobbling: bool,
    pub highlighted: bool,
    pub loaded: bool,
    pub from_scenario: bool,
    pub decays: bool,
    pub redraw: bool,
    pub repairing: bool,
    pub on_hold: bool,
    pub upgrading: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    /// A slot that has never been used is all zeros, and so links to the unit in slot 0.
    fn unused() -> Self {
        Self { link: Some(Link::Unit(UnitId(0))), ..Self::default() }
    }

    /// The slot that the game reads from it. One that has never been used takes itself for slot 0.
    pub fn stated_slot(&self) -> u8 {
        self.slot.unwrap_or(0)
    }

    pub fn vacate(&mut self) {
        self.flags = Flags::default();
        self.script.unload();
    }

    pub fn on_map(&self) -> bool {
        self.flags.used && !self.flags.off_map
    }

    pub fn linked_unit(&self) -> Option<UnitId> {
        self.link.map(Link::as_unit)
    }
}

/// A hull or turret, and where it is turning to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Turn {
    pub facing: Heading,
    pub goal: Heading,
    pub rate: i8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    /// Which of eight ways its picture is jolted.
    pub wobble: u8,
    /// Movement ticks for which it goes on blinking.
    pub blink: u8,
    pub team: Option<TeamId>,
    pub route: Route,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    pub activity: ActivityNumber,
    /// The health that its power supply can sustain.
    pub powered_hitpoints: u16,
}

impl Unit {
    pub fn unused() -> Self {
        Self { object: Object::unused(), next_order: Some(Order::Attack), ..Self::default() }
    }

    pub fn link_to(&self, slot: u8) -> Link {
        Link::Unit(UnitId(slot))
    }

    pub fn last_stood(&self) -> Option<Tile> {
        (self.trail[0] != Position::NONE).then(|| self.trail[0].tile())
    }

    pub fn is_between_tiles(&self) -> bool {
        self.destination != Position::NONE
    }
}

impl Structure {
    pub fn link_to(&self, slot: u8) -> Link {
        let is_yard = self.kind == StructureKind::Yard;
        if is_yard { Link::Structure(StructureId(slot)) } else { Link::Unit(UnitId(slot)) }
    }

    /// Idle, and expecting nothing.
    pub fn is_available(&self) -> bool {
        self.activity == Activity::Idle && self.script.booking().is_none()
    }

    pub fn unused() -> Self {
        Self { object: Object::unused(), ..Self::default() }
    }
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
