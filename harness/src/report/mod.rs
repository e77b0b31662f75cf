//! What people and other programs read.

#[cfg(feature = "cli")]
mod bench;
mod campaign;
#[cfg(feature = "cli")]
mod case;
pub mod caveats;
pub mod chance;
mod colours;
#[cfg(feature = "cli")]
mod coverage;
pub mod csv;
#[cfg(feature = "cli")]
mod diff;
mod document;
mod envelope;
mod failure;
#[cfg(feature = "cli")]
pub mod fields;
#[cfg(feature = "cli")]
pub mod inspect;
pub mod mission;
mod narrate;
mod noticed;
mod offer;
pub mod page;
mod port;
mod scorecard;
pub mod spread;
mod steps_json;
pub mod study;
mod summary;
#[cfg(feature = "cli")]
pub mod vectors;
pub mod words;

pub use campaign::Report;
pub use envelope::Envelope;
pub use narrate::{Narrator, snapshot_of};
pub use port::PortReport;
pub use scorecard::Scorecard;
pub use summary::ProfileSummary;
#[cfg(feature = "cli")]
pub use {case::CaseReport, diff::DiffReport};
