//! What the game reads from a user's profile, scenario or data file.

mod data;
mod destination;
mod ending;
mod file;
mod foreign;
mod inspected;
mod inspector;
mod json;
mod lettering;
mod many;
pub mod picture;
mod sources;
mod summary;

pub use destination::Destination;
pub use file::{IniFile, Sort};
pub use inspector::{Inspector, other_than_scenario};
pub use sources::Sources;
pub use summary::{ProfileSummary, ScenarioSummary, counted};
