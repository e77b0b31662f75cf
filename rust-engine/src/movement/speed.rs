//! How fast a unit moves, and the movement tick, which also steers missiles and counts down reloads.

use crate::state::{UnitId, World};

impl World {
    /// Sets full speed. Anything of a sixteenth of a tile or more moves on all but the first tick.
    pub(crate) fn take_off(&mut self, id: UnitId) {
        let speed = u32::from(self.figures(self.units[id].kind).speed) * 255 / 256;
        let unit = &mut self.units[id];
        unit.throttle = u8::MAX;
        (unit.stride, unit.pace) =
            if speed < 16 { (1, speed as u8 * 16) } else { ((speed / 16) as u8, u8::MAX) };
    }

    pub(crate) fn movement_tick(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if unit.stride != 0 {
            let (progress, moves) = unit.progress.overflowing_add(unit.pace);
            if moves {
                let to_go = unit.position.distance(unit.destination).saturating_add(16);
                self.fly(id, to_go.min(u16::from(unit.stride) * 16));
            }
            self.units[id].progress = progress;
        }
        let unit = &self.units[id];
        if unit.reload != 0 {
            if unit.kind.flies() && !unit.kind.info().crewed {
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
