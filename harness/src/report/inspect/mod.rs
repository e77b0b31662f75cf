//! What the game reads from a user's profile, scenario or data file.

mod data;
mod file;
pub mod picture;
mod summary;

pub use data::DataFile;
pub use file::{IniFile, Sort};
pub use summary::{ProfileSummary, ScenarioSummary, counted};
