//! Walls are tiles, and have no health: a hit either breaks one or does nothing.
//!
//! Damage of the wall's hit points or more always breaks it, and less does so with a chance in
//! proportion. It leaves rubble, except under fog, where it is at once whole again. Each wall takes
//! the picture that joins it to the walls and rubble on its four sides.

use crate::basics::{Direction, House, Refusal, StructureKind, Terrain, Tile};
use crate::state::{ALTERED, World, as_overlay};

/// A wall's shape. The index has a base-3 digit for each side, north lowest: open, wall or rubble.
const SHAPES: [u8; 81] = [
    0, 3, 12, 1, 2, 19, 13, 20, 21, 3, 3, 16, 4, 5, 31, 22, 32, 33, 17, 17, 18, 23, 34, 35, 24, 36,
    37, 1, 6, 28, 1, 7, 52, 13, 53, 54, 8, 9, 45, 10, 11, 59, 38, 60, 61, 25, 46, 47, 39, 62, 63,
    40, 64, 65, 14, 29, 30, 14, 55, 56, 15, 57, 58, 26, 48, 49, 41, 66, 67, 42, 68, 69, 27, 50, 51,
    43, 70, 71, 44, 72, 73,
];

impl World {
    pub(crate) fn raise_wall(&mut self, owner: House, at: Tile) {
        self.cover_ground(at, self.map.pictures.landmarks().rubble + 1, owner);
        self.map.clear_overlay_if_in_view(at);
        self.join_walls(at);
    }

    /// Damage of the wall's hit points or more breaks it, and less does so in proportion.
    pub(crate) fn hit_wall(&mut self, at: Tile, damage: u16) {
        let strength = u32::from(self.figures(StructureKind::Wall).hitpoints);
        let damage = u32::from(damage);
        if damage >= strength || u32::from(self.bytes.byte()) <= damage * 256 / strength {
            self.map[at].restore_ground();
            // Under fog it leaves no rubble, and so is at once rebuilt by the joining below.
            if self.map.in_full_view(at) {
                self.map[at].overlay = as_overlay(self.map.pictures.landmarks().rubble);
            }
            self.join_walls(at);
            self.touch(at);
        }
    }

    fn join_walls(&mut self, at: Tile) {
        for neighbour in Direction::SIDES.into_iter().filter_map(|side| at.neighbour(side)) {
            if self.map.terrain(neighbour) == Terrain::Wall {
                self.shape_wall(neighbour);
            }
        }
        self.shape_wall(at);
    }

    fn shape_wall(&mut self, at: Tile) {
        let mut pattern = 0;
        for side in Direction::SIDES.into_iter().rev() {
            let Some(neighbour) = at.neighbour(side) else {
                return self.refuse(Refusal::WallOnEdge);
            };
            let digit = match self.map.terrain(neighbour) {
                Terrain::Wall => 1,
                Terrain::DestroyedWall => 2,
                _ => 0,
            };
            pattern = pattern * 3 + digit;
        }
        let picture = self.map.pictures.landmarks().rubble + 1 + u16::from(SHAPES[pattern]);
        if self.terrain(at) != Terrain::DestroyedWall && self.map[at].ground != picture {
            self.map[at].set_ground(picture);
            self.map[at].base |= ALTERED;
            self.touch(at);
        }
    }
}
