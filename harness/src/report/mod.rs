//! What people and other programs read.

#[cfg(feature = "cli")]
mod bench;
mod campaign;
mod case;
pub mod caveats;
pub mod chance;
#[cfg(feature = "cli")]
mod coverage;
#[cfg(feature = "cli")]
mod diff;
mod envelope;
mod failure;
#[cfg(feature = "cli")]
pub mod fields;
pub mod inspect;
pub mod mission;
mod narrate;
mod noticed;
mod port;
mod steps_json;
#[cfg(feature = "cli")]
pub mod vectors;

pub use campaign::Report;
pub use case::CaseReport;
#[cfg(feature = "cli")]
pub use diff::DiffReport;
pub use envelope::Envelope;
pub use narrate::{Narrator, snapshot_of};
