//! Repairing structures, and vehicles in the repair facility.
//!
//! A structure under repair does no other work. Each structure tick it pays [`cost_per_tick`] and
//! gains 5 hit points, or 3 for a computer before mission 4. It stops when the money runs out, and
//! is then left on hold. A computer starts a repair below half health.
//!
//! The facility charges 1/128 of the vehicle's price each tick, and needs a credit more than that.
//!
//! ```
//! use dune_engine::{Action, House, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.house(House::Atreides).credits = 100;
//! setup.allowance = 100;
//! setup.add_structure(StructureKind::Windtrap, House::Atreides, Tile::new(30, 30)).hitpoints = Some(150);
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::Repair { structure: 0, on: Some(true) })?;
//! world.apply(&Action::wait(4 * 30))?;
//! assert_eq!(world.structure_hitpoints(0), Some(170));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{Activity, Mode, Refusal};
use crate::state::{Message, Speech, StructureId, World};

/// The credits that a tick of repair costs. None for 0 hit points.
///
/// Original mode rounds so early that a structure of over 512 hit points is repaired for free.
pub fn cost_per_tick(mode: Mode, cost: u16, full_hitpoints: u16) -> Option<u16> {
    let (cost, full) = (u32::from(cost), u32::from(full_hitpoints));
    Some(match mode {
        Mode::Enhanced => (cost * 2).checked_div(full)?,
        Mode::Original => (512u32.checked_div(full)? * cost + 128) / 256,
    } as u16)
}

impl World {
    /// Says whether anything changed.
    pub(crate) fn switch_repair(&mut self, id: StructureId, on: Option<bool>) -> bool {
        let (flags, owner) = (self.structures[id].flags, self.structures[id].owner);
        let on = flags.alive && on.unwrap_or(!flags.repairing);
        let whole = self.structures[id].hitpoints == self.full_hitpoints(id);
        if on == flags.repairing || (on && whole) || (flags.upgrading && self.enhanced()) {
            return false;
        }
        self.tell(owner, if on { Message::RepairStarted } else { Message::RepairStopped });
        let flags = &mut self.structures[id].flags;
        (flags.repairing, flags.on_hold) = (on, on);
        true
    }

    pub(crate) fn repair_tick(&mut self, id: StructureId) {
        let (owner, figures) = (self.structures[id].owner, *self.figures(self.structures[id].kind));
        let Some(cost) = cost_per_tick(self.mode, figures.cost, figures.hitpoints) else {
            return self.refuse(Refusal::ZeroFigure);
        };
        let structure = &mut self.structures[id];
        if !self.houses[owner].credits.pay(cost) {
            structure.flags.repairing = false;
            return;
        }
        let gain = if owner == self.player || self.mission >= 4 { 5 } else { 3 };
        structure.hitpoints = structure.hitpoints.wrapping_add(gain);
        // Landing exactly on full health is not enough, and costs one more tick.
        if structure.hitpoints > figures.hitpoints {
            structure.hitpoints = figures.hitpoints;
            (structure.flags.repairing, structure.flags.on_hold) = (false, false);
        }
    }

    pub(crate) fn service_vehicle(&mut self, id: StructureId) {
        let facility = self.structures[id];
        let credits = self.houses[facility.owner].credits.0;
        let job =
            facility.linked_unit().filter(|_| !facility.flags.on_hold && facility.countdown != 0);
        let Some(vehicle) = job else {
            self.structures[id].flags.on_hold &= credits == 0;
            return;
        };
        let cost = self.figures(self.units[vehicle].kind).cost / 128;
        if cost >= credits {
            return;
        }
        self.houses[facility.owner].credits.pay(cost);
        self.structures[id].countdown = facility.countdown.saturating_sub(self.working_health(id));
        if self.structures[id].countdown == 0 {
            self.set_activity(id, Activity::Ready);
            if facility.owner == self.player {
                self.announce(Speech::VehicleRepaired(self.player));
            }
        }
    }
}
