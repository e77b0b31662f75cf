//! The script machine, and all that scripts drive.

pub mod arguments;
pub mod delivery;
pub mod drive;
mod native_sweeps;
pub mod natives;
pub mod playback;
pub mod programs;
pub mod script;
mod skirmish;
pub mod targeting;
pub mod team;
