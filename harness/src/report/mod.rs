//! What people and other programs read.

mod campaign;
pub mod caveats;
pub mod chance;
mod diff;
pub mod inspect;
pub mod mission;
mod narrate;
mod port;
mod steps_json;
pub mod vectors;

pub use campaign::{Report, column_names};
pub use diff::DiffReport;
pub use narrate::{Narrator, snapshot_of};
pub use port::PortReport;
pub use steps_json::StepsJson;
