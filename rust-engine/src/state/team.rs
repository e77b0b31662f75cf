//! A computer's teams.

use super::references::Ref;
use super::script::Script;
use crate::basics::{House, Position, Tactic, TeamMovement};

/// The number of a [`Tactic`], or of any other entry that a team's script has switched to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TacticNumber(pub u16);

impl From<Tactic> for TacticNumber {
    fn from(tactic: Tactic) -> Self {
        Self(tactic as u16)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Team {
    /// Its own slot, if that is in use. No team is ever freed.
    pub slot: Option<u8>,
    pub owner: House,
    pub tactic: TacticNumber,
    pub first_tactic: Tactic,
    pub movement: TeamMovement,
    pub fewest: u16,
    pub most: u16,
    pub members: u16,
    /// The corner of the tile in the middle of its members, when that was last worked out.
    pub position: Position,
    pub target: Option<Ref>,
    /// The index of a tile near a distant target, 2 once the team is close, or else 0. No rule uses the tile.
    pub target_tile: u16,
    pub script: Script,
}
