//! The player aims a Death Hand.
//!
//! After seven seconds with no click it goes to a random tile. The game has one place for the
//! missile that is being aimed, so a computer's palace that fires meanwhile takes the player's
//! away.

use crate::basics::Arrival;
use crate::state::{Cursor, Interface, Speech, UnitId, World};

impl World {
    pub(crate) fn hold_missile(&mut self, missile: Option<UnitId>) {
        if let Some(interface) = &mut self.interface {
            interface.missile = missile;
        }
    }

    pub(crate) fn await_missile_target(&mut self) {
        self.ui().missile_countdown = Interface::SECONDS_TO_AIM;
        self.set_cursor(Cursor::Target);
        self.draw_panel(true);
    }

    pub(crate) fn count_down_missile(&mut self) {
        let Some(left) = self.interface.as_ref().and_then(|it| it.missile_countdown.checked_sub(1))
        else {
            return;
        };
        self.ui().missile_countdown = left;
        self.announce(Speech::Countdown(left));
        if left == 0 {
            let aim = self.arrival_tile(Arrival::Air, Some(self.player));
            self.ui().missile.into_iter().for_each(|missile| self.launch_death_hand(missile, aim));
        }
    }

    pub(crate) fn end_missile_aim(&mut self, was_players: bool) {
        let Some(interface) = &mut self.interface else { return };
        (interface.missile, interface.missile_countdown) = (None, 0);
        if was_players {
            self.set_cursor(Cursor::Structure);
        }
    }
}
