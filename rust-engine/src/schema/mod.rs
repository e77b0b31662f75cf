//! The description of each field of the state: its name, its type, the version that brought it, and
//! how to read and write it. Comparing, narrating, claims, exports and digests all work from this.
//!
//! A new field goes at the end of its record, under `since` the next version.

mod changes;
mod description;
mod encoding;
mod field;
mod record;
pub(crate) mod scenario;
pub(crate) mod state;
pub(crate) mod tables;
pub(crate) mod unobserved;

pub use description::{Description, FieldValue, Notice, Type};
pub(crate) use encoding::{Decode, Encode};
pub use field::{Change, Field, Part, STATE_VERSION};
