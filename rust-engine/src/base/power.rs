//! Power, radar and upkeep.
//!
//! A windtrap makes 100 power in proportion to its health; in original mode never less than half.
//! When a house uses more than it makes, its structures can sustain only that share of their health,
//! and at least half. Any above it lose a hit point each house tick. The radar needs an outpost and
//! enough power. Every 10,800 ticks a house pays [`upkeep`].
//!
//! ```
//! use dune_engine::{Action, House, Message, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.add_structure(StructureKind::Outpost, House::Atreides, Tile::new(30, 30));
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::wait(1))?;
//! assert_eq!(world.structure_hitpoints(0), Some(499));
//! assert_eq!(world.take_events()[0].message(), Some(Message::LowPower));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{House, StructureKind, StructureSet};
use crate::state::{Credits, Message, Structure, World};

/// What a house pays for the power that it uses, if it has that much.
pub const fn upkeep(power_used: u16) -> Credits {
    Credits(power_used / 32 + 1)
}

impl World {
    /// Adds up a house's power and storage.
    pub(crate) fn balance_power(&mut self, house: House) {
        let (mut made, mut used, mut storage) = (0u16, 0u16, Credits(0));
        let counted = self.counted_as(house);
        for (_, structure) in self.structures_of(counted) {
            if structure.flags.off_map && self.enhanced() {
                continue;
            }
            let info = structure.kind.info();
            storage.earn(info.storage.into());
            match u16::try_from(info.power_use) {
                Ok(power) => used += power,
                Err(_) => made += self.output(structure),
            }
        }
        let state = &mut self.houses[house];
        (state.power_made, state.power_used, state.storage) = (made, used, storage);
        if counted == self.player && state.owned == StructureSet::EMPTY && !self.lenient {
            self.allowance = Credits(0);
        }
        if used > made {
            self.tell(counted, Message::LowPower);
        }
    }

    fn output(&self, windtrap: &Structure) -> u16 {
        let rated = windtrap.kind.info().power_use.unsigned_abs();
        let full = self.figures(windtrap.kind).hitpoints;
        match windtrap.hitpoints {
            hitpoints if hitpoints >= full => rated,
            hitpoints if hitpoints <= full / 2 && !self.enhanced() => rated / 2,
            hitpoints => (u32::from(rated) * u32::from(hitpoints) / u32::from(full)) as u16,
        }
    }

    pub(crate) fn apply_power_shortage(&mut self, house: House) {
        let state = &self.houses[house];
        let supply = (u32::from(state.power_made) * 256).checked_div(state.power_used.into());
        let supply = supply.unwrap_or(256).min(256);
        self.each_structure(|world, id| {
            if world.structures[id].owner == house {
                let full = world.full_hitpoints(id);
                let sustained = ((u32::from(full) * supply / 256) as u16).max(full / 2);
                world.structures[id].powered_hitpoints = sustained;
                world.damage_structure(id, (world.structures[id].hitpoints > sustained).into());
            }
        });
    }

    pub(crate) fn update_radar(&mut self, house: House) {
        let state = &self.houses[house];
        let on =
            state.owned.contains(StructureKind::Outpost) && state.power_made >= state.power_used;
        if self.counted_as(house) == self.player && on != state.radar {
            self.houses[house].radar = on;
            self.show_radar_switching(on);
        }
    }

    pub(crate) fn pay_upkeep(&mut self, house: House) {
        let state = &mut self.houses[house];
        state.credits.pay(upkeep(state.power_used).min(state.credits).0);
    }
}
