//! An MCV unfolds into a construction yard.
//!
//! The yard's top left tile is the MCV's own, or else the one to the west, north or north-west. A
//! computer's yard is placed whatever the ground, and so always takes the first.

use crate::basics::{Direction, Refusal, StructureKind};
use crate::movement::Presence;
use crate::state::{Message, UnitId, World};

const SITES: [i16; 4] =
    [0, Direction::West.step(), Direction::North.step(), Direction::NorthWest.step()];

impl World {
    pub(crate) fn unfold(&mut self, id: UnitId) -> bool {
        self.update_presence(id, Presence::Leaves);
        let unfolded = SITES.into_iter().any(|step| self.try_unfolding(id, step));
        if unfolded {
            self.remove_unit(id);
        } else {
            self.tell(self.allegiance(id), Message::CannotUnfold);
            self.update_presence(id, Presence::Arrives);
        }
        unfolded
    }

    fn try_unfolding(&mut self, id: UnitId, step: i16) -> bool {
        let (owner, tile) = (self.allegiance(id), self.units[id].position.tile());
        if let Some(site) = tile.step(step) {
            return self.create_and_place(StructureKind::Yard, owner, site);
        }
        // The number just before the first tile means "nowhere", so that yard is made and not placed.
        let made = self.create_structure(StructureKind::Yard, owner, None).is_some();
        if made && tile.index().wrapping_add_signed(step) != u16::MAX {
            self.refuse(Refusal::FootprintOffGrid);
        }
        made
    }
}
