//! What the game does between loading a scenario or a save and its first tick.

use crate::basics::{Activity, House, Position, StructureKind, Tile};
use crate::movement::Presence;
use crate::state::{Marks, StructureId, UnitId, World};

/// Ticks before the first upkeep.
const FIRST_UPKEEP_DELAY: u32 = 70;

impl World {
    pub(crate) fn prepare_scenario(&mut self) {
        self.recount();
        for tile in Tile::all() {
            self.drop_marks_of_nothing(tile);
            if self.map[tile].marks.contains(Marks::UNVEILED) {
                self.unveil(tile);
            }
        }
        self.each_unit(Self::prepare_unit);
        self.each_structure(Self::prepare_structure);
        for &house in House::ALL {
            if self.houses[house].present {
                self.count_structures(house);
                self.balance_power(house);
            }
        }
        let cursor = self.file_state().settings.cursor;
        self.select_tile(cursor);
        let selection = self.selection();
        let selected = self.structure_on(selection).map(|id| self.structures[id].kind);
        if let Some(kind) = self.kind_in_hand().or(selected) {
            self.resize_outline(kind.info().layout.size());
        }
        self.load_voices();
        self.timers.upkeep.0 =
            self.timers.upkeep.0.max(self.clock.wrapping_add(FIRST_UPKEEP_DELAY));
    }

    fn drop_marks_of_nothing(&mut self, tile: Tile) {
        if self.map[tile].unit().is_some_and(|id| !self.units[id].flags.used) {
            self.map[tile].marks.remove(Marks::UNIT);
        }
        if self.map[tile].structure().is_some_and(|id| !self.structures[id].flags.used) {
            self.map[tile].marks.remove(Marks::STRUCTURE);
        }
    }

    /// Puts the pools in slot order. A house that takes no part has its units counted on top of its old count.
    pub(crate) fn recount(&mut self) {
        self.structures.order.retain(|id| id.0 < StructureId::RESERVED);
        self.structures.order.sort_unstable_by_key(|id| id.0);
        self.units.order.sort_unstable_by_key(|id| id.0);
        for &house in House::ALL {
            let count =
                self.units.order.iter().filter(|&&id| self.units[id].owner == house).count();
            let state = &mut self.houses[house];
            state.units = if state.present { 0 } else { state.units }.wrapping_add(count as u16);
        }
    }

    /// Until now a unit held no tile, so a structure may have been put on top of it.
    fn prepare_unit(&mut self, id: UnitId) {
        if !self.units[id].flags.off_map {
            self.lift_fog_around_unit(id);
            self.update_presence(id, Presence::Arrives);
        }
    }

    fn prepare_structure(&mut self, id: StructureId) {
        let structure = self.structures[id];
        if structure.flags.off_map {
            return;
        }
        self.lift_fog_around_structure(id);
        match structure.linked_unit().filter(|_| structure.kind == StructureKind::Starport) {
            Some(unit) if self.units[unit].flags.used && self.units[unit].flags.off_map => {
                self.set_activity(id, Activity::Ready)
            }
            Some(_) => (self.structures[id].link, self.structures[id].countdown) = (None, 0),
            None => {}
        }
        self.restart_structure_script(id);
        // With no palace, a house's first structure stands in for one.
        let house = &mut self.houses[structure.owner];
        if structure.kind == StructureKind::Palace || house.palace == Position::NONE {
            house.palace = structure.position;
        }
    }
}
