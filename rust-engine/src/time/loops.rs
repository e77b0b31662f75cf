//! The game's loops: which jobs are due in this frame, and the order in which they are done.

use crate::basics::{House, Position, StructureKind};
use crate::movement::Presence;
use crate::state::{StructureId, UnitId, World};

impl World {
    pub(super) fn run_units(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let tracks = timers.tracking.fires(now, 20);
        let moves = timers.movement.fires(now, 3);
        let turns = timers.rotation.fires(now, self.speed.scale_delay(4));
        let gas_wears_off = timers.gas.fires(now, 60);
        let scripts_run = timers.unit_script.fires(now, 5);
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
            if gas_wears_off {
                world.wear_off_gas(id, 1);
            }
            let unit = &world.units[id];
            if !unit.kind.flies() && !world.map[unit.position.tile()].occupied() {
                world.update_presence(id, Presence::Arrives);
            }
            if scripts_run {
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

    pub(super) fn run_structures(&mut self) {
        let (timers, now) = (&mut self.timers, self.clock);
        let decays = self.mission >= 3 && timers.decay.fires(now, self.speed.scale_delay(10_800));
        let works = timers.structure.fires(now, self.speed.scale_delay(30));
        let scripts_run = timers.structure_script.fires(now, 5);
        let charges = timers.palace.fires(now, 60);
        self.each_structure(|world, id| {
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
                let script = &mut world.structures[id].script;
                script.loaded |= script.delay == 0;
                script.delay = script.delay.saturating_sub(1);
            }
        });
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
        if timers.restock.fires(now, 1800) {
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
        if state.harvesters_due > 0 && self.send_harvester(house, None) {
            self.houses[house].harvesters_due -= 1;
        }
    }
}
