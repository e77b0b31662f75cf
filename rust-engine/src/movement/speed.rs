//! How fast a unit moves, and the movement tick.
//!
//! A unit's speed is a share of its type's, out of 256, and a harvester loses its load's share of
//! that. The game's speed setting applies on the ground only. Every three ticks a unit may take a
//! [stride](super::stride), a missile steers, and a reload counts down.

use super::presence::Presence;
use crate::basics::{Refusal, UnitKind};
use crate::state::{RefSort, UnitId, World};

impl World {
    /// Sets a share of its type's speed, out of 256. A harvester loses its load's share of that.
    ///
    /// Below a sixteenth of a tile for each tick, a unit moves that far on only some ticks.
    pub(crate) fn set_speed(&mut self, id: UnitId, mut throttle: u8) {
        let unit = &self.units[id];
        if unit.kind == UnitKind::Harvester {
            throttle = (u16::from(255 - unit.load) * u16::from(throttle) / 256) as u8;
        }
        let speed = (u32::from(self.figures(unit.kind).speed) * u32::from(throttle) / 256) as u16;
        let speed = self.at_game_speed(id, speed);
        let unit = &mut self.units[id];
        (unit.throttle, unit.progress) = (throttle, 0);
        (unit.stride, unit.pace) = match speed {
            _ if throttle == 0 => (0, 0),
            0..16 => (1, speed as u8 * 16),
            _ => ((speed / 16) as u8, u8::MAX),
        };
    }

    /// The game's speed setting applies on the ground only, and there to both the speed and the pace.
    fn at_game_speed(&self, id: UnitId, rate: u16) -> u16 {
        if self.units[id].kind.flies() { rate } else { self.speed.scale_rate(rate) }
    }

    /// A script's speed. A unit that no scenario placed or sent gets three quarters of it.
    pub(crate) fn open_throttle(&mut self, id: UnitId, throttle: u8) {
        let share = if self.units[id].flags.from_scenario { 4 } else { 3 };
        self.set_speed(id, (u16::from(throttle) * share / 4) as u8);
    }

    pub(crate) fn halt(&mut self, id: UnitId) {
        self.set_speed(id, 0);
        self.update_presence(id, Presence::Changes);
    }

    pub(crate) fn movement_tick(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if unit.stride != 0 {
            let progress = u16::from(unit.progress) + self.at_game_speed(id, unit.pace.into());
            if progress > 255 {
                let to_go = unit.position.distance(unit.destination).saturating_add(16);
                self.stride(id, to_go.min(u16::from(unit.stride) * 16));
            }
            self.units[id].progress = progress as u8;
        }
        let unit = &self.units[id];
        if unit.reload != 0 {
            if unit.kind.flies() && !unit.kind.info().crewed {
                // Only a damaged save gives such a target.
                if unit.target.is_some_and(|it| it.sort() == RefSort::Unit && it.is_past_pool()) {
                    return self.refuse(Refusal::ReferencePastPool);
                }
                let quarry = unit.target.filter(|&target| self.is_aircraft(target));
                let goal = unit
                    .position
                    .heading_to(quarry.map_or(unit.destination, |it| self.position_of(it)));
                self.units[id].turn_hull(goal);
            }
            self.units[id].reload -= 1;
        }
    }
}
