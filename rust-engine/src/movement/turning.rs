//! Hulls and turrets turn toward a goal at their type's rate.
//!
//! Each step is four times the type's turning speed, in 256ths of a turn, by the shorter way round.
//! A turret is set to follow its unit's target every 20 ticks. A unit with no turret aims with its
//! hull. On the ground, a unit must end its step before it turns to fire.

use super::presence::Presence;
use crate::basics::Heading;
use crate::state::{Ref, Turn, Unit, UnitId, World};

impl Turn {
    pub(crate) fn at_rest(facing: Heading) -> Self {
        Self { facing, goal: facing, rate: 0 }
    }

    pub(crate) fn left_to_turn(self) -> u16 {
        self.goal.minus(self.facing).unsigned_abs()
    }

    fn toward(&mut self, goal: Heading, turn_speed: u8) {
        let direction = match goal.minus(self.facing) {
            0 => 0,
            -127..0 | 129.. => -1,
            _ => 1,
        };
        (self.goal, self.rate) = (goal, direction * 4 * turn_speed as i8);
    }

    /// Turns one step, and says whether that changes the picture.
    fn step(&mut self) -> bool {
        if self.rate == 0 {
            return false;
        }
        let before = self.facing;
        let gap = (self.goal.0.wrapping_sub(before.0) as i8).unsigned_abs();
        if gap <= self.rate.unsigned_abs() {
            *self = Self::at_rest(self.goal);
        } else {
            self.facing = Heading(before.0.wrapping_add_signed(self.rate));
        }
        let picture = |heading: Heading| (heading.direction(), heading.0.wrapping_add(8) / 16);
        picture(before) != picture(self.facing)
    }
}

impl Unit {
    pub(crate) fn turn_hull(&mut self, goal: Heading) {
        self.hull.toward(goal, self.kind.info().turn_speed);
    }

    pub(crate) fn turn_turret(&mut self, goal: Heading) {
        self.turret.toward(goal, self.kind.info().turn_speed);
    }

    /// Whichever part carries the gun.
    pub(crate) fn gun(&self) -> Turn {
        if self.kind.info().has_turret { self.turret } else { self.hull }
    }
}

impl World {
    pub(crate) fn heading_to(&self, id: UnitId, target: Ref) -> Heading {
        self.units[id].position.heading_to(self.position_of(target))
    }

    pub(crate) fn rotate(&mut self, id: UnitId) {
        if self.units[id].hull.rate != 0 && self.units[id].hull.step() {
            self.update_presence(id, Presence::Changes);
        }
        let unit = &self.units[id];
        if unit.turret.rate != 0 && unit.kind.info().has_turret && self.units[id].turret.step() {
            self.update_presence(id, Presence::Changes);
        }
    }

    pub(crate) fn track_target(&mut self, id: UnitId) {
        if let (true, Some(target)) = (self.units[id].kind.info().has_turret, self.units[id].target)
        {
            let goal = self.heading_to(id, target);
            self.units[id].turn_turret(goal);
        }
    }

    pub(crate) fn aim(&mut self, id: UnitId, target: Ref) {
        let goal = self.heading_to(id, target);
        let unit = &mut self.units[id];
        unit.target = Some(target);
        unit.turn_turret(goal);
        if !unit.kind.info().has_turret {
            unit.move_target = Some(target);
            unit.turn_hull(goal);
        }
    }

    /// Starts its gun turning to its target. Says whether it must wait: for that, or to end its step.
    pub(crate) fn turn_to_target(&mut self, id: UnitId) -> bool {
        let unit = &self.units[id];
        if unit.gun().rate != 0 || (unit.is_between_tiles() && !unit.kind.flies()) {
            return true;
        }
        let goal = unit
            .target
            .filter(|&target| self.exists(target))
            .map(|target| self.heading_to(id, target));
        let Some(goal) = goal.filter(|&goal| goal != unit.gun().facing) else { return false };
        let unit = &mut self.units[id];
        if unit.kind.info().has_turret {
            unit.turn_turret(goal)
        } else {
            unit.turn_hull(goal)
        }
        true
    }

    pub(crate) fn face(&mut self, id: UnitId, target: Ref) {
        let turn = Turn::at_rest(self.heading_to(id, target));
        let unit = &mut self.units[id];
        (unit.target, unit.hull, unit.turret) = (Some(target), turn, turn);
    }
}
