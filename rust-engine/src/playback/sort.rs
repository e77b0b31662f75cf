//! The units are drawn from north to south, and the game sorts the very list that its loops follow.

use crate::basics::House;
use crate::state::{Numbering, Unit, World};
use crate::tables::Movement;

impl World {
    /// One pass of a bubble sort, and a fresh count of the units that the player has seen.
    pub(crate) fn sort_units(&mut self) {
        self.numbering = self.numbering.max(Numbering::BySlot);
        let is_ally = std::array::from_fn::<_, 6, _>(|n| self.allied(House::ALL[n], self.player));
        let (mut deepest, mut seen, mut allies) = (i16::MIN, 0, 0);
        for place in 0..self.units.order.len() {
            let unit = &self.units[self.units.order[place]];
            let is_seen = !unit.flags.off_map & unit.seen_by.contains(self.player);
            seen += u16::from(is_seen);
            allies += u16::from(is_seen & is_ally[unit.owner as usize]);
            // The southernmost unit so far is carried along, and so stands just before this one.
            if deepest > unit.depth() {
                self.units.order.swap(place - 1, place);
            } else {
                deepest = unit.depth();
            }
        }
        let house = &mut self.houses[self.player];
        (house.enemies_seen, house.allies_seen) = (seen - allies, allies);
    }
}

impl Unit {
    /// Men count as a tile further north, so that vehicles are drawn over them.
    fn depth(&self) -> i16 {
        let lift = if self.kind.info().movement == Movement::Foot { 256 } else { 0 };
        self.position.y.wrapping_sub(lift) as i16
    }
}
