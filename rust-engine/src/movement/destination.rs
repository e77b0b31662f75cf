//! Where a unit is sent, and which structures it may go into.
//!
//! A unit that is sent to a tile goes to whatever stands there. It enters its own side's structure
//! only if that admits its type and has booked it. It enters an enemy's only if it was sent there,
//! and is a saboteur, or is on foot and the structure can be stormed.
//!
//! A harvester's home is the nearest refinery, busy ones first. An aircraft slows as it nears its
//! goal, and creeps the last half tile.

use super::presence::Presence;
use crate::basics::{Activity, Order, StructureKind, UnitKind, nearest};
use crate::state::{Ref, Structure, StructureId, UnitId, World};
use crate::tables::Movement;

/// Whether a unit may move into a structure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    Barred,
    /// It would be let in, but is not expected, and so drives round.
    Possible,
    /// It has booked its own side's structure, or is sent against an enemy's.
    Intended,
}

impl World {
    pub(crate) fn entry(&self, id: UnitId, into: StructureId) -> Entry {
        let (unit, structure) = (&self.units[id], &self.structures[into]);
        let (intended, possible) = if self.allegiance(id) == structure.owner {
            let admitted = structure.kind.info().admits.contains(unit.kind);
            let booked = structure.script.booking() == self.refer_to(id);
            (admitted && booked, admitted && structure.link.is_none())
        } else {
            let storms =
                unit.kind.info().movement == Movement::Foot && structure.kind.info().can_be_stormed;
            let itself = Ref::Structure(StructureId(structure.stated_slot()));
            let sent = unit.move_target == Some(itself);
            (sent && (storms || unit.kind == UnitKind::Saboteur), storms)
        };
        match (intended, possible) {
            (true, _) => Entry::Intended,
            (_, true) => Entry::Possible,
            _ => Entry::Barred,
        }
    }

    /// Sends a unit to something, or to what stands on a tile. It books a structure of its own side.
    pub(crate) fn set_destination(&mut self, id: UnitId, target: Ref) {
        if !self.exists(target) || self.units[id].move_target == Some(target) {
            return;
        }
        let mut chosen = Some(target);
        if let Some(tile) = target.as_tile() {
            chosen = match self.map[tile].unit() {
                Some(other) if other == id => chosen,
                Some(other) => self.refer_to(other),
                None => self.map[tile].structure().map(Ref::Structure).or(chosen),
            };
        }
        if let Some(Ref::Structure(structure)) = chosen
            && self.structures[structure].owner == self.allegiance(id)
            && (self.entry(id, structure) == Entry::Possible || self.units[id].kind.flies())
        {
            self.book(id, Ref::Structure(structure));
        }
        self.units[id].move_target = chosen;
        self.units[id].route.clear();
    }

    /// A script's choice of destination. A harvester goes to the very tile, and to no booked structure.
    pub(crate) fn choose_destination(&mut self, id: UnitId, target: Option<Ref>) {
        let is_harvester = self.units[id].kind == UnitKind::Harvester;
        match target.filter(|&target| self.exists(target)) {
            None => self.units[id].move_target = None,
            Some(target @ Ref::Structure(structure)) if is_harvester => {
                if self.structures[structure].script.booking().is_none() {
                    self.set_destination(id, target);
                }
            }
            Some(target) if is_harvester => {
                self.units[id].move_target = Some(target);
                self.units[id].route.clear();
            }
            Some(target) => self.set_destination(id, target),
        }
    }

    /// Steers straight at something. A projectile keeps the destination that it has.
    pub(crate) fn head_for(&mut self, id: UnitId, target: Ref) {
        let (goal, unit) = (self.position_of(target), &mut self.units[id]);
        if !unit.is_between_tiles() || unit.kind.info().crewed {
            unit.destination = goal;
        }
        let heading = unit.position.heading_to(unit.destination);
        unit.turn_hull(heading);
    }

    /// One step of an aircraft's approach. It slows for a short distance or a wide turn, and creeps
    /// the last half tile. Returns the script ticks until the next step, or none once it is there.
    pub(crate) fn approach(&mut self, id: UnitId, target: Ref) -> Option<u16> {
        let (from, goal) = (self.units[id].position, self.position_of(target));
        let distance = from.distance(goal) as i16;
        if distance < 128 {
            let creep = |from: u16, to: u16| (to.wrapping_sub(from) as i16).clamp(-16, 16);
            self.set_speed(id, 0);
            self.units[id].position = from.shifted(creep(from.x, goal.x), creep(from.y, goal.y));
        } else {
            let heading = from.heading_to(goal);
            self.units[id].turn_hull(heading);
            let turn = (heading.0.wrapping_sub(self.units[id].hull.facing.0) as i8).unsigned_abs();
            let speed = (distance as u16 / 8).clamp(25, 255) * u16::from(255 - turn);
            self.set_speed(id, ((speed + 128) / 256) as u8);
        }
        self.update_presence(id, Presence::Changes);
        match distance {
            ..32 => None,
            32..128 => Some(2),
            _ => Some((distance as u16 / 1024).max(1)),
        }
    }

    /// The idle and unbooked structures of a type that belong to the house that a unit obeys.
    pub(super) fn available_structures(
        &self,
        id: UnitId,
        kind: u16,
    ) -> impl Iterator<Item = (StructureId, &Structure)> {
        self.structures_typed(self.allegiance(id), kind).filter(|(_, it)| it.is_available())
    }

    /// Those of them that are also empty.
    pub(crate) fn free_structures(
        &self,
        id: UnitId,
        kind: u16,
    ) -> impl Iterator<Item = (StructureId, &Structure)> {
        self.available_structures(id, kind).filter(|(_, it)| it.link.is_none())
    }

    /// Says whether there was a free one to go to.
    pub(crate) fn go_to_nearest(&mut self, id: UnitId, kind: u16) -> bool {
        let from = self.units[id].position;
        let free =
            self.free_structures(id, kind).map(|(other, it)| (other, it.position.tiles_to(from)));
        let Some(structure) = nearest(free) else { return false };
        self.give_order(id, Order::Move);
        self.set_destination(id, Ref::Structure(structure));
        true
    }

    /// A harvester's home is the nearest refinery, busy ones first. Any other unit's is where it stands.
    pub(crate) fn find_home(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let refinery = |only_busy: bool| {
            let all = self.structures_typed(self.allegiance(id), StructureKind::Refinery as u16);
            let fit = all.filter(|(_, it)| !only_busy || it.activity == Activity::Busy);
            nearest(
                fit.map(|(other, it)| (Ref::Structure(other), it.position.distance(unit.position))),
            )
        };
        self.units[id].origin = match unit.kind {
            UnitKind::Harvester => refinery(true).or_else(|| refinery(false)).or(unit.origin),
            _ => Some(Ref::Tile(unit.position.tile())),
        };
    }
}
