//! A world as nothing but numbers, and back. This is what a port is told.

mod records;
mod restore;
mod unobserved;

pub use records::Record;
pub use restore::Snapshot;
pub use unobserved::Unobserved;
