//! The units are drawn from north to south, and the game sorts the very list that its loops follow.
//!
//! So where units stand decides which of them acts first. Each frame makes one pass of a bubble
//! sort, in which men count as a tile further north. The same pass counts the units that the player
//! has seen.

use crate::state::{Numbering, Unit, World};
use crate::tables::Movement;

impl World {
    /// One pass of a bubble sort, and a fresh count of the units that the player has seen.
    pub(crate) fn sort_units(&mut self) {
        self.numbering = self.numbering.max(Numbering::BySlot);
        let enemies = self.enemies_of(self.player);
        let (mut deepest, mut seen, mut allies) = (i16::MIN, 0, 0);
        let (units, order, player) = (&self.units.slots, &mut self.units.order[..], self.player);
        for place in 0..order.len() {
            let unit = &units[order[place]];
            let is_seen = !unit.flags.off_map & unit.seen_by.contains(player);
            seen += u16::from(is_seen);
            allies += u16::from(is_seen & !enemies.contains(unit.owner));
            // The southernmost unit so far is carried along, and so stands just before this one.
            if deepest > unit.depth() {
                order.swap(place - 1, place);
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
