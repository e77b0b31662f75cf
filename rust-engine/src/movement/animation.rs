//! The frames of a unit's picture. Each new frame also updates who sees the unit.

use super::presence::Presence;
use crate::basics::{Order, UnitKind};
use crate::state::{UnitId, World};

impl World {
    /// Advances a unit's smoke, rotor or spice-throwing picture.
    pub(crate) fn animate_unit(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        if unit.frame_timer > 0 {
            unit.frame_timer -= 1;
            return;
        }
        if unit.flags.smoking {
            self.next_frame(id, 3);
            let unit = &mut self.units[id];
            if unit.frame > 32 {
                (unit.flags.smoking, unit.frame) = (false, 0);
            }
        }
        let unit = &self.units[id];
        match unit.kind {
            UnitKind::Ornithopter if unit.flags.alive => self.next_frame(id, 1),
            UnitKind::Harvester if unit.order == Order::Harvest || unit.flags.smoking => {
                self.next_frame(id, 4)
            }
            UnitKind::Harvester if unit.frame != 0 => {
                self.update_presence(id, Presence::Changes);
                self.units[id].frame = 0;
            }
            _ => {}
        }
    }

    fn next_frame(&mut self, id: UnitId, pause: u16) {
        let unit = &mut self.units[id];
        (unit.frame, unit.frame_timer) = (unit.frame % 64 + 1, pause);
        self.update_presence(id, Presence::Changes);
    }
}
