//! Credits need room.
//!
//! A refinery holds 1,005 and a silo 1,000. Each house tick, a house loses what it can't hold. The
//! player may also keep the mission's starting allowance, until storage exceeds it or the last
//! structure is gone. A collapsing store takes its share of the credits with it.
//!
//! ```
//! use dune_engine::{Action, Credits, House, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.house(House::Ordos).credits = 5000;
//! setup.add_structure(StructureKind::Silo, House::Ordos, Tile::new(30, 30));
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::wait(1))?;
//! assert_eq!(world.credits(House::Ordos), Credits(1000 - 1), "less the first upkeep");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{House, StructureKind};
use crate::state::{Credits, Message, World};

/// The credits that a structure holds.
pub fn capacity(kind: StructureKind) -> Credits {
    Credits(kind.info().storage)
}

impl World {
    pub(crate) fn drop_unstored_credits(&mut self, house: House) {
        let (storage, players) = (self.houses[house].storage, house == self.player);
        let limit = if players { storage.max(self.allowance) } else { storage };
        if self.houses[house].credits > limit {
            self.houses[house].credits = limit;
            self.tell(house, Message::SpiceLost);
        }
        if !players {
            return;
        }
        if storage > self.allowance {
            self.allowance = Credits(0);
        }
        let credits = self.houses[house].credits;
        if self.allowance == Credits(0) {
            if self.mission >= 3 && fullness(credits, storage) > Some(200) {
                self.tell(house, Message::LowStorage);
            }
        } else if credits < Credits(100) {
            self.tell(house, Message::LowCredits);
        }
    }

    /// A house with no storage at all loses everything, whatever the structure was.
    pub(crate) fn lose_stored_credits(&mut self, house: House, kind: StructureKind) {
        let state = &mut self.houses[house];
        let credits = i32::from(state.credits.0);
        let share = |fullness: i32| fullness.wrapping_mul(capacity(kind).0.into()) / 256;
        let lost = fullness(state.credits, state.storage).map_or(credits, share).min(credits);
        state.credits.earn(-lost);
    }

    /// The count after a ruin is cleared. Unlike the house tick's, it stops at 32,000.
    pub(crate) fn recount_storage(&mut self, house: House) {
        let stores =
            self.structures_of(house).map(|(_, structure)| u32::from(capacity(structure.kind).0));
        self.houses[house].storage = Credits(stores.sum::<u32>().min(32_000) as u16);
    }
}

/// Out of 256. None without storage.
fn fullness(credits: Credits, storage: Credits) -> Option<i32> {
    (i32::from(credits.0) * 256).checked_div(storage.0.into())
}
