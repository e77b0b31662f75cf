//! A scenario's reinforcements wait off the map, and count down once in 600 ticks.

use crate::basics::Refusal;
use crate::state::World;

impl World {
    pub(super) fn count_down_reinforcements(&mut self) {
        let mut due = false;
        for waiting in
            self.file_state.iter_mut().flat_map(|file_state| &mut file_state.reinforcements)
        {
            due |= waiting.time_left == 1;
            waiting.time_left = waiting.time_left.saturating_sub(1);
        }
        if due {
            self.refuse(Refusal::ReinforcementDue);
        }
    }
}
