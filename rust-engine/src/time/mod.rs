//! The frame and its loops, and a mission's start and end.

pub mod clock;
mod loops;
mod mission;
mod reinforcements;
pub mod scenario;
