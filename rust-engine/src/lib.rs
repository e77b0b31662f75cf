//! The rules of Dune II, as [OpenDUNE](https://github.com/OpenDUNE/OpenDUNE) plays them.
//!
//! Describe a situation with a [`Setup`], turn it into a [`World`], and [`World::apply`] each
//! [`Action`]. There is no I/O and no global state, and no input makes a function panic: what the
//! game leaves undefined, or the engine does not cover, comes back as a [`Refusal`].
//!
//! ```
//! use dune_engine::{Action, House, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.add_structure(StructureKind::Yard, House::Atreides, Tile::new(30, 30));
//! let mut world = World::new(&setup)?;
//! let (kind, at) = (StructureKind::Windtrap, Tile::new(32, 30));
//! world.apply(&Action::Place { kind, house: None, at })?;
//! // With no concrete under it, a windtrap starts at half of its 200 hit points.
//! assert_eq!(world.structure_hitpoints(1), Some(100));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The rule book
//!
//! Each topic lists its rules, and each rule's page tells it in words.
//!
//! | Topic | Has the rules of |
//! |---|---|
//! | [`base`] | Placing, building, repairing and upgrading; power; palaces |
//! | [`economy`] | Harvesting, refining and storing; the starport |
//! | [`combat`] | Targets, shots, explosions, damage, gas and capture |
//! | [`movement`] | Orders, routes, driving and flying; carryalls |
//! | [`ground`] | The map generator, spice, walls and fog |
//! | [`teams`] | The computer's teams |
//! | [`interface`] | Selecting, the panel, menus and clicks |
//! | [`screen`] | The game in real time: its clock, stalls, mouse, keys, options and sound |
//! | [`playback`] | What changes while the game draws |
//! | [`time`] | The clock, the loops, scenarios, reinforcements, saving, winning, losing and the score |
//!
//! [`random`] has the game's two generators, and [`ini`], [`profile`], [`pak`] and [`save`] its files.
//!
//! # In a remake
//!
//! [`mission`] plays a whole game a frame at a time, and [`view`] shows what is in it.
//!
//! # Scripts
//!
//! The game's scripts are proprietary, and decide *when* a unit fires, harvests or docks. Here they
//! idle unless [`Setup::scripts`] chooses others, and each step that one would take is an [`Action`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// The layers, from the top. None imports from one above it, as a test in `xtask` checks.
mod action;
#[cfg(feature = "schemars")]
mod json_schema;
pub mod mission;
pub mod observe;
mod setup;
mod transfer;
pub mod view;
mod world;

pub mod time;

mod script;

pub mod base;
pub mod combat;
pub mod economy;
pub mod ground;
pub mod interface;
pub mod movement;
pub mod playback;
pub mod screen;
pub mod teams;

mod files;

mod schema;

mod state;

mod tables;

mod basics;

pub use action::{Action, Argument, Reply, Target};
pub use basics::{
    Activity, Blast, House, Item, MapSize, Mode, Order, PictureGroup, Position, Refusal, Role,
    Speed, StructureKind, Terrain, Tile, UnitKind, random,
};
pub use files::assembly::AssemblyError;
pub use files::{FileError, ini, pak, profile, save};
#[doc(no_inline)]
pub use interface::click::Click;
pub use schema::FieldValue;
pub use setup::{
    GameData, HouseSetup, LostStructure, Programs, Scores, Scripts, Setup, SetupError, Source,
    StructureSetup, TeamSetup, TileSetup, UnitSetup,
};
pub use state::{Accounts, Credits, Ending, Event, Message, Pictures, Program, Sprites, World};
pub use tables::{FigureOverrides, Figures, Native};

// Short paths to rules. Their pages are under their topics.
#[doc(no_inline)]
pub use self::{
    base::{construction, decay, placement, power, rebuild, repair, tech_tree, upgrade},
    combat::{capture, explosion, fire, flight},
    economy::{harvest, refining, storage},
    ground::{fog, terrain},
    time::{clock, scenario},
};

/// What `dune-verify` needs besides. It is private to this workspace, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::action::{Gesture, Operand, Verb};
    pub use crate::schema::{Description, Notice, STATE_VERSION, Type};
    pub use crate::setup::ScreenFiles;
    pub use crate::state::{InputQueue, Report, Waiting};
    pub use crate::transfer::{Record, Snapshot, Unobserved};
}
