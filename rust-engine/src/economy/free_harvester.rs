//! A house with a refinery and no harvester is sent one, by carryall from an edge of the map.
//!
//! This is checked each house tick. A harvester in a carryall or a structure counts, but original
//! mode misses one that is being built. Each refinery that the player places also comes with one.
//! If there is no slot for it, the house is owed it.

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
            && self.send_harvester(house, Some(refinery)).is_some()
        {
            self.tell(house, Message::HarvesterOnItsWay);
        }
    }

    /// A refinery that the player places comes with one. If that can't be sent, the house is owed two.
    pub(crate) fn supply_refinery(&mut self, refinery: StructureId) {
        match self.leniently(|world| world.send_harvester(world.player, Some(refinery))) {
            Some(harvester) => self.units[harvester].origin = Some(Ref::Structure(refinery)),
            None => {
                let house = &mut self.houses[self.player];
                house.harvesters_due = house.harvesters_due.wrapping_add(1);
            }
        }
    }

    /// With no slot for the carryall or the harvester, the house is owed one.
    pub(crate) fn send_harvester(
        &mut self,
        house: House,
        refinery: Option<StructureId>,
    ) -> Option<UnitId> {
        let Some(carryall) = self.load_carryall(house) else {
            self.houses[house].harvesters_due = self.houses[house].harvesters_due.max(1);
            return None;
        };
        if let Some(refinery) = refinery {
            self.set_destination(carryall, Ref::Structure(refinery));
        }
        self.units[carryall].linked_unit()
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
