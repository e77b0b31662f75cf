//! Laying and thinning spice, and keeping the edges of its pictures joined.

use crate::basics::{Direction, Terrain, Tile};
use crate::state::{World, sprite};

impl World {
    /// Covers the sand in a circle, half of its rim at random, and thickens the middle.
    ///
    /// Past an edge of the grid the game's tile numbers wrap, to tiles too far away to be covered.
    pub(crate) fn spill_spice(&mut self, centre: Tile, radius: u8) {
        if radius == 0 {
            return;
        }
        let reach = -i16::from(radius)..=i16::from(radius);
        for dy in reach.clone() {
            for tile in reach.clone().filter_map(|dx| centre.beside(dx, dy)) {
                let covered = match centre.distance(tile).cmp(&radius.into()) {
                    std::cmp::Ordering::Equal => self.bytes.byte() % 2 == 1,
                    other => other.is_lt(),
                };
                if covered && self.terrain(tile) != Terrain::Spice {
                    self.thicken_spice(tile);
                }
            }
        }
        self.thicken_spice(centre);
    }

    fn thicken_spice(&mut self, tile: Tile) {
        match self.terrain(tile) {
            Terrain::Sand | Terrain::Dune => self.repaint_spice(tile, sprite::SPICE),
            Terrain::Spice => self.repaint_spice(tile, sprite::THICK_SPICE),
            _ => {}
        }
    }

    /// Changes a tile, and reshapes the edges of the spice on and beside it.
    pub(crate) fn repaint_spice(&mut self, tile: Tile, picture: u16) {
        self.paint(tile, picture);
        for near in Direction::REDRAW_STEPS.map(|step| tile.wrapping_step(step)) {
            let (first, joins): (u16, fn(Terrain) -> bool) = match self.terrain(near) {
                Terrain::Spice => (sprite::SPICE, Terrain::is_spice),
                Terrain::ThickSpice => (sprite::THICK_SPICE, |other| other == Terrain::ThickSpice),
                _ => continue,
            };
            let joined = |side| near.neighbour(side).is_none_or(|next| joins(self.terrain(next)));
            let shape = u16::from(Direction::side_bits(joined));
            self.paint(near, first + shape);
        }
    }

    fn paint(&mut self, tile: Tile, picture: u16) {
        let square = &mut self.map[tile];
        (square.ground, square.base) = (picture, picture + sprite::ALTERED);
    }
}
