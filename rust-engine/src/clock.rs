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

use crate::kinds::named;
use crate::state::{StructureId, UnitId};
use crate::units::Presence;
use crate::{House, Position, Refusal, Speed, StructureKind, World};

named! {
    /// One of the game's loops. They run in this order.
    #[non_exhaustive]
    Phase { Units = "units", Structures = "structures", Houses = "houses" }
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

impl Speed {
    /// A delay at this speed: from twice the normal one, at the slowest, to half of it.
    pub fn scale_delay(self, normal: u16) -> u16 {
        // The game's floor of 1 makes even a delay of 0 a delay at the fastest speed.
        let (shortest, longest) = ((normal / 2).max(1), normal.saturating_mul(2));
        match self {
            Self::Slowest => longest,
            Self::Slow => normal + (longest - normal) / 2,
            Self::Normal => normal,
            Self::Fast => normal - normal.saturating_sub(shortest) / 2,
            Self::Fastest => shortest,
        }
    }
}

/// The tick on which a job is next due.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timer(pub u32);

impl Timer {
    fn fires(&mut self, now: u32, period: u16) -> bool {
        let due = self.0 <= now;
        if due {
            self.0 = now.wrapping_add(period.into());
        }
        due
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timers {
    movement: Timer,
    rotation: Timer,
    tracking: Timer,
    unit_script: Timer,
    gas: Timer,
    decay: Timer,
    structure: Timer,
    structure_script: Timer,
    palace: Timer,
    house: Timer,
    restock: Timer,
    pub upkeep: Timer,
}

impl World {
    pub(crate) fn advance(
        &mut self,
        ticks: u32,
        frame: u16,
        phases: &[Phase],
        until: Option<Until>,
    ) -> u32 {
        let phases = if phases.is_empty() { Phase::ALL } else { phases };
        let mut passed = 0;
        while passed < ticks
            && self.refusal.is_none()
            && !until.is_some_and(|end| self.has_come(end))
        {
            self.run_phases(phases);
            let step = u32::from(frame).min(ticks - passed);
            self.clock = self.clock.wrapping_add(step);
            passed += step;
        }
        passed
    }

    fn has_come(&self, end: Until) -> bool {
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

    fn run_units(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let tracks = timers.tracking.fires(now, 20);
        let moves = timers.movement.fires(now, 3);
        let turns = timers.rotation.fires(now, self.speed.scale_delay(4));
        let sobers = timers.gas.fires(now, 60);
        let thinks = timers.unit_script.fires(now, 5);
        self.each_unit(|world, id| {
            if tracks {
                world.track_target(id);
            }
            if moves {
                world.movement_tick(id);
            }
            if turns {
                world.rotate(id);
            }
            if sobers {
                world.wear_off_gas(id, 1);
            }
            let unit = &world.units[id];
            if !unit.kind.flies() && !world.map[unit.position.tile()].occupied() {
                world.refresh(id, Presence::Arrives);
            }
            if thinks {
                world.animate_unit(id);
                world.idle_unit_script(id);
            }
            if let (Some(order), Position::NONE) =
                (world.units[id].next_order, world.units[id].destination)
            {
                world.give_order(id, order);
                world.units[id].next_order = None;
            }
        });
    }

    fn idle_unit_script(&mut self, id: UnitId) {
        let script = &mut self.units[id].script;
        if script.delay > 0 {
            script.delay -= 1;
        } else if script.loaded {
            script.player = self.player;
        }
    }

    fn run_structures(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let decays = self.mission >= 3 && timers.decay.fires(now, self.speed.scale_delay(10_800));
        let works = timers.structure.fires(now, self.speed.scale_delay(30));
        let thinks = timers.structure_script.fires(now, 5);
        let charges = timers.palace.fires(now, 60);
        self.each_structure(|world, id| {
            if charges && world.structures[id].kind == StructureKind::Palace {
                world.charge_palace(id);
            }
            if decays {
                world.decay(id);
            }
            if works {
                world.work(id);
            }
            if thinks && world.structures[id].script.delay > 0 {
                world.structures[id].script.delay -= 1;
            }
        });
    }

    fn charge_palace(&mut self, id: StructureId) {
        let palace = &mut self.structures[id];
        palace.countdown = palace.countdown.saturating_sub(1);
        let house = &self.houses[palace.owner];
        if palace.countdown == 0 && house.ai_active && !house.human {
            self.refuse(Refusal::PalaceOrder);
        }
    }

    fn work(&mut self, id: StructureId) {
        let structure = &self.structures[id];
        if structure.flags.upgrading {
            return self.upgrade_tick(id);
        }
        if structure.flags.repairing {
            return self.repair_tick(id);
        }
        if structure.kind == StructureKind::RepairFacility {
            self.service_vehicle(id);
        }
        self.build_tick(id);
        self.manage(id);
    }

    fn run_houses(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let reckons = timers.house.fires(now, 900);
        let pays = timers.upkeep.fires(now, 10_800);
        if timers.restock.fires(now, 1800) {
            self.restock_starport();
        }
        self.count_down_reinforcements();
        for &house in House::ALL {
            if reckons && self.houses[house].present {
                self.house_tick(house);
            }
            if pays && self.houses[house].present {
                self.pay_upkeep(house);
            }
        }
    }

    fn house_tick(&mut self, house: House) {
        self.spill_credits(house);
        self.ensure_harvester(house);
        self.balance_power(house);
        self.update_radar(house);
        self.suffer_shortage(house);
        let state = &mut self.houses[house];
        for alarm in [&mut state.unit_alarm, &mut state.worm_alarm, &mut state.base_alarm] {
            *alarm = alarm.saturating_sub(1);
        }
        if state.harvesters_due > 0 && self.send_harvester(house, None) {
            self.houses[house].harvesters_due -= 1;
        }
    }
}
