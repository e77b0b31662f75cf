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

    pub(crate) fn next_structure(&self, walk: &mut Walk) -> Option<StructureId> {
        self.structures.next(walk, |structure| self.walks_to(structure))
    }

    /// Visits units in the game's order, with its way of skipping one when another is freed.
    pub(crate) fn each_unit(&mut self, mut visit: impl FnMut(&mut Self, UnitId)) {
        let mut walk = Walk::default();
        while let Some(id) = self.next_unit(&mut walk) {
            visit(self, id);
        }
    }

    pub(crate) fn each_structure(&mut self, mut visit: impl FnMut(&mut Self, StructureId)) {
        let mut walk = Walk::default();
        while let Some(id) = self.next_structure(&mut walk) {
            visit(self, id);
        }
    }

    pub(crate) fn structures_of(
        &self,
        house: House,
    ) -> impl Iterator<Item = (StructureId, &Structure)> {
        let all = self.structures.order.iter().map(|&id| (id, &self.structures[id]));
        all.filter(move |(_, structure)| structure.owner == house && self.walks_to(structure))
    }

    pub(crate) fn first_structure(&self, house: House, kind: StructureKind) -> Option<StructureId> {
        self.structures_of(house).find(|(_, structure)| structure.kind == kind).map(|(id, _)| id)
    }

    pub(crate) fn units_of(&self, house: House, kind: UnitKind) -> impl Iterator<Item = &Unit> {
        let obeying = self.units.order.iter().filter(move |&&id| self.allegiance(id) == house);
        obeying
            .map(|&id| &self.units[id])
            .filter(move |unit| unit.kind == kind && self.walks_to(unit))
    }
}
