//! What the game keeps in memory. The rules that change it are in the layers above.

mod accounts;
mod event;
mod house;
mod interface;
mod lookup;
mod map;
mod objects;
mod pictures;
mod pool;
mod scenario;
mod script;
mod team;
mod timers;
mod tracked;
mod world;

pub use accounts::Accounts;
pub use event::{Event, Message};
pub(crate) use event::{ScriptFault, Speech};
pub use house::Credits;
pub(crate) use house::{HouseState, Lost};
pub use interface::Ending;
pub(crate) use interface::{Counter, Cursor, Interface, PanelView};
pub(crate) use map::{Animation, Explosion, Map, Marks, Owner, Square};
pub(crate) use objects::{
    ActivityNumber, Link, Object, Ref, RefSort, Structure, StructureId, Turn, Unit, UnitId,
};
pub(crate) use pictures::{ALTERED, as_overlay, landscape};
pub use pictures::{Pictures, Sprites};
pub(crate) use pool::Pool;
pub(crate) use scenario::{FileState, PICTURE_ROOM, Reinforcement, SLOTS, Settings};
pub use script::Program;
pub(crate) use script::{Binary, Instruction, Opcode, Register, Script, Unary, variable};
pub(crate) use team::{TacticNumber, Team, TeamId};
pub(crate) use timers::{Timer, Timers};
pub(crate) use tracked::{Key, Tracked};
pub use world::World;
pub(crate) use world::{ITEMS, Listing, Numbering, Reported, Score, Tally};
