//! What the game reads from a user's profile or scenario.

mod file;
pub mod picture;
mod summary;

pub use file::{IniFile, Sort};
pub use summary::{ProfileSummary, ScenarioSummary, counted};
