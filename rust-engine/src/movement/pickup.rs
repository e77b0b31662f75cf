//! An empty carrier takes aboard what it was sent to, and chooses where to take it.
//!
//! | Cargo | Goes to |
//! |---|---|
//! | A harvester on the map | The first available refinery, however far |
//! | Any other unit on the map | The nearest available repair facility |
//! | A unit in a structure | Where it last stood |
//! | A computer's harvester with no such place | Spice within 20 tiles, or else the grid's corner |
//!
//! A unit with no structure available is left where it is. A harvester that is lifted with no spice
//! within two tiles forgets where it stood, and so is not flown back.
//!
//! Nothing checks that the carrier has arrived. That is left to its script.

use super::presence::Presence;
use crate::basics::{Activity, Position, Refusal, StructureKind, Tile, UnitKind, nearest};
use crate::state::{Link, Ref, StructureId, UnitId, World};

/// Both in tiles.
const SPICE_NEAR_REFINERY: u16 = 20;
const SPICE_WORTH_RETURNING_TO: u16 = 2;

impl World {
    /// Says whether it took a unit *from a structure*. The game answers no for one that it lifts.
    pub(crate) fn pick_up(&mut self, carrier: UnitId) -> bool {
        if self.units[carrier].link.is_some() {
            return false;
        }
        match self.units[carrier].move_target {
            Some(Ref::Structure(structure)) => return self.collect_from(carrier, structure),
            Some(Ref::Unit(cargo)) => self.lift(carrier, cargo),
            Some(other) if other.is_past_pool() => self.refuse(Refusal::ReferencePastPool),
            _ => {}
        }
        false
    }

    fn collect_from(&mut self, carrier: UnitId, structure: StructureId) -> bool {
        let is_ready = self.structures[structure].activity == Activity::Ready;
        self.call_off(carrier);
        if !is_ready {
            return false;
        }
        let Some(cargo) = self.structures[structure].linked_unit() else {
            // The game takes its mark for "nothing inside" as a unit's slot.
            self.refuse(Refusal::ReferencePastPool);
            return false;
        };
        self.take_aboard(carrier, UnitId(self.units[cargo].stated_slot()));
        self.release_from(structure, cargo);
        self.units[carrier].move_target = self.place_to_return(carrier, cargo).map(Ref::Tile);
        self.update_presence(carrier, Presence::Changes);
        true
    }

    fn place_to_return(&self, carrier: UnitId, cargo: UnitId) -> Option<Tile> {
        let seeks_spice =
            self.units[cargo].kind == UnitKind::Harvester && self.allegiance(cargo) != self.player;
        let spice = || self.nearest_spice(self.units[carrier].position.tile(), SPICE_NEAR_REFINERY);
        self.units[cargo].last_stood().or_else(|| seeks_spice.then(|| spice().unwrap_or_default()))
    }

    fn lift(&mut self, carrier: UnitId, cargo: UnitId) {
        let goal = self.structure_to_serve(carrier, cargo);
        let Some(goal) = goal.filter(|_| self.units[cargo].flags.alive) else { return };
        self.deselect(cargo);
        self.take_aboard(carrier, cargo);
        self.update_presence(cargo, Presence::Leaves);
        self.hide_unit(cargo);
        self.book_and_go(carrier, goal);
        self.update_presence(carrier, Presence::Changes);
        self.forget_spent_field(cargo);
    }

    fn structure_to_serve(&self, carrier: UnitId, cargo: UnitId) -> Option<StructureId> {
        let available = |kind: StructureKind| self.available_structures(carrier, kind as u16);
        if self.units[cargo].kind == UnitKind::Harvester {
            return available(StructureKind::Refinery).next().map(|(id, _)| id);
        }
        let from = self.units[carrier].position;
        let facilities = available(StructureKind::RepairFacility);
        nearest(facilities.map(|(id, it)| (id, it.position.tiles_to(from))))
    }

    fn take_aboard(&mut self, carrier: UnitId, cargo: UnitId) {
        let carrier = &mut self.units[carrier];
        (carrier.link, carrier.flags.loaded) = (Some(Link::Unit(cargo)), true);
    }

    fn forget_spent_field(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if unit.kind == UnitKind::Harvester
            && self.nearest_spice(unit.position.tile(), SPICE_WORTH_RETURNING_TO).is_none()
        {
            self.units[id].trail = [Position::NONE; 2];
        }
    }
}
