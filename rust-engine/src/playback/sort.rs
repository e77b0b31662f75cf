//! The units are drawn from north to south, and the game sorts the very list that its loops follow.

use crate::state::{Numbering, UnitId, World};
use crate::tables::Movement;

impl World {
    /// One pass of a bubble sort, and a fresh count of the units that the player has seen.
    pub(crate) fn sort_units(&mut self) {
        self.numbering = self.numbering.max(Numbering::BySlot);
        for place in 1..self.units.order.len() {
            if self.depth(self.units.order[place - 1]) > self.depth(self.units.order[place]) {
                self.units.order.swap(place - 1, place);
            }
        }
        let mut counts = [0; 2];
        for (_, unit) in self
            .walked_units()
            .filter(|(_, unit)| !unit.flags.off_map && unit.seen_by.contains(self.player))
        {
            counts[usize::from(self.allied(unit.owner, self.player))] += 1;
        }
        let house = &mut self.houses[self.player];
        [house.enemies_seen, house.allies_seen] = counts;
    }

    /// Men count as a tile further north, so that vehicles are drawn over them.
    fn depth(&self, id: UnitId) -> i16 {
        let unit = &self.units[id];
        let lift = if unit.kind.info().movement == Movement::Foot { 256 } else { 0 };
        unit.position.y.wrapping_sub(lift) as i16
    }
}
