//! A deviator's gas, which turns a unit to another house for a while.
//!
//! The chance out of 256 is the toughness of the unit's house, or 7/8 of that for a computer's
//! unit. Some types are immune. In original mode the unit obeys the Ordos, whoever fired.
//!
//! Gas starts at 120, and wears off by 1 a second, 20 a shot, and the house's toughness a hit. Each
//! time that the unit changes sides it drops its targets and takes its usual order.

use crate::basics::House;
use crate::movement::Presence;
use crate::state::{UnitId, World};

const GAS_SECONDS: u8 = 120;

impl World {
    /// The chance out of 256 that a unit turns is its house's toughness, or 7/8 of that for a computer's.
    pub(crate) fn gas(&mut self, id: UnitId, by: House) {
        let unit = &self.units[id];
        if !unit.kind.info().crewed || unit.kind.info().ignores_gas || unit.deviation != 0 {
            return;
        }
        let toughness = unit.owner.toughness();
        let chance = if unit.owner == self.player { toughness } else { toughness - toughness / 8 };
        if self.bytes.byte() < chance {
            (self.units[id].deviation, self.units[id].deviated_to) = (GAS_SECONDS, by);
            self.change_sides(id, by);
        }
    }

    /// Gas wears off by 1 a second, 20 a shot, and the house's toughness a hit.
    pub(crate) fn wear_off_gas(&mut self, id: UnitId, amount: u8) {
        if self.units[id].deviation == 0 || !self.units[id].kind.info().crewed {
            return;
        }
        let unit = &mut self.units[id];
        unit.deviation = unit.deviation.saturating_sub(amount);
        if unit.deviation == 0 {
            let owner = unit.owner;
            // The game borrows this flag to redraw more tiles, and leaves it off.
            unit.flags.big = true;
            self.update_presence(id, Presence::Changes);
            self.units[id].flags.big = false;
            self.change_sides(id, owner);
        }
    }

    fn change_sides(&mut self, id: UnitId, to: House) {
        self.update_presence(id, Presence::Changes);
        self.give_usual_order(id, to == self.player);
        self.forget_unit(id);
        (self.units[id].target, self.units[id].move_target) = (None, None);
    }
}
