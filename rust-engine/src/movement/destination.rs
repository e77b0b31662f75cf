//! Where a unit is sent, and which structures it may go into.

use crate::basics::UnitKind;
use crate::state::{Ref, StructureId, UnitId, World};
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
            let booked = structure.script.booking == self.refer_to(id);
            (admitted && booked, admitted && structure.link.is_none())
        } else {
            let storms =
                unit.kind.info().movement == Movement::Foot && structure.kind.info().can_be_stormed;
            let sent = unit.move_target == Some(Ref::Structure(into));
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
        if let Ref::Tile(tile) = target {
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
    }
}
