//! What people and other programs read.

mod bench;
mod campaign;
mod case;
pub mod caveats;
pub mod chance;
mod coverage;
mod diff;
mod envelope;
mod failure;
pub mod fields;
pub mod inspect;
pub mod mission;
mod narrate;
mod noticed;
mod port;
mod steps_json;
pub mod vectors;

pub use campaign::Report;
pub use case::CaseReport;
pub use diff::DiffReport;
pub use envelope::Envelope;
pub use narrate::{Narrator, snapshot_of};
