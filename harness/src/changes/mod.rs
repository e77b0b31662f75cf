//! What changed between two OpenDUNE checkouts, and whether the cases ran it.

mod alignment;
mod constants;
mod disassembly;
mod edits;
mod executable;
mod focus;
mod probed;
mod reach;
mod renames;
mod source;
mod survival;
mod watch;

#[cfg(test)]
pub mod tests;

pub use edits::{Edit, Edits};
pub use focus::Focus;
pub use probed::Probed;
pub use reach::{Finding, Reach};
pub use source::Sort;
pub use survival::{Survival, try_refusals};
pub use watch::{Doubt, Evidence};

/// One of the two checkouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    Old,
    New,
}
