//! Spice and credits.

mod free_harvester;
pub mod harvest;
pub mod refining;
mod starport;
pub mod storage;
