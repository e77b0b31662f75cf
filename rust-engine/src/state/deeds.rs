//! Who did what to whom. The game keeps no such record, so this is not among the compared fields.

use super::references::{Ref, StructureId, UnitId};
use crate::basics::{House, Item, Tile};

/// One thing that befell a unit or a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deed {
    /// What it was.
    pub act: Act,
    /// Whom it befell.
    pub to: Party,
    /// Whose turn it was in the game's loop. None for the player's clicks and a house's own affairs.
    pub by: Option<Party>,
}

/// The sorts of [`Deed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Act {
    /// It took its slot, and is not yet on the map.
    Created,
    /// Its builder finished it.
    Built,
    /// A builder could not pay for the next step of its work.
    Unpaid,
    /// A structure was put on the map.
    Placed,
    /// A unit went into a friend's structure.
    Docked,
    /// A refinery paid so much for some of a harvester's load.
    Refined(u16),
    /// A harvester gave up the last of its load.
    Emptied,
    /// It came into the player's sight.
    Sighted,
    /// It was dealt some damage.
    Hurt,
    /// It lost its last hit point, or was crushed.
    Killed,
    /// A structure changed hands.
    Captured,
    /// A unit left the game, whether dead, eaten or used up.
    Removed,
}

/// A unit or structure, as it was at the time of a [`Deed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// Its type, which also tells the pool that it is in.
    pub item: Item,
    /// Its slot in that pool.
    pub slot: u8,
    /// Whose it is.
    pub house: House,
    /// Where it is, or last was. None for what has never been on the map.
    pub at: Option<Tile>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Deeds {
    pub latest: Vec<Deed>,
    pub turn: Option<Ref>,
}

/// They are an account of how a world came about, and no part of it.
impl PartialEq for Deeds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl From<UnitId> for Ref {
    fn from(id: UnitId) -> Self {
        Self::Unit(id)
    }
}

impl From<StructureId> for Ref {
    fn from(id: StructureId) -> Self {
        Self::Structure(id)
    }
}
