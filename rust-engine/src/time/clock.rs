//! Time. The game ticks 60 times a second, and each job has a timer of its own.
//!
//! | Phase | Job | Ticks | Follows game speed |
//! |---|---|---|---|
//! | Units | Move and reload | 3 | no |
//! | | Turn | 4 | yes |
//! | | Track the target; wear off gas | 20; 60 | no |
//! | Structures | Build, repair, upgrade: the *structure tick* | 30 | yes |
//! | | Decay | 10,800 | yes |
//! | Houses | Storage, power, free harvester: the *house tick* | 900 | no |
//! | | Restock the starport; upkeep | 1,800; 10,800 | no |
//!
//! A timer restarts from when it fires, so a late frame delays it for good.
//!
//! ```
//! use dune_engine::Speed;
//!
//! let structure_tick = Speed::ALL.iter().map(|speed| speed.scale_delay(30));
//! assert_eq!(structure_tick.collect::<Vec<_>>(), [60, 45, 30, 23, 15]);
//! ```

use serde::{Deserialize, Serialize};

use crate::basics::named;
use crate::state::World;

named! {
    /// One of the game's loops. They run in this order.
    #[non_exhaustive]
    pub enum Phase { Units, Structures, Houses }
}

impl Phase {
    /// What an `advance` runs if it names no phase. Saved cases rely on it, so it never grows.
    pub const DEFAULT: &[Self] = &[Self::Units, Self::Structures, Self::Houses];
}

/// What ends a wait early, typed as `"impact"` or `{ built = 0 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Until {
    /// No projectile is left.
    Impact,
    /// The structure with this number has no countdown, repair or upgrade under way.
    Built(u8),
}

impl World {
    pub(crate) fn advance(
        &mut self,
        ticks: u32,
        frame: u16,
        phases: &[Phase],
        until: Option<Until>,
    ) -> u32 {
        let phases = if phases.is_empty() { Phase::DEFAULT } else { phases };
        let mut passed = 0;
        while passed < ticks
            && self.refusal.is_none()
            && !until.is_some_and(|end| self.should_stop(end))
        {
            self.run_phases(phases);
            let step = u32::from(frame).min(ticks - passed);
            self.clock = self.clock.wrapping_add(step);
            passed += step;
        }
        passed
    }

    fn should_stop(&self, end: Until) -> bool {
        match end {
            Until::Impact => !self
                .units
                .order
                .iter()
                .any(|&id| self.units[id].on_map() && self.units[id].kind.is_projectile()),
            Until::Built(number) => self.find_structure(number).is_none_or(|id| {
                let structure = &self.structures[id];
                structure.countdown == 0 && !structure.flags.repairing && !structure.flags.upgrading
            }),
        }
    }

    pub(crate) fn run_phases(&mut self, phases: &[Phase]) {
        for phase in Phase::ALL.iter().filter(|phase| phases.contains(phase)) {
            match phase {
                Phase::Units => self.run_units(),
                Phase::Structures => self.run_structures(),
                Phase::Houses => self.run_houses(),
            }
        }
    }
}
