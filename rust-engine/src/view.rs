//! Read-only views of what is in a world, for a program that shows a game or plays one.

use crate::action::Target;
use crate::base::placement::Site;
use crate::basics::{
    House, Item, MapSize, Order, Position, StructureKind, Terrain, Tile, UnitKind,
};
use crate::state::{Accounts, Credits, Ending, Marks, Numbering, Ref, StructureId, UnitId, World};
pub use crate::state::{Act, Deed, Party};

/// A unit on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitView {
    /// What actions call it.
    pub number: u8,
    /// Its type.
    pub kind: UnitKind,
    /// Whose it is.
    pub owner: House,
    /// Its owner, unless gas has turned it.
    pub obeys: House,
    /// Its middle.
    pub position: Position,
    /// In 256ths of a turn clockwise from north.
    pub facing: u8,
    /// A projectile's are its damage.
    pub hitpoints: u16,
    /// What it is doing.
    pub order: Order,
    /// The unit or structure that it aims at.
    pub target: Option<Target>,
    /// A harvester's spice.
    pub load: u8,
    /// Whether the player has seen it.
    pub is_seen: bool,
}

/// A structure on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructureView {
    /// What actions call it.
    pub number: u8,
    /// Its type.
    pub kind: StructureKind,
    /// Whose it is.
    pub owner: House,
    /// Its top left tile.
    pub at: Tile,
    /// What it has left.
    pub hitpoints: u16,
    /// What it has when whole.
    pub full_hitpoints: u16,
    /// What it is making, has finished, or has taken in.
    pub holds: Option<Item>,
    /// What is left of its work, or of a palace's wait. 0 when it is done.
    pub countdown: u16,
    /// Whether its work is on hold.
    pub on_hold: bool,
    /// Whether it is being repaired.
    pub repairing: bool,
    /// Whether it is being upgraded.
    pub upgrading: bool,
    /// Whether an upgrade is open to it.
    pub can_upgrade: bool,
}

/// A house's money, power and forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HouseView {
    /// Its money.
    pub credits: Credits,
    /// The money that it has room for.
    pub storage: Credits,
    /// The power that it makes.
    pub power_made: u16,
    /// The power that it needs.
    pub power_used: u16,
    /// Its units, those being built included.
    pub units: u16,
    /// How many it may have.
    pub unit_cap: u16,
    /// The credits that meet a scenario's quota.
    pub quota: Credits,
}

/// One tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileView {
    /// What it counts as.
    pub terrain: Terrain,
    /// Whether the player's fog has lifted from it.
    pub is_unveiled: bool,
    /// The number of the unit that stands on it, or has claimed it for its next step.
    pub unit: Option<u8>,
    /// The number of the structure that covers it.
    pub structure: Option<u8>,
}

impl World {
    /// The game's clock, in ticks.
    pub fn clock(&self) -> u32 {
        self.clock
    }

    /// The human's house.
    pub fn player(&self) -> House {
        self.player
    }

    /// How much of the grid is in play.
    pub fn map_size(&self) -> MapSize {
        self.map_size
    }

    /// How the mission ended, once the main loop has ended it.
    pub fn ending(&self) -> Option<Ending> {
        self.interface.as_ref()?.ending
    }

    /// Whether two houses are on the same side.
    pub fn are_allied(&self, one: House, other: House) -> bool {
        self.allied(one, other)
    }

    /// The units on the map, projectiles included, in the game's order.
    pub fn units(&self) -> impl Iterator<Item = UnitView> {
        self.walked_units().map(|(id, it)| UnitView {
            number: self.number_of(id),
            kind: it.kind,
            owner: it.owner,
            obeys: self.allegiance(id),
            position: it.position,
            facing: it.hull.facing.0,
            hitpoints: it.hitpoints,
            order: it.order,
            target: match it.target {
                Some(Ref::Unit(other)) => Some(Target::Unit(self.number_of(other))),
                Some(Ref::Structure(other)) => Some(Target::Structure(other.0)),
                _ => None,
            },
            load: it.load,
            is_seen: it.seen_by.contains(self.player),
        })
    }

    /// The structures on the map, in the game's order.
    pub fn structures(&self) -> impl Iterator<Item = StructureView> {
        self.standing_structures().map(|(id, it)| StructureView {
            number: id.0,
            kind: it.kind,
            owner: it.owner,
            at: it.position.tile(),
            hitpoints: it.hitpoints,
            full_hitpoints: self.full_hitpoints(id),
            holds: match it.kind {
                StructureKind::Yard => it.link.and(Item::made_by(it.kind, it.product)),
                _ => it.linked_unit().map(|unit| self.units[unit].kind.into()),
            },
            countdown: it.countdown,
            on_hold: it.flags.on_hold,
            repairing: it.flags.repairing,
            upgrading: it.flags.upgrading,
            can_upgrade: it.upgrade_left != 0,
        })
    }

    /// None if the house takes no part.
    pub fn house(&self, house: House) -> Option<HouseView> {
        let it = &self.houses[house];
        it.present.then_some(HouseView {
            credits: it.credits,
            storage: it.storage,
            power_made: it.power_made,
            power_used: it.power_used,
            units: it.units,
            unit_cap: it.unit_cap,
            quota: Credits(it.quota),
        })
    }

    /// What a house has earned, built and lost.
    pub fn accounts(&self, house: House) -> Accounts {
        self.tally.accounts[house as usize]
    }

    /// What is on a tile.
    pub fn tile(&self, tile: Tile) -> TileView {
        let square = &self.map[tile];
        TileView {
            terrain: self.terrain(tile),
            is_unveiled: square.marks.contains(Marks::UNVEILED),
            unit: square.unit().map(|id| self.number_of(id)),
            structure: square.structure().map(|id| id.0),
        }
    }

    /// Whether the player may put a structure with its top left tile here.
    pub fn site(&self, kind: StructureKind, at: Tile) -> Site {
        self.check_site(kind, at)
    }

    /// What the menu of the structure with this number would let be ordered now.
    pub fn menu(&self, structure: u8) -> Vec<Item> {
        self.find_structure(structure).into_iter().flat_map(|id| self.orderable(id)).collect()
    }

    /// What a type costs, by the figures in force.
    pub fn cost(&self, item: impl Into<Item>) -> Credits {
        Credits(self.figures(item).cost)
    }

    /// Whether the slots that all houses share have one free for this type.
    pub fn has_slot_for(&self, item: impl Into<Item>) -> bool {
        match item.into() {
            Item::Structure(kind) => {
                kind.becomes_ground() || self.structures.order.len() < StructureId::RESERVED.into()
            }
            Item::Unit(kind) => {
                let (first, last) = kind.info().slots;
                (first..=last).any(|slot| !self.units[UnitId(slot)].flags.used)
            }
        }
    }

    /// The units that are in the game and off the map, with their slots: being built, docked, carried or due.
    pub fn hidden_units(&self) -> impl Iterator<Item = (u8, UnitKind, House)> {
        let all = self.units.order.iter().map(|&id| (id, &self.units[id]));
        all.filter(|(_, it)| it.flags.off_map).map(|(id, it)| (id.0, it.kind, it.owner))
    }

    fn number_of(&self, id: UnitId) -> u8 {
        let later = self.units.order.iter().filter(|other| !self.listed_units.contains(other));
        (match (self.numbering, self.listed_units.iter().position(|&listed| listed == id)) {
            (Numbering::Slot, _) => id.0.into(),
            (_, Some(place)) => place,
            (Numbering::BySlot, None) => {
                self.listed_units.len() + later.filter(|other| other.0 < id.0).count()
            }
            (Numbering::InOrder, None) => {
                self.listed_units.len() + later.take_while(|&&other| other != id).count()
            }
        }) as u8
    }
}
