//! Finding units and structures: by the number that a case gives them, or by walking a pool.

use super::objects::{Object, Structure, Unit};
use super::pool::Walk;
use super::references::{StructureId, TeamId, UnitId};
use super::world::{Numbering, World};
use crate::basics::{House, StructureKind, UnitKind};

const ANY_TYPE: u16 = u16::MAX;

impl World {
    pub(crate) fn find_structure(&self, number: u8) -> Option<StructureId> {
        let id = StructureId(number);
        (number < StructureId::RESERVED && self.structures[id].on_map()).then_some(id)
    }

    pub(crate) fn find_unit(&self, number: u8) -> Option<UnitId> {
        let id = match usize::from(number).checked_sub(self.listed_units.len()) {
            _ if self.numbering == Numbering::Slot => {
                Some(UnitId(number)).filter(|_| usize::from(number) < UnitId::COUNT)?
            }
            None => self.listed_units[usize::from(number)],
            Some(place) => {
                let mut later = self.units.order.clone();
                later.retain(|id| !self.listed_units.contains(id));
                if self.numbering == Numbering::BySlot {
                    later.sort_unstable_by_key(|id| id.0);
                }
                *later.get(place)?
            }
        };
        self.units[id].on_map().then_some(id)
    }

    pub(crate) fn find_team(&self, number: u8) -> Option<TeamId> {
        TeamId::all().nth(number.into()).filter(|&id| self.teams[id].slot.is_some())
    }

    /// A walk passes over what is off the map, unless the world is lenient.
    fn walks_to(&self, object: &Object) -> bool {
        self.lenient || !object.flags.off_map
    }

    pub(crate) fn next_unit(&self, walk: &mut Walk) -> Option<UnitId> {
        self.units.next(walk, |unit| self.walks_to(unit))
    }

    /// The listed structures, then each reserved slot that has ever been used, even if it is free now.
    fn structure_at(&self, place: usize) -> Option<StructureId> {
        let order = &self.structures.order;
        let reserved =
            || (StructureId::RESERVED..StructureId::COUNT as u8).nth(place - order.len());
        order.get(place).copied().or_else(|| reserved().map(StructureId))
    }

    /// The listed structures, on the map or off it, then the last wall and slabs that were laid.
    pub(crate) fn stored_structures(&self) -> impl Iterator<Item = (StructureId, &Structure)> {
        let reserved = (StructureId::RESERVED..StructureId::COUNT as u8).map(StructureId);
        let all = self.structures.order.iter().copied().chain(reserved);
        all.map(|id| (id, &self.structures[id])).filter(|(_, it)| it.slot.is_some())
    }

    /// All that a search of the pool finds.
    pub(crate) fn pooled_structures(&self) -> impl Iterator<Item = (StructureId, &Structure)> {
        self.stored_structures().filter(|(_, it)| self.walks_to(it))
    }

    pub(crate) fn standing_structures(&self) -> impl Iterator<Item = (StructureId, &Structure)> {
        self.pooled_structures().filter(|(_, structure)| !structure.kind.becomes_ground())
    }

    pub(crate) fn walked_units(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units.order.iter().map(|&id| (id, &self.units[id])).filter(|(_, it)| self.walks_to(it))
    }

    pub(crate) fn units_obeying(&self, house: House) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.walked_units().filter(move |&(id, _)| self.allegiance(id) == house)
    }

    /// Visits units in the game's order, with its way of skipping one when another is freed.
    pub(crate) fn each_unit(&mut self, mut visit: impl FnMut(&mut Self, UnitId)) {
        let mut walk = Walk::default();
        while let Some(id) = self.next_unit(&mut walk) {
            visit(self, id);
        }
    }

    pub(crate) fn each_structure(&mut self, mut visit: impl FnMut(&mut Self, StructureId)) {
        for place in 0.. {
            let Some(id) = self.structure_at(place) else { return };
            if !self.structures[id].kind.becomes_ground() && self.walks_to(&self.structures[id]) {
                visit(self, id);
            }
        }
    }

    pub(crate) fn structures_of(
        &self,
        house: House,
    ) -> impl Iterator<Item = (StructureId, &Structure)> {
        self.standing_structures().filter(move |(_, structure)| structure.owner == house)
    }

    /// A house's structures of the type with this number, as a script asks for them.
    pub(crate) fn structures_typed(
        &self,
        house: House,
        kind: u16,
    ) -> impl Iterator<Item = (StructureId, &Structure)> {
        let fits =
            move |it: &Structure| it.owner == house && [ANY_TYPE, it.kind as u16].contains(&kind);
        self.pooled_structures().filter(move |(_, structure)| fits(structure))
    }

    pub(crate) fn units_typed(
        &self,
        house: House,
        kind: u16,
    ) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units_obeying(house)
            .filter(move |(_, unit)| [ANY_TYPE, unit.kind as u16].contains(&kind))
    }

    pub(crate) fn first_structure(&self, house: House, kind: StructureKind) -> Option<StructureId> {
        self.structures_of(house).find(|(_, structure)| structure.kind == kind).map(|(id, _)| id)
    }

    pub(crate) fn units_of(&self, house: House, kind: UnitKind) -> impl Iterator<Item = &Unit> {
        self.units_obeying(house).map(|(_, unit)| unit).filter(move |unit| unit.kind == kind)
    }
}
