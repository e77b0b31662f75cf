//! The frame and its loops, and a mission's start.

pub mod clock;
mod loops;
mod reinforcements;
pub mod scenario;
