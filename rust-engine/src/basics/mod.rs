//! The words that every other layer uses: kinds of things, geometry, chance and refusals.

mod geometry;
mod keys;
mod kinds;
mod named;
pub mod random;
mod refusal;
mod sets;
mod sparse;

pub(crate) use geometry::{Direction, Heading, nearest};
pub use geometry::{Position, Tile};
pub use keys::KeyCode;
pub(crate) use keys::Modifiers;
pub use kinds::{
    Activity, Arrival, Blast, House, Item, MapSize, Mode, Order, PictureGroup, Role, Speed,
    StructureKind, Tactic, TeamMovement, Terrain, UnitKind,
};
pub(crate) use named::named;
pub(crate) use random::{ByteGenerator, RangeGenerator};
pub use refusal::Refusal;
pub(crate) use sets::{HouseSet, StructureSet, UnitSet};
pub(crate) use sparse::{is_default, sparse};
