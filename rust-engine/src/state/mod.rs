//! What the game keeps in memory. The rules that change it are in the topic modules.

mod house;
mod map;
mod objects;
mod pool;
mod tracked;

pub use house::Credits;
pub(crate) use house::{HouseState, Lost};
pub use map::Sprites;
pub(crate) use map::{Explosion, Map, Square, sprite};
pub(crate) use objects::{Object, Ref, Structure, StructureId, Turn, Unit, UnitId};
pub(crate) use pool::{Pool, Walk};
pub(crate) use tracked::{Key, Tracked};
