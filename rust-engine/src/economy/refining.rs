//! A refinery turns a docked harvester's load into credits, a step at a time.
//!
//! A step moves up to [`load_per_step`] units. Each is worth 7 credits if the *harvester* is the
//! player's, and otherwise 6 to 9, drawn once for the step. The *refinery's* owner is paid, with no
//! regard to [`storage`](crate::storage). The tally of harvested credits stops at 65,000.
//!
//! ```
//! use dune_engine::{Action, Credits, House, Reply, Setup, StructureKind, Tile, UnitKind, World};
//!
//! let mut setup = Setup::default();
//! setup.add_structure(StructureKind::Refinery, House::Atreides, Tile::new(30, 30));
//! setup.add_docked(UnitKind::Harvester, House::Atreides, 0).load = 100;
//! let mut world = World::new(&setup)?;
//! while world.apply(&Action::Refine { structure: 0 })? == Reply::Succeeded(true) {}
//! assert_eq!(world.credits(House::Atreides), Credits(700));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::Activity;
use crate::state::{Act, StructureId, World};

const TALLY_CAP: u16 = 65_000;
const SCRIPT_TICKS_PER_STEP: u16 = 6;

/// The load that one step moves at a health out of 256: 3 when whole, 2 from 171, and 1 below.
pub fn load_per_step(health: u32) -> u16 {
    ((health.saturating_mul(3) / 256) as u16).max(1)
}

impl World {
    pub(crate) fn refine(&mut self, id: StructureId) -> bool {
        let refinery = self.structures[id];
        let Some(harvester) = refinery.linked_unit() else {
            self.set_activity(id, Activity::Idle);
            return false;
        };
        let moved = load_per_step(self.health(id)).min(self.units[harvester].load.into());
        if moved == 0 {
            return false;
        }
        let players = self.units[harvester].owner == self.player;
        let pay = moved * if players { 7 } else { 6 + u16::from(self.bytes.byte() % 4) };
        let side = usize::from(!self.allied(self.player, refinery.owner));
        self.tally.harvested[side] = self.tally.harvested[side].wrapping_add(pay).min(TALLY_CAP);
        self.tally.accounts[refinery.owner as usize].income += u64::from(pay);
        self.houses[refinery.owner].credits.earn(pay.into());
        self.structures[id].script.delay = SCRIPT_TICKS_PER_STEP;
        self.units[harvester].load -= moved as u8;
        self.note(Act::Refined(pay), harvester);
        if self.units[harvester].load == 0 {
            self.units[harvester].flags.loaded = false;
            self.note(Act::Emptied, harvester);
        }
        true
    }
}
