//! Laying and thinning spice, and keeping the edges of its pictures joined.
//!
//! Sand thickens to spice and then to thick spice, and thins the same way back. A spill covers the
//! sand in a circle, half of its rim at random, and thickens the middle. A bloom that bursts takes
//! the unit on it, and spills spice for five tiles around.
//!
//! A search for spice takes the nearest free thick spice within three tiles, or else the nearest
//! free thin spice.

use crate::basics::{Blast, Direction, House, Terrain, Tile};
use crate::state::{ALTERED, Speech, World, landscape};

const BLOOM_RADIUS: u8 = 5;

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
            Terrain::Sand | Terrain::Dune => self.repaint_spice(tile, landscape::SPICE),
            Terrain::Spice => self.repaint_spice(tile, landscape::THICK_SPICE),
            _ => {}
        }
    }

    pub(crate) fn thin_spice(&mut self, tile: Tile) {
        match self.terrain(tile) {
            Terrain::ThickSpice => self.repaint_spice(tile, landscape::SPICE),
            Terrain::Spice => self.repaint_spice(tile, landscape::SAND),
            _ => {}
        }
    }

    /// A bloom that bursts takes the unit on it, and leaves a field.
    pub(crate) fn burst_bloom(&mut self, tile: Tile, finder: House) {
        if let Some(victim) = self.map[tile].unit() {
            self.remove_unit(victim);
        }
        self.map[tile].restore_ground();
        self.show_explosion(Blast::BloomTremor, tile.centre());
        if finder == self.player {
            self.announce(Speech::BloomFound);
        }
        self.spill_spice(tile, BLOOM_RADIUS);
    }

    /// The nearest free thick spice within 3 tiles, or else the nearest free thin spice.
    ///
    /// It looks in a square, but takes nothing more than a tile past the radius. If that is all
    /// that there is, it gives the starting tile.
    pub(crate) fn nearest_spice(&self, from: Tile, radius: u16) -> Option<Tile> {
        let span = self.map_size.span();
        let reach = radius.min(64) as u8;
        let within = |middle: u8| {
            span.start.max(middle.saturating_sub(reach))..span.end.min(middle + reach + 1)
        };
        let [mut thick, mut thin] = [(radius.wrapping_add(1), from); 2];
        let mut found = false;
        for y in within(from.y()) {
            for tile in within(from.x()).map(|x| Tile::new(x, y)) {
                let best = match self.terrain(tile) {
                    Terrain::ThickSpice if tile.distance(from) < 4 => &mut thick,
                    Terrain::Spice => &mut thin,
                    _ => continue,
                };
                let is_free = !self.map[tile].occupied();
                found |= is_free;
                if is_free && tile.distance(from) <= best.0 {
                    *best = (tile.distance(from), tile);
                }
            }
        }
        // The game takes the first tile of the grid for "none".
        Some(if thick.0 <= radius { thick.1 } else { thin.1 })
            .filter(|&tile| found && tile != Tile::default())
    }

    /// Changes a tile, and reshapes the edges of the spice on and beside it.
    fn repaint_spice(&mut self, tile: Tile, shape: u16) {
        self.paint(tile, shape);
        for near in Direction::REDRAW_STEPS.map(|step| tile.wrapping_step(step)) {
            self.touch(near);
            let (first, joins): (u16, fn(Terrain) -> bool) = match self.terrain(near) {
                Terrain::Spice => (landscape::SPICE, Terrain::is_spice),
                Terrain::ThickSpice => {
                    (landscape::THICK_SPICE, |other| other == Terrain::ThickSpice)
                }
                _ => continue,
            };
            let joined = |side| near.neighbour(side).is_none_or(|next| joins(self.terrain(next)));
            let shape = u16::from(Direction::side_bits(joined));
            self.paint(near, first + shape);
        }
    }

    fn paint(&mut self, tile: Tile, shape: u16) {
        let picture = self.map.pictures.landscape(shape);
        let square = &mut self.map[tile];
        (square.ground, square.base) = (picture, picture + ALTERED);
    }
}
