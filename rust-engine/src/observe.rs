//! The world as numbered fields, in the game's own encoding, for comparing with another program.
//!
//! Every field starts at 0, except that a tile starts as the [`Part::DefaultTile`].
//!
//! ```
//! use dune_engine::{House, Setup, World};
//!
//! let mut setup = Setup::default();
//! setup.house(House::Ordos).credits = 250;
//! let mut changes = Vec::new();
//! World::new(&setup)?.collect_changes(&mut changes);
//! assert!(changes.iter().any(|c| c.field.to_string() == "house.ordos.credits" && c.value == 250));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::schema::{Change, Field, Part};
