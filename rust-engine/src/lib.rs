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
//! # Where the engine ends
//!
//! The game's scripts are proprietary and decide *when* a unit fires, harvests or docks. Here they
//! idle, and each step that they would take is an [`Action`]. Ground units never drive, teams do
//! nothing, reinforcements never arrive, a carryall flies but never delivers, and explosions and
//! animations start but never play.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod action;
mod assemble;
mod damage;
mod deploy;
mod event;
mod geometry;
mod kinds;
mod refusal;
#[cfg(feature = "schemars")]
mod schema;
mod setup;
mod state;
mod tables;
mod targets;
mod turning;
mod units;
mod walls;
mod world;

pub mod capture;
pub mod clock;
pub mod construction;
pub mod decay;
pub mod explosion;
pub mod fire;
pub mod flight;
pub mod fog;
pub mod harvest;
pub mod ini;
pub mod observe;
pub mod placement;
pub mod power;
pub mod profile;
pub mod random;
pub mod rebuild;
pub mod refining;
pub mod repair;
pub mod scenario;
pub mod storage;
pub mod tech_tree;
pub mod terrain;
pub mod upgrade;

pub use action::{Action, Reply, Target};
pub use event::{Event, Message};
pub use geometry::{Position, Tile};
pub use kinds::{
    Activity, Blast, House, Item, MapSize, Mode, Order, Speed, StructureKind, Terrain, UnitKind,
};
pub use refusal::Refusal;
pub use setup::{
    FigureOverrides, HouseSetup, LostStructure, Scores, Setup, SetupError, StructureSetup,
    TileSetup, UnitSetup,
};
pub use state::{Credits, Sprites};
pub use tables::Figures;
pub use world::World;
