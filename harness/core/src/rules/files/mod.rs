//! The rules by which the game reads its files.

pub mod ini;
pub mod profile;
pub mod scenario;
