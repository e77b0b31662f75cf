//! Upgrading a yard or factory.
//!
//! An upgrade takes 20 structure ticks at 1/40 of the structure's price each, and stops when the
//! money runs out. Each level opens in a set mission; a yard's second also needs an outpost and a
//! windtrap. The Harkonnen can't upgrade a high-tech factory, but may upgrade a WOR from mission 5.
//! An Ordos heavy factory goes straight from level 1 to 3. A computer's factories come upgraded.
//!
//! ```
//! use dune_engine::{Action, Credits, House, Setup, StructureKind, Tile, World};
//! use dune_engine::clock::Phase;
//!
//! let mut setup = Setup::default();
//! setup.mission = Some(4);
//! setup.house(House::Atreides).credits = 1000;
//! setup.add_structure(StructureKind::Yard, House::Atreides, Tile::new(30, 30));
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::Upgrade { structure: 0, on: Some(true) })?;
//! world.apply(&Action::Advance { ticks: 3000, frame: None, phases: vec![Phase::Structures], until: None })?;
//! assert_eq!(world.credits(House::Atreides), Credits(800));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{House, Refusal, StructureKind};
use crate::state::{Message, StructureId, World};

const PERCENT_PER_TICK: u8 = 5;

impl World {
    pub(crate) fn can_upgrade(&mut self, id: StructureId) -> bool {
        let structure = &self.structures[id];
        let (kind, owner, level) = (structure.kind, structure.owner, structure.upgrade_level);
        let missions = kind.info().upgrade_missions;
        let mission = u16::from(self.mission);
        // At level 3 the game reads past its list of three, and finds a 0 there.
        let opens = missions.get(usize::from(level)).copied().unwrap_or(0);
        let open = (1..=mission).contains(&opens);
        match (kind, owner, level) {
            (StructureKind::HighTech, House::Harkonnen, _) => false,
            (_, _, 4..) => {
                self.refuse(Refusal::UpgradePastTable);
                false
            }
            (StructureKind::HeavyFactory, House::Ordos, 1) => mission > missions[2],
            (StructureKind::Wor, House::Harkonnen, 0) => mission >= 5,
            (StructureKind::Yard, _, 1) => {
                open && self.houses[owner]
                    .owned
                    .contains_all(StructureKind::RocketTurret.info().requires)
            }
            _ => open,
        }
    }

    pub(crate) fn prepare_next_upgrade(&mut self, id: StructureId) {
        self.structures[id].upgrade_left = if self.can_upgrade(id) { 100 } else { 0 };
    }

    /// The menu shows half the structure's price, or 0 if it is damaged or has no upgrade.
    pub(crate) fn advertised_upgrade_price(&mut self, id: StructureId) -> u16 {
        let available =
            self.can_upgrade(id) && self.structures[id].hitpoints == self.full_hitpoints(id);
        // The game halves a price of 32,768 or more as if it were negative, rounding the other way.
        match self.figures(self.structures[id].kind).cost {
            _ if !available => 0,
            cost @ 0x8000.. => cost.div_ceil(2),
            cost => cost / 2,
        }
    }

    /// Says whether anything changed.
    pub(crate) fn switch_upgrade(&mut self, id: StructureId, on: Option<bool>) -> bool {
        let structure = &mut self.structures[id];
        let on = on.unwrap_or(!structure.flags.upgrading);
        if on == structure.flags.upgrading || (on && structure.upgrade_left == 0) {
            return false;
        }
        (structure.flags.upgrading, structure.flags.on_hold) = (on, on);
        structure.flags.repairing &= !on;
        let owner = structure.owner;
        self.tell(owner, if on { Message::UpgradeStarted } else { Message::UpgradeStopped });
        true
    }

    pub(crate) fn upgrade_tick(&mut self, id: StructureId) {
        let cost = self.figures(self.structures[id].kind).cost / 40;
        let structure = &mut self.structures[id];
        if !self.houses[structure.owner].credits.pay(cost) {
            structure.flags.upgrading = false;
        } else if structure.upgrade_left > PERCENT_PER_TICK {
            structure.upgrade_left -= PERCENT_PER_TICK;
        } else {
            let skips_a_level = (structure.kind, structure.owner, structure.upgrade_level)
                == (StructureKind::HeavyFactory, House::Ordos, 1);
            structure.upgrade_level =
                structure.upgrade_level.saturating_add(1 + u8::from(skips_a_level));
            structure.flags.upgrading = false;
            self.prepare_next_upgrade(id);
        }
    }
}
