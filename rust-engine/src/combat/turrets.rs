//! A turret looks for an intruder, and turns to face it by an eighth of a turn at a time.
//!
//! It notices the enemies in range that its house has seen, and an ornithopter at three times the
//! range, seen or not. Enhanced mode takes the nearest, and original mode the last in the game's
//! order.

use crate::basics::{Direction, PictureGroup, StructureKind, UnitKind};
use crate::state::{Ref, StructureId, Unit, World};

const FURTHEST_INTRUDER: u16 = 32_000;

impl World {
    /// An ornithopter is noticed at three times the range, and even if it has not been seen.
    /// Enhanced mode takes the nearest, and original mode the last in the game's order.
    pub(crate) fn find_intruder(&self, id: StructureId, range: u16) -> Option<Ref> {
        let (turret, enhanced) = (&self.structures[id], self.enhanced());
        let lookout = if enhanced { turret.position.centred() } else { turret.position };
        let is_noticed = |unit: &Unit| {
            let (distance, is_ornithopter) =
                (unit.position.distance(lookout), unit.kind == UnitKind::Ornithopter);
            let limit = u32::from(range) * if is_ornithopter { 3 } else { 1 } + u32::from(enhanced);
            (is_ornithopter || unit.seen_by.contains(turret.owner))
                && distance < FURTHEST_INTRUDER
                && u32::from(distance) < limit
        };
        let intruders = self.walked_units().filter(|&(other, unit)| {
            !self.allied(turret.owner, self.allegiance(other)) && is_noticed(unit)
        });
        let chosen = if enhanced {
            intruders.min_by_key(|(_, unit)| unit.position.distance(lookout))
        } else {
            intruders.last()
        };
        self.refer_to(chosen?.0)
    }

    /// From the structure's top left corner.
    pub(crate) fn direction_from(&self, id: StructureId, target: Ref) -> Direction {
        self.structures[id].position.heading_to(self.position_of(target)).direction()
    }

    /// Says whether it has yet to face the target. The game reads where it points from its tile's picture.
    pub(crate) fn turn_structure(&mut self, id: StructureId, target: Ref) -> bool {
        let (tile, wanted) = (self.structures[id].position.tile(), self.direction_from(id, target));
        let has_rockets = self.structures[id].kind == StructureKind::RocketTurret;
        let facing_north = self.map.pictures.group(if has_rockets {
            PictureGroup::RocketTurret
        } else {
            PictureGroup::Turret
        })[2];
        let eighths @ 0..8 = self.map[tile].ground.wrapping_sub(facing_north) else { return true };
        let facing = Direction::North.turned(eighths as i8);
        let turned = match facing.eighths_to(wanted) {
            0 => return false,
            1..=3 => facing.turned(1),
            _ => facing.turned(-1),
        };
        self.map[tile].set_ground(facing_north + turned as u16);
        self.structures[id].picture_offset = turned as u16;
        self.touch(tile);
        true
    }
}
