//! The frame and its loops, and a mission's start and end.

pub mod clock;
pub mod loops;
pub mod mission;
pub mod reinforcements;
pub mod saving;
pub mod scenario;
pub mod score;
