//! The frames of a unit's picture.
//!
//! Walking, smoke, rotors and harvesting each step through frames, and smoke stops after its 32nd.
//! An idle soldier or fighting vehicle fidgets: three times in eleven it turns to a random heading.
//! Each new frame also updates who sees the unit.

use super::presence::Presence;
use crate::basics::{Heading, Order, UnitKind};
use crate::state::{UnitId, World};
use crate::tables::Movement;

const LAST_FRAME_OF_SMOKE: i8 = 32;
const BLINKS: u8 = 32;

impl World {
    /// Advances a unit's walk, smoke, rotor or spice-throwing picture. A negative frame is a
    /// script's own picture, which only a harvester leaves.
    pub(crate) fn animate_unit(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if unit.frame_timer > 0 {
            self.units[id].frame_timer -= 1;
            return;
        }
        let (info, smoking) = (unit.kind.info(), unit.flags.smoking);
        if unit.frame >= 0 && (smoking || info.movement == Movement::Foot && unit.stride != 0) {
            self.next_frame(id, if smoking { 3 } else { info.pace_of_frames / 5 });
            let unit = &mut self.units[id];
            if smoking && unit.frame > LAST_FRAME_OF_SMOKE {
                (unit.flags.smoking, unit.frame) = (false, 0);
            }
        }
        let unit = &self.units[id];
        match unit.kind {
            UnitKind::Ornithopter if unit.flags.alive && unit.frame >= 0 => self.next_frame(id, 1),
            UnitKind::Harvester if unit.order == Order::Harvest || unit.flags.smoking => {
                self.next_frame(id, 4)
            }
            UnitKind::Harvester if unit.frame != 0 => self.set_frame(id, 0),
            _ => {}
        }
    }

    fn next_frame(&mut self, id: UnitId, pause: u16) {
        self.units[id].frame_timer = pause;
        self.set_frame(id, self.units[id].frame.rem_euclid(64) + 1);
    }

    pub(crate) fn set_frame(&mut self, id: UnitId, frame: i8) {
        self.units[id].frame = frame;
        self.update_presence(id, Presence::Changes);
    }

    /// A script's own picture is kept as a negative frame.
    pub(crate) fn show_own_picture(&mut self, id: UnitId, picture: u16) {
        self.set_frame(id, picture.wrapping_neg() as i8);
    }

    pub(crate) fn start_blinking(&mut self, id: UnitId) {
        self.units[id].blink = BLINKS;
    }

    pub(crate) fn blink(&mut self, id: UnitId) {
        if let Some(left) = self.units[id].blink.checked_sub(1) {
            let unit = &mut self.units[id];
            (unit.blink, unit.flags.highlighted) = (left, left % 2 == 1);
            self.update_presence(id, Presence::Changes);
        }
    }

    /// Three times in eleven, an idle soldier or fighting vehicle turns its hull or its turret.
    /// Twice in eleven a soldier changes his pose.
    pub(crate) fn fidget(&mut self, id: UnitId) {
        match (self.ranges.between(0, 10), self.units[id].kind.info().movement) {
            (9.., Movement::Foot) => {
                let pose = self.bytes.byte() % 64;
                self.set_frame(id, pose as i8);
            }
            (0..=2, Movement::Foot | Movement::Tracked | Movement::Wheeled) => {
                let (turns_turret, goal) =
                    (self.bytes.byte().is_multiple_of(2), Heading(self.bytes.byte()));
                if turns_turret {
                    self.units[id].turn_turret(goal)
                } else {
                    self.units[id].turn_hull(goal)
                }
            }
            _ => {}
        }
    }
}
