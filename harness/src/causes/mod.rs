//! Sorts failures into causes, and knows which differences are expected.

mod cause;
mod diagnosis;
mod expected;
mod unexpected;

pub use cause::{Cause, Member};
pub use diagnosis::{Diagnosis, Witness};
pub use expected::{Expectation, Expected};

#[cfg(test)]
pub mod tests;
