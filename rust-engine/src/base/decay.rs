//! Structures off concrete wear down.
//!
//! From mission 3, once in 10,800 ticks at normal speed, every marked structure above half health
//! loses its owner's [`amount`]. [`placement`](crate::placement) says which are marked.
//!
//! ```
//! use dune_engine::{Action, House, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.mission = Some(3);
//! setup.add_structure(StructureKind::Windtrap, House::Harkonnen, Tile::new(30, 30)).decays = true;
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::wait(10_801))?;
//! assert_eq!(world.structure_hitpoints(0), Some(200 - 2 * 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::House;
use crate::state::{StructureId, World};

/// The hit points that a house's structures lose each time.
pub const fn amount(house: House) -> u16 {
    house.decay()
}

impl World {
    pub(crate) fn decay(&mut self, id: StructureId) {
        let structure = &self.structures[id];
        if structure.flags.decays && structure.hitpoints > self.full_hitpoints(id) / 2 {
            self.damage_structure(id, amount(self.counted_as(structure.owner)));
        }
    }
}
