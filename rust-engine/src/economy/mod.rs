//! Spice and credits.

pub mod free_harvester;
pub mod harvest;
pub mod refining;
pub mod starport;
pub mod storage;
