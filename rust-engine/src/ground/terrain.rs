//! The map generator. A scenario gives its landscape as one number, the seed of these steps.
//!
//! 1. Each tile gets a height from 0 to 15, as [`relief`] describes.
//! 2. Rock starts at a random height from 8 to 12, and mountains 5 above that. The lowest ground
//!    is dunes, and the rest is sand.
//! 3. There are 0 to 15 spice fields, or 32 to 47. Each starts on a random tile that is not rock,
//!    and scatters up to 31 grains within four tiles.
//! 4. A grain makes sand into spice. On spice it spreads to the tiles around, and makes its own
//!    tile thick unless that is beside rock.
//! 5. Each tile takes the picture whose edges suit its four neighbours, and is covered with fog.
//!
//! The game goes on drawing from the same generator, so the seed also decides the next rolls.
//!
//! ```
//! use dune_engine::{Action, Setup, Terrain, Tile, World};
//!
//! let mut world = World::new(&Setup::default())?;
//! world.apply(&Action::GenerateTerrain { seed: 353 })?;
//! assert!(Tile::all().any(|tile| world.terrain(tile) == Terrain::Spice));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ops::{Index, IndexMut};

use super::relief::{self, Heights};
use crate::basics::{ByteGenerator, Direction, Refusal, Tile};
use crate::state::{Square, World, as_overlay, landscape};

const MOUNTAINS_ABOVE_ROCK: u8 = 5;
/// The bits of a roll that give the number of spice fields. As 16 is not among them, 16 to 31 never come.
const FIELD_COUNT_BITS: u8 = 32 + 15;
/// A field has fewer grains than this, and each flies fewer sixteenths of a tile than this.
const GRAIN_LIMIT: u8 = 32;
const REACH_LIMIT: u8 = 64;
/// The game never gives up looking for sand. By now the generator has been through all of its states.
const MOST_TRIES: usize = 1 << 24;

impl World {
    pub(crate) fn generate_terrain(&mut self, seed: u32) {
        let mut bytes = ByteGenerator::new(seed);
        let heights = relief::roll_heights(&mut bytes);
        let mut land = Landscape::divide_by_height(&heights, &mut bytes);
        if let Err(refusal) = land.add_spice_fields(&mut bytes) {
            self.refuse(refusal);
        }
        self.bytes = bytes;
        self.lay_under_fog(&land);
    }

    fn lay_under_fog(&mut self, land: &Landscape) {
        let pictures = &self.map.pictures;
        let overlay = as_overlay(pictures.landmarks().fog);
        self.map.squares.overwrite(|index| {
            let ground = pictures.landscape(land.shape_at(Tile::from_index(index as u16)));
            Square { ground, base: ground, overlay, ..Square::default() }
        });
    }
}

/// What a tile is before it has a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Land {
    Sand,
    Dune,
    Spice,
    ThickSpice,
    Rock,
    Mountain,
}

impl Land {
    fn is_rocky(self) -> bool {
        matches!(self, Self::Rock | Self::Mountain)
    }
}

struct Landscape([Land; Tile::COUNT]);

impl Landscape {
    fn divide_by_height(heights: &Heights, bytes: &mut ByteGenerator) -> Self {
        let lowest_rock = (bytes.byte() % relief::LEVELS).clamp(8, 12);
        let highest_dune = match bytes.byte() % 4 {
            // The game subtracts 1 and wraps round, so one map in four has dunes nearly up to the rock.
            0 => lowest_rock - 3,
            roll => roll - 1,
        };
        let by_height: [Land; relief::LEVELS as usize] =
            std::array::from_fn(|height| match height as u8 {
                height if height >= lowest_rock + MOUNTAINS_ABOVE_ROCK => Land::Mountain,
                height if height >= lowest_rock => Land::Rock,
                height if height > highest_dune => Land::Sand,
                _ => Land::Dune,
            });
        Self(heights.map(|height| by_height[usize::from(height % relief::LEVELS)]))
    }

    fn add_spice_fields(&mut self, bytes: &mut ByteGenerator) -> Result<(), Refusal> {
        for _ in 0..bytes.byte() & FIELD_COUNT_BITS {
            let centre = self.random_sand(bytes).ok_or(Refusal::EndlessSearch)?.centre();
            for _ in 0..bytes.byte() % GRAIN_LIMIT {
                let reach = bytes.byte() % REACH_LIMIT;
                self.drop_grain(bytes.scatter(centre, reach.into()).tile());
            }
        }
        Ok(())
    }

    /// Dunes and spice count as sand here.
    fn random_sand(&self, bytes: &mut ByteGenerator) -> Option<Tile> {
        let random_tile = || {
            let (y, x) = (bytes.byte(), bytes.byte());
            Tile::new(x, y)
        };
        std::iter::repeat_with(random_tile).take(MOST_TRIES).find(|&tile| !self[tile].is_rocky())
    }

    fn drop_grain(&mut self, tile: Tile) {
        match self[tile] {
            Land::Rock | Land::Mountain => {}
            Land::Sand | Land::Dune => self[tile] = Land::Spice,
            Land::Spice | Land::ThickSpice => self.spread_spice(tile),
        }
    }

    fn spread_spice(&mut self, from: Tile) {
        let (x, y) = (u16::from(from.x()), u16::from(from.y()));
        let mut is_beside_rock = false;
        for row in y.saturating_sub(1)..(y + 2).min(64) {
            for column in x.saturating_sub(1)..x + 2 {
                // The game does not stop at the east edge: column 64 is the first of an odd row.
                let near = Tile::from_index((row * 64) | column);
                match self[near] {
                    Land::Rock | Land::Mountain => is_beside_rock = true,
                    Land::Sand | Land::Dune => self[near] = Land::Spice,
                    Land::Spice | Land::ThickSpice => {}
                }
            }
        }
        self[from] = if is_beside_rock { Land::Spice } else { Land::ThickSpice };
    }

    /// A tile's place among the landscape's pictures. Each land but sand has 16, with a bit for each
    /// side on which it carries on: into more of itself, into what lies on it, or off the grid.
    fn shape_at(&self, tile: Tile) -> u16 {
        let here = self[tile];
        let (first_shape, on_top) = match here {
            Land::Sand => return landscape::SAND,
            Land::Dune => (landscape::DUNE, here),
            Land::Spice => (landscape::SPICE, Land::ThickSpice),
            Land::ThickSpice => (landscape::THICK_SPICE, here),
            Land::Rock => (landscape::ROCK, Land::Mountain),
            Land::Mountain => (landscape::MOUNTAIN, here),
        };
        let carries_on = |is_edge: bool, side: Direction| {
            let next = self[tile.wrapping_step(side.step())];
            u16::from(is_edge | (next == here) | (next == on_top))
        };
        first_shape
            + carries_on(tile.y() == 0, Direction::North)
            + carries_on(tile.x() == 63, Direction::East) * 2
            + carries_on(tile.y() == 63, Direction::South) * 4
            + carries_on(tile.x() == 0, Direction::West) * 8
    }
}

impl Index<Tile> for Landscape {
    type Output = Land;

    fn index(&self, tile: Tile) -> &Land {
        &self.0[usize::from(tile.index())]
    }
}

impl IndexMut<Tile> for Landscape {
    fn index_mut(&mut self, tile: Tile) -> &mut Land {
        &mut self.0[usize::from(tile.index())]
    }
}
