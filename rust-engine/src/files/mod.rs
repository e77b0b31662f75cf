//! Reading the game's files.

pub mod ini;
pub mod profile;
