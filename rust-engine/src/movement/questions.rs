//! What a unit's script can find out about its own unit and about others.
//!
//! - A *friend* is on the map and of the very house that the unit obeys. An ally is as foreign as
//!   an enemy, but one of the player's units that is dying is foreign to nobody.
//! - A unit never counts as *gone*, nor does a structure whose slot has ever been used.
//! - It looks for idle structures, and counts units, among its owner's, even while it is gassed.
//! - Asking for a unit's *home* chooses one if it has none. A harvester chooses anew each time.

use crate::basics::{Activity, Heading, Refusal, Tile, UnitKind};
use crate::state::{Ref, RefSort, Structure, StructureId, UnitId, World};

/// In sixteenths of a tile.
const RANDOM_TILE_REACH: u16 = 80;

/// How something stands to a unit.
#[derive(Clone, Copy)]
pub(crate) enum Relation {
    Absent,
    Friend,
    Foreign,
}

/// The answer to a script that looks for an idle structure.
#[derive(Clone, Copy)]
pub(crate) enum Idle {
    /// For a script that gave a structure.
    Confirmed,
    /// For a script that gave the number of a type.
    Found(StructureId),
    No,
}

impl World {
    /// A unit's health out of 256.
    pub(crate) fn unit_health(&mut self, id: UnitId) -> u16 {
        let unit = &self.units[id];
        self.per(i32::from(unit.hitpoints) * 256, self.figures(unit.kind).hitpoints) as u16
    }

    /// A harvester's spice. A carrier answers for its cargo.
    pub(crate) fn load_of(&self, id: UnitId) -> u8 {
        self.cargo_of(id).unwrap_or(&self.units[id]).load
    }

    pub(crate) fn ask_for_home(&mut self, id: UnitId) -> Option<Ref> {
        if self.units[id].origin.is_none() || self.units[id].kind == UnitKind::Harvester {
            self.find_home(id);
        }
        self.units[id].origin
    }

    pub(crate) fn distance_to(&self, id: UnitId, other: Ref) -> u16 {
        self.units[id].position.distance(self.position_of(other))
    }

    pub(crate) fn facing_of(&self, other: Ref) -> Option<Heading> {
        let Ref::Unit(id) = other else { return None };
        Some(self.units[id].hull.facing)
    }

    pub(crate) fn is_gone(&self, other: Ref) -> bool {
        match other {
            Ref::Unit(_) => false,
            Ref::Structure(id) => self.structures[id].stated_slot() != id.0,
            Ref::Tile(_) | Ref::Other(_) => true,
        }
    }

    pub(crate) fn is_foreign(&self, id: UnitId, other: Ref) -> bool {
        let house = match other {
            Ref::Unit(unit) => self.allegiance(unit),
            Ref::Structure(structure) => self.structures[structure].owner,
            Ref::Tile(_) | Ref::Other(_) => return false,
        };
        self.exists(other) && house != self.allegiance(id)
    }

    pub(crate) fn relation(&self, id: UnitId, other: Ref) -> Relation {
        match self.object(other).filter(|it| it.on_map()) {
            None => Relation::Absent,
            Some(_) if self.is_foreign(id, other) => Relation::Foreign,
            Some(_) => Relation::Friend,
        }
    }

    /// `kind` is the number of a type of unit.
    pub(crate) fn count_owners_units(&self, id: UnitId, kind: u16) -> u16 {
        self.units_typed(self.units[id].owner, kind).count() as u16
    }

    /// `wanted` is either a reference to a structure or the number of a type.
    pub(crate) fn find_idle(&mut self, id: UnitId, wanted: u16) -> Idle {
        let owner = self.units[id].owner;
        let is_idle = |it: &Structure| it.owner == owner && it.activity == Activity::Idle;
        match (Ref::from_code(wanted), Ref::Other(wanted).sort()) {
            (Some(Ref::Structure(it)), _) if is_idle(&self.structures[it]) => Idle::Confirmed,
            (Some(Ref::Other(_)), RefSort::Structure) => {
                self.refuse(Refusal::ReferencePastPool);
                Idle::No
            }
            (_, RefSort::Number) => {
                let first = self.structures_typed(owner, wanted).find(|(_, it)| is_idle(it));
                first.map_or(Idle::No, |(it, _)| Idle::Found(it))
            }
            _ => Idle::No,
        }
    }

    pub(crate) fn spice_near(&self, id: UnitId, radius: u16) -> Option<Tile> {
        self.nearest_spice(self.units[id].position.tile(), radius)
    }

    /// A tile within five of the unit. It must be given a tile, but makes no use of it.
    pub(crate) fn random_tile_near(&mut self, id: UnitId, given: Ref) -> Option<Tile> {
        given.as_tile()?;
        Some(self.bytes.scatter(self.units[id].position, RANDOM_TILE_REACH).tile())
    }
}
