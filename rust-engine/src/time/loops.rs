//! The game's loops: which jobs are due in this frame, and the order in which they are done.
//!
//! Each loop takes one object at a time through all of its jobs that are [due](super::clock). In
//! its tick a unit's script runs up to 52 instructions, or for most types only 3 while the unit is
//! off the screen. A structure's runs 3, and a team's 1. In original mode, a structure whose script
//! fails costs the structures after it their turn.

use crate::basics::{House, Position, StructureKind, Tile};
use crate::movement::Presence;
use crate::script::Actor;
use crate::state::{StructureId, TeamId, UnitId, World, variable};

/// The instructions that a script runs in its tick. A team runs one.
const UNIT_BUDGET: usize = 52;
const OFF_SCREEN_BUDGET: usize = 3;
const STRUCTURE_BUDGET: usize = 3;

impl World {
    /// Every 5 to 12 ticks, for the houses whose computer is awake.
    pub(super) fn run_teams(&mut self) {
        if self.timers.teams.0 > self.clock {
            return;
        }
        self.timers.teams.0 = self.clock.wrapping_add(5 + u32::from(self.bytes.byte() % 8));
        for id in TeamId::all() {
            let team = &self.teams[id];
            if team.slot.is_none() || !self.houses[team.owner].ai_active {
                continue;
            }
            match team.script.delay {
                0 => _ = self.machine(Actor::Team(id)).step(),
                left => self.teams[id].script.delay = left - 1,
            }
        }
    }

    pub(super) fn run_units(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let tracks = timers.tracking.fires(now, 20);
        let moves = timers.movement.fires(now, 3);
        let turns = timers.rotation.fires(now, self.speed.scale_delay(4));
        let gas_wears_off = timers.gas.fires(now, 60);
        let scripts_run = timers.unit_script.fires(now, 5);
        // Two frames in five have no job, and are far quicker through a loop of their own.
        if !(tracks || moves || turns || gas_wears_off || scripts_run) {
            return self.each_unit(|world, id| {
                world.reclaim_tile(id);
                world.take_next_order(id);
            });
        }
        self.each_unit(|world, id| {
            world.deeds.turn = Some(id.into());
            if tracks {
                world.track_target(id);
            }
            if moves {
                world.movement_tick(id);
            }
            if turns {
                world.rotate(id);
            }
            // Blinking has a timer of its own, with the same period.
            if moves {
                world.blink(id);
            }
            if gas_wears_off {
                world.wear_off_gas(id, 1);
            }
            world.reclaim_tile(id);
            if scripts_run {
                world.animate_unit(id);
                world.run_unit_script(id);
            }
            world.take_next_order(id);
        });
        self.deeds.turn = None;
    }

    #[inline(always)]
    fn reclaim_tile(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if !self.map[unit.position.tile()].occupied() && !unit.kind.flies() {
            self.update_presence(id, Presence::Arrives);
        }
    }

    #[inline(always)]
    fn take_next_order(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if let Some(order) = unit.next_order.filter(|_| !unit.is_between_tiles()) {
            self.give_order(id, order);
            self.units[id].next_order = None;
        }
    }

    fn run_unit_script(&mut self, id: UnitId) {
        let script = &mut self.units[id].script;
        if script.delay > 0 {
            script.delay -= 1;
        } else if script.counter.is_some() {
            script.variables[variable::PLAYER] = self.player as u16;
            let unit = &self.units[id];
            let has_full_budget =
                unit.kind.info().thinks_off_screen || self.is_on_screen(unit.position);
            let budget = if has_full_budget { UNIT_BUDGET } else { OFF_SCREEN_BUDGET };
            self.machine(Actor::Unit(id)).run_until_delay(budget);
        }
    }

    /// The view is 15 tiles by 10, and a tile more counts on each side.
    fn is_on_screen(&self, position: Position) -> bool {
        let corner = Tile::from_index(self.camera);
        let sixteenths = |along: u16, first: u8| (along / 16) as i16 - i16::from(first) * 16;
        (-16..=256).contains(&sixteenths(position.x, corner.x()))
            && (-16..=176).contains(&sixteenths(position.y, corner.y()))
    }

    /// Says whether the structures after this one get their turn. In original mode they miss it, work
    /// and all, when a script fails or ends. One that is not loaded starts afresh.
    fn run_structure_script(&mut self, id: StructureId) -> bool {
        let script = &mut self.structures[id].script;
        if script.delay > 0 {
            script.delay -= 1;
        } else if script.counter.is_none() {
            self.restart_structure_script(id);
        } else {
            let mut machine = self.machine(Actor::Structure(id));
            return (0..STRUCTURE_BUDGET).all(|_| machine.step()) || self.enhanced();
        }
        true
    }

    pub(super) fn run_structures(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let decays = self.mission >= 3 && timers.decay.fires(now, self.speed.scale_delay(10_800));
        let works = timers.structure.fires(now, self.speed.scale_delay(30));
        let scripts_run = timers.structure_script.fires(now, 5);
        let charges = timers.palace.fires(now, 60);
        if !(decays || works || scripts_run || charges) {
            return;
        }
        let mut goes_on = true;
        self.each_structure(|world, id| {
            if !goes_on {
                return;
            }
            world.deeds.turn = Some(id.into());
            if charges && world.structures[id].kind == StructureKind::Palace {
                world.charge_palace(id);
            }
            if decays {
                world.decay(id);
            }
            if works {
                world.structure_tick(id);
            }
            if scripts_run {
                goes_on = world.run_structure_script(id);
            }
        });
        self.deeds.turn = None;
    }

    fn structure_tick(&mut self, id: StructureId) {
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
        self.run_computer(id);
    }

    pub(super) fn run_houses(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let house_tick_due = timers.house.fires(now, 900);
        let upkeep_due = timers.upkeep.fires(now, 10_800);
        let reinforcements_due = timers.reinforcements.fires(now, 600);
        let deliveries_due = timers.delivery.fires(now, 180);
        let restock_due = timers.restock.fires(now, 1800);
        if timers.missile.fires(now, 60) {
            self.count_down_missile();
        }
        if restock_due {
            self.restock_starport();
        }
        if reinforcements_due {
            self.count_down_reinforcements();
        }
        // Most frames have nothing for any house.
        if !(house_tick_due || deliveries_due || upkeep_due) {
            return;
        }
        for &house in House::ALL {
            if !self.houses[house].present {
                continue;
            }
            if house_tick_due {
                self.drop_unstored_credits(house);
                self.ensure_harvester(house);
            }
            if deliveries_due {
                self.count_down_delivery(house);
            }
            if house_tick_due {
                self.finish_house_tick(house);
            }
            if upkeep_due {
                self.pay_upkeep(house);
            }
        }
    }

    fn finish_house_tick(&mut self, house: House) {
        self.balance_power(house);
        self.update_radar(house);
        self.apply_power_shortage(house);
        let state = &mut self.houses[house];
        for alarm in [&mut state.unit_alarm, &mut state.worm_alarm, &mut state.base_alarm] {
            *alarm = alarm.saturating_sub(1);
        }
        if state.harvesters_due > 0 && self.send_harvester(house, None).is_some() {
            self.houses[house].harvesters_due -= 1;
        }
    }
}
