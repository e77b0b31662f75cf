//! A house with a refinery and no harvester is sent one, by carryall from an edge of the map.

use crate::basics::{House, StructureKind, UnitKind};
use crate::state::{Message, Ref, StructureId, UnitId, World};

impl World {
    pub(crate) fn ensure_harvester(&mut self, house: House) {
        let is_harvester = |held: Option<UnitId>| {
            held.is_some_and(|id| self.units[id].kind == UnitKind::Harvester)
        };
        // Original mode means to pass over yards, but names the heavy factory: it then misses a
        // harvester being built, and reads a yard's unfinished structure as a unit.
        let passed_over =
            if self.enhanced() { StructureKind::Yard } else { StructureKind::HeavyFactory };
        let has_one = self.units_of(house, UnitKind::Harvester).next().is_some()
            || self
                .units_of(house, UnitKind::Carryall)
                .any(|carryall| is_harvester(carryall.linked_unit()))
            || self
                .structures_of(house)
                .any(|(_, s)| s.kind != passed_over && is_harvester(s.linked_unit()));
        if !has_one
            && let Some(refinery) = self.first_structure(house, StructureKind::Refinery)
            && self.send_harvester(house, Some(refinery))
        {
            self.tell(house, Message::HarvesterOnItsWay);
        }
    }

    /// With no slot for the carryall or the harvester, the house is owed one.
    pub(crate) fn send_harvester(&mut self, house: House, refinery: Option<StructureId>) -> bool {
        let Some(carryall) = self.load_carryall(house) else {
            self.houses[house].harvesters_due = self.houses[house].harvesters_due.max(1);
            return false;
        };
        if let Some(refinery) = refinery {
            self.set_destination(carryall, Ref::Structure(refinery));
        }
        true
    }

    fn load_carryall(&mut self, house: House) -> Option<UnitId> {
        let carryall = self.fly_in(UnitKind::Carryall, house)?;
        let Some(harvester) = self.create_cargo(UnitKind::Harvester, house) else {
            self.remove_unit(carryall);
            return None;
        };
        self.units[harvester].load = 1;
        self.load_aboard(harvester, carryall);
        Some(carryall)
    }
}
