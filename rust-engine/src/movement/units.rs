//! A unit's life: creating it, hiding it, and removing it.
//!
//! All houses share 102 slots. Each type may use a range of them, and takes the first that is free.
//! A house at its unit cap gets no more, except aircraft and sandworms.
//!
//! A unit can't appear on terrain that it can't cross, on a structure, or on another unit. A
//! tracked vehicle may share a tile with an enemy foot soldier, and a sandworm or an aircraft with
//! anything.

use super::presence::Presence;
use crate::basics::{Activity, Heading, House, Order, Position, Refusal, Tile, UnitKind};
use crate::state::{Act, Link, Marks, Object, StructureId, Turn, Unit, UnitId, World};
use crate::tables::Movement;

impl World {
    /// Takes the first free slot of those that the kind may use. Aircraft and worms ignore the cap.
    pub(crate) fn allocate_unit(&mut self, kind: UnitKind, owner: House) -> Option<UnitId> {
        let (info, house) = (kind.info(), &self.houses[owner]);
        let capped = !self.lenient && !matches!(info.movement, Movement::Air | Movement::Slither);
        if capped && house.units >= house.unit_cap {
            return None;
        }
        let id =
            (info.slots.0..=info.slots.1).map(UnitId).find(|&id| !self.units[id].flags.used)?;
        self.houses[owner].units = house.units.wrapping_add(1);
        self.units.order.push(id);
        self.units[id] = Unit {
            object: Object::new(id.0, owner),
            kind,
            next_order: Some(Order::Attack),
            load: if kind == UnitKind::Sandworm { 3 } else { 0 },
            ..Unit::default()
        };
        self.units[id].flags.is_unit = true;
        self.units[id].route.clear();
        self.note(Act::Created, id);
        Some(id)
    }

    pub(crate) fn free_unit(&mut self, id: UnitId) {
        self.units[id].vacate();
        if !self.units.unlist(id) {
            self.refuse(Refusal::FreedTwice);
        }
        let house = &mut self.houses[self.units[id].owner];
        house.units = house.units.wrapping_sub(1);
    }

    pub(crate) fn create_unit(
        &mut self,
        kind: UnitKind,
        owner: House,
        position: Position,
        facing: Heading,
    ) -> Option<UnitId> {
        let id = self.allocate_unit(kind, owner)?;
        let hitpoints = self.figures(kind).hitpoints;
        let tracked = kind.info().movement == Movement::Tracked;
        let wears = tracked && self.bytes.byte() < owner.wear_chance();
        let unit = &mut self.units[id];
        (unit.hull, unit.turret) = (Turn::at_rest(facing), Turn::at_rest(facing));
        (unit.position, unit.hitpoints, unit.load) = (position, hitpoints, 0);
        (unit.order, unit.next_order) = (Order::Guard, None);
        unit.distance_left = i16::MAX as u16;
        unit.flags.decays = wears;
        unit.script.unload();
        if kind.flies() {
            self.set_speed(id, 255);
        }
        if position == Position::NOWHERE {
            self.units[id].flags.off_map = true;
            return Some(id);
        }
        self.units[id].trail = [position; 2];
        if self.is_blocked(id) {
            self.free_unit(id);
            return None;
        }
        self.update_presence(id, Presence::Arrives);
        self.give_usual_order(id, owner == self.player);
        Some(id)
    }

    /// Creates an aircraft on a random edge, heading for the middle of the map.
    pub(crate) fn fly_in(&mut self, kind: UnitKind, house: House) -> Option<UnitId> {
        let entry = self.edge_arrival_tile().centre();
        let inward = entry.heading_to(Tile::new(32, 32).corner());
        let id = self.leniently(|world| world.create_unit(kind, house, entry, inward))?;
        self.units[id].flags.from_scenario = true;
        Some(id)
    }

    /// Creates a unit off the map, whatever its house's cap.
    pub(crate) fn create_cargo(&mut self, kind: UnitKind, house: House) -> Option<UnitId> {
        self.leniently(|world| world.create_unit(kind, house, Position::NOWHERE, Heading::NORTH))
    }

    /// Whether a unit can't be where it is. A tracked vehicle may share a tile with an enemy
    /// foot soldier, and a sandworm with anything.
    pub(crate) fn is_blocked(&self, id: UnitId) -> bool {
        let unit = &self.units[id];
        let (square, movement) = (&self.map[unit.position.tile()], unit.kind.info().movement);
        if !unit.kind.can_stand_on(self.terrain(unit.position.tile())) {
            return true;
        }
        let crushable = |other: UnitId| {
            movement == Movement::Tracked
                && self.units[other].kind.info().movement == Movement::Foot
                && !self.allied(self.allegiance(other), self.allegiance(id))
        };
        !matches!(movement, Movement::Air | Movement::Slither)
            && (square.marks.contains(Marks::STRUCTURE)
                || square.unit().is_some_and(|other| other != id && !crushable(other)))
    }

    pub(crate) fn remove_unit(&mut self, id: UnitId) {
        self.note(Act::Removed, id);
        self.units[id].flags.alive = true;
        self.forget_unit(id);
        self.deselect(id);
        self.leave_map(id);
        self.lose_sight_of(id);
        self.free_unit(id);
    }

    /// Takes a unit off the map, to go inside something.
    pub(crate) fn hide_unit(&mut self, id: UnitId) {
        self.leave_map(id);
        self.units[id].script.unload();
        self.forget_unit(id);
        self.units[id].flags.off_map = true;
        self.lose_sight_of(id);
    }

    /// The unit is marked as big meanwhile, so that the tile that it was heading to is freed too.
    fn leave_map(&mut self, id: UnitId) {
        self.units[id].flags.big = true;
        self.update_presence(id, Presence::Leaves);
        self.units[id].flags.big = false;
    }

    /// Puts a unit at the head of a carrier's load.
    pub(crate) fn load_aboard(&mut self, id: UnitId, carrier: UnitId) {
        let cargo = Link::Unit(UnitId(self.units[id].stated_slot()));
        self.units[id].link = self.units[carrier].link.replace(cargo);
        self.units[carrier].flags.loaded = true;
    }

    /// Takes the unit at the head of a structure's queue out of it. An empty structure is idle.
    pub(crate) fn release_from(&mut self, structure: StructureId, id: UnitId) {
        self.structures[structure].link = self.units[id].link.take();
        if self.structures[structure].link.is_none() {
            self.set_activity(structure, Activity::Idle);
        }
    }

    /// Puts a unit at the head of a structure's queue.
    pub(crate) fn queue_inside(&mut self, id: UnitId, structure: StructureId) {
        self.units[id].link = self.structures[structure].link.replace(Link::Unit(id));
    }
}
