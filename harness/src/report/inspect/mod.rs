//! What the game reads from a user's profile, scenario or data file.

mod data;
mod ending;
mod file;
mod foreign;
mod lettering;
mod many;
pub mod picture;
mod sources;
mod summary;

pub use data::DataFile;
pub use ending::Ending;
pub use file::{IniFile, Sort};
pub use many::{Entry, Inspected, Many};
pub use sources::Sources;
pub use summary::{ProfileSummary, ScenarioSummary, counted};
