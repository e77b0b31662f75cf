//! The recorded oracle: what the live one answered, kept in `fixtures/recorded`.
//!
//! Its format is private, as `record` can make it again.

mod make;
mod missions;
pub mod recording;
mod replay;

pub use make::make;
pub use missions::MissionTrace;
pub use recording::{Files, Recording};
pub use replay::RecordedSide;
