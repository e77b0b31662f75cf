//! What changed between two OpenDUNE checkouts, whether the cases ran it, and what it caused.

mod causes;
mod disassembly;
mod edits;
mod expected;
mod focus;
mod reach;
mod source;
mod survival;

#[cfg(test)]
pub mod tests;

pub use causes::{Cause, diagnose};
pub use edits::{Edit, Edits};
pub use expected::{Expectation, Expected};
pub use focus::Focus;
pub use reach::{Evidence, Probed, Reach};
pub use source::Sort;
pub use survival::{Survival, try_refusals};
