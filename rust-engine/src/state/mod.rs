//! What the game keeps in memory. The rules that change it are in the layers above.

mod event;
mod house;
mod lookup;
mod map;
mod objects;
mod pool;
mod scenario;
mod timers;
mod tracked;
mod world;

pub(crate) use event::Speech;
pub use event::{Event, Message};
pub use house::Credits;
pub(crate) use house::{HouseState, Lost};
pub use map::Sprites;
pub(crate) use map::{Explosion, Map, Marks, Owner, Square, sprite};
pub(crate) use objects::{Link, Object, Ref, Structure, StructureId, Turn, Unit, UnitId};
pub(crate) use pool::Pool;
pub(crate) use scenario::{FileState, PICTURE_ROOM, Reinforcement, SLOTS, Settings, Team};
pub(crate) use timers::Timers;
pub(crate) use tracked::{Key, Tracked};
pub use world::World;
pub(crate) use world::{ITEMS, Listing, Reported, Score, Tally};
