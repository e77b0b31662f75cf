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
//! | Topic | Chapters |
//! |---|---|
//! | The base | [`placement`], [`construction`], [`tech_tree`], [`rebuild`], [`repair`], [`upgrade`], [`decay`], [`power`] |
//! | Money | [`harvest`], [`refining`], [`storage`] |
//! | Combat | [`fire`], [`flight`], [`explosion`], [`capture`] |
//! | Files | [`ini`], [`profile`], [`scenario`] |
//! | Foundations | [`clock`], [`random`], [`terrain`], [`fog`] |
//!
//! Driving, choosing targets, deliveries, teams and the playing of explosions have a chapter each in
//! the source, and are reached through [`Action::Play`], [`Action::Drive`] and [`Action::Call`].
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
pub mod view;
mod world;

mod time;

mod script;

mod base;
mod combat;
mod economy;
mod ground;
mod interface;
mod movement;
mod playback;
mod teams;

mod files;

mod schema;

mod state;

mod tables;

mod basics;

pub use action::{Action, Argument, Reply, Target};
pub use base::{construction, decay, placement, power, rebuild, repair, tech_tree, upgrade};
pub use basics::{
    Activity, Blast, House, Item, MapSize, Mode, Order, PictureGroup, Position, Refusal, Role,
    Speed, StructureKind, Terrain, Tile, UnitKind, random,
};
pub use combat::{capture, explosion, fire, flight};
pub use economy::{harvest, refining, storage};
pub use files::assembly::AssemblyError;
pub use files::{FileError, ini, pak, profile};
pub use ground::{fog, terrain};
pub use interface::Click;
pub use schema::FieldValue;
pub use setup::{
    GameData, HouseSetup, LostStructure, Programs, Scores, Scripts, Setup, SetupError, Source,
    StructureSetup, TeamSetup, TileSetup, UnitSetup,
};
pub use state::{Accounts, Credits, Ending, Event, Message, Pictures, Program, Sprites, World};
pub use tables::{FigureOverrides, Figures, Native};
pub use time::{clock, scenario};

/// What `dune-verify` needs besides. It is private to this workspace, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::action::{Gesture, Operand, Verb};
    pub use crate::schema::{Description, Notice, STATE_VERSION, Type};
}
