//! What a rule's file is written with: the game's types, the parts of a [`Rule`], and the generators' tools.

pub use dune_engine::clock::{Phase, Until};
pub use dune_engine::ini::IniText;
pub use dune_engine::internal::Verb;
pub use dune_engine::scenario::{Arrival, Tactic, TeamMovement};
pub use dune_engine::{
    Action, Activity, Argument, Blast, Click, FieldValue, FigureOverrides, Figures, House,
    HouseSetup, Item, LostStructure, MapSize, Message, Mode, Native, Order, PictureGroup, Position,
    Role, Setup, Source, StructureKind as S, StructureSetup, Target, TeamSetup, Terrain, Tile,
    TileSetup, UnitKind as U, UnitSetup, World,
};

pub use super::generate::*;
pub use super::kind::*;
pub use super::rule::{MIDDLE, Rule, Sweep};
pub use crate::cases::{Case, Roster, Standing, Step, field};
