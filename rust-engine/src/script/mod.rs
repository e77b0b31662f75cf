//! The machine that runs scripts, and the natives through which they act.
//!
//! A native only reads its arguments and names a rule. The rules are in the layer below.

#![expect(clippy::unit_arg, reason = "a rule that returns nothing answers 0, through `word`")]

mod machine;
mod natives;
mod processor;
mod structure_natives;
mod team_natives;
mod unit_natives;

use crate::basics::Role;
use crate::state::{StructureId, TeamId, UnitId, World};

/// Whose script is running.
#[derive(Clone, Copy)]
pub(crate) enum Actor {
    Unit(UnitId),
    Structure(StructureId),
    Team(TeamId),
}

impl Actor {
    pub fn role(self) -> Role {
        match self {
            Self::Unit(_) => Role::Units,
            Self::Structure(_) => Role::Structures,
            Self::Team(_) => Role::Teams,
        }
    }
}

/// A script at work. Its registers stay in the world, as any native may restart or unload it.
pub(crate) struct Machine<'a> {
    world: &'a mut World,
    actor: Actor,
}

impl World {
    pub(crate) fn machine(&mut self, actor: Actor) -> Machine<'_> {
        Machine { world: self, actor }
    }
}
