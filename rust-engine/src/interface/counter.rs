//! The counter of credits, which lags behind the player's money.
//!
//! Once a tick it rolls by 1/32 of the gap, and by at most 16 credits. A mission's quota is tested
//! against what it shows, and not against the money itself.

use crate::state::{Counter, World};

impl World {
    pub(crate) fn reset_counter(&mut self) {
        let (credits, next_roll) =
            (self.houses[self.player].credits.0, self.second_clock.wrapping_add(1));
        self.ui().counter = Counter { shown: credits, position: credits, roll: 0, next_roll };
    }

    /// Once a tick it rolls by 1/32 of the gap, and by at most 16 credits.
    pub(crate) fn roll_counter(&mut self) {
        let (credits, now) = (self.houses[self.player].credits.0, self.second_clock);
        let counter = &mut self.ui().counter;
        if counter.next_roll > now {
            return;
        }
        counter.next_roll = now.wrapping_add(1);
        let gap = credits.wrapping_sub(counter.position) as i16;
        let roll = match gap {
            0 if counter.roll == 0 => return,
            0 => 0,
            _ => counter.roll + (gap / 4).abs().clamp(1, 128) * gap.signum(),
        };
        let roll = if counter.position == 0 { roll.max(0) } else { roll };
        (counter.position, counter.roll) =
            (counter.position.wrapping_add_signed(roll / 8), roll % 8);
        counter.shown = counter.position.saturating_sub((counter.roll < 0).into());
    }
}
