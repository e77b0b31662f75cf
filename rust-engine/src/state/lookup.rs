//! Finding units and structures: by the number that a case gives them, or by walking a pool.

use super::objects::{Object, Structure, StructureId, Unit, UnitId};
use super::pool::Walk;
use super::world::World;
use crate::basics::{House, StructureKind, UnitKind};

impl World {
    pub(crate) fn find_structure(&self, number: u8) -> Option<StructureId> {
        let id = StructureId(number);
        (number < StructureId::RESERVED && self.structures[id].on_map()).then_some(id)
    }

    pub(crate) fn find_unit(&self, number: u8) -> Option<UnitId> {
        let later = self.units.order.iter().filter(|id| !self.listed_units.contains(id));
        let id = *self.listed_units.iter().chain(later).nth(number.into())?;
        self.units[id].on_map().then_some(id)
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

    /// All that a search of the pool finds. That includes the last wall and slabs that were laid.
    pub(crate) fn pooled_structures(&self) -> impl Iterator<Item = (StructureId, &Structure)> {
        let reserved = (StructureId::RESERVED..StructureId::COUNT as u8).map(StructureId);
        let all = self.structures.order.iter().copied().chain(reserved);
        all.map(|id| (id, &self.structures[id]))
            .filter(|(_, it)| it.slot.is_some() && self.walks_to(it))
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

    pub(crate) fn first_structure(&self, house: House, kind: StructureKind) -> Option<StructureId> {
        self.structures_of(house).find(|(_, structure)| structure.kind == kind).map(|(id, _)| id)
    }

    pub(crate) fn units_of(&self, house: House, kind: UnitKind) -> impl Iterator<Item = &Unit> {
        self.units_obeying(house).map(|(_, unit)| unit).filter(move |unit| unit.kind == kind)
    }
}
