//! What the game does while it draws: explosions and animations play, and the units are sorted.
//!
//! All three change the simulation. The first two are timed by the second clock, and take at most
//! one step in a frame.

pub mod animations;
pub mod explosions;
pub mod sort;

use crate::state::Timer;

impl Timer {
    /// Says whether any step is due. If so, the next look is put far off, for each step to bring forward.
    fn starts_playback(&mut self, now: u32) -> bool {
        let is_due = self.0 <= now;
        if is_due {
            self.0 = self.0.wrapping_add(10_000);
        }
        is_due
    }
}
