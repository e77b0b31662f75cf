//! The map generator. A scenario gives its landscape as one number.
//!
//! Random heights on a 16 by 16 lattice are interpolated to every tile and blurred. Two random
//! levels divide them into dunes, sand, rock and mountains. Up to 47 spice fields are then sprayed
//! on the sand, and each tile takes the picture whose edges suit its neighbours.
//!
//! ```
//! use dune_engine::{Action, Setup, Terrain, Tile, World};
//!
//! let mut world = World::new(&Setup::default())?;
//! world.apply(&Action::GenerateTerrain { seed: 353 })?;
//! assert!(Tile::all().any(|tile| world.terrain(tile) == Terrain::Spice));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{ByteGenerator, Refusal, Tile};
use crate::state::{Square, World, as_overlay, landscape};

type Grid<T> = [T; Tile::COUNT];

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
    fn takes_spice(self) -> bool {
        !matches!(self, Self::Rock | Self::Mountain)
    }
}

impl World {
    pub(crate) fn generate_terrain(&mut self, seed: u32) {
        let mut bytes = ByteGenerator::new(seed);
        let heights = blur(&interpolate(&lattice(&mut bytes)));
        let mut land = divide(&heights, &mut bytes);
        if spray_spice(&mut land, &mut bytes).is_none() {
            self.refuse(Refusal::EndlessSearch);
        }
        self.bytes = bytes;
        let pictures = &self.map.pictures;
        let overlay = as_overlay(pictures.landmarks().fog);
        self.map.squares.overwrite(|index| {
            let ground = pictures.landscape(shape(&land, index));
            Square { ground, base: ground, overlay, ..Square::default() }
        });
    }
}

/// Rough noise, then some hills, then some hollows.
fn lattice(bytes: &mut ByteGenerator) -> [u8; 273] {
    const BLOT: [i16; 21] =
        [0, -1, 1, -16, 16, -17, 17, -15, 15, -2, 2, -32, 32, -4, 4, -64, 64, -30, 30, -34, 34];
    let mut points = [0; 273];
    points[..272].fill_with(|| (bytes.byte() % 16).min(10));
    let hill: fn(u8, u8) -> u8 = |height, roll| (height + roll % 16) % 16;
    for (most, reshape) in [(16, hill), (4, |_, roll| roll % 4)] {
        for _ in 0..=bytes.byte() % most {
            let centre = i16::from(bytes.byte());
            for point in BLOT.map(|step| (centre + step).clamp(0, 272) as usize) {
                points[point] = reshape(points[point], bytes.byte());
            }
        }
    }
    points
}

/// Fills each 4 by 4 cell with means of pairs of points, coarse ones first.
///
/// Points are written as `xy` within the cell. The last column of cells reads the first, and writes
/// to it one row down; past the bottom the height is 0.
fn interpolate(lattice: &[u8; 273]) -> Grid<u8> {
    const PAIRS: [(usize, usize); 21] = [
        (0, 40),
        (40, 44),
        (0, 4),
        (4, 44),
        (0, 2),
        (2, 4),
        (0, 20),
        (20, 40),
        (40, 42),
        (42, 44),
        (4, 24),
        (24, 44),
        (40, 4),
        (20, 22),
        (0, 22),
        (40, 22),
        (2, 22),
        (22, 42),
        (22, 4),
        (22, 44),
        (22, 24),
    ];
    let mut heights = [0; Tile::COUNT];
    for cell in 0..256 {
        heights[cell / 16 * 256 + cell % 16 * 4] = lattice[cell];
    }
    for cell in 0..256 {
        let (left, top) = (cell % 16 * 4, cell / 16 * 4);
        for pair in PAIRS {
            // Alternate columns take their middle from the other diagonal.
            let (one, other) = if pair == (40, 4) && cell % 2 == 1 { (0, 44) } else { pair };
            let [one, other] = [one, other].map(|point| (left + point / 10, top + point % 10));
            let height =
                |(x, y): (usize, usize)| heights.get(y * 64 + x % 64).copied().unwrap_or(0);
            let mean = (height(one) + height(other)).div_ceil(2);
            let index = |(x, y): (usize, usize)| (y * 64) | x;
            if let Some(between) = heights.get_mut((index(one) + index(other)) / 2) {
                *between = mean;
            }
        }
    }
    heights
}

/// The mean of each 3 by 3 block, in which a tile stands in for its neighbours beyond the edge.
fn blur(heights: &Grid<u8>) -> Grid<u8> {
    let mut padded = [[0; 66]; 66];
    for (row, source) in padded[1..].iter_mut().zip(heights.chunks_exact(64)) {
        row[1..65].copy_from_slice(source);
    }
    let inside = |n: usize| if n.is_multiple_of(63) { 2 } else { 3 };
    let mut blurred = [0; Tile::COUNT];
    for (y, row) in blurred.chunks_exact_mut(64).enumerate() {
        let columns: [u8; 66] =
            std::array::from_fn(|x| padded[y][x] + padded[y + 1][x] + padded[y + 2][x]);
        for (x, mean) in row.iter_mut().enumerate() {
            let stand_ins = (9 - inside(x) * inside(y)) * padded[y + 1][x + 1];
            *mean = (columns[x] + columns[x + 1] + columns[x + 2] + stand_ins) / 9;
        }
    }
    blurred
}

fn divide(heights: &Grid<u8>, bytes: &mut ByteGenerator) -> Grid<Land> {
    let rock = (bytes.byte() % 16).clamp(8, 12);
    // A roll of 0 wraps, and makes dunes of nearly all the sand.
    let dune = (bytes.byte() % 4).wrapping_sub(1).min(rock - 3);
    let by_height: [Land; 16] = std::array::from_fn(|height| match height as u8 {
        height if height > rock + 4 => Land::Mountain,
        height if height >= rock => Land::Rock,
        height if height <= dune => Land::Dune,
        _ => Land::Sand,
    });
    heights.map(|height| by_height[usize::from(height % 16)])
}

fn spray_spice(land: &mut Grid<Land>, bytes: &mut ByteGenerator) -> Option<()> {
    const MOST_TRIES: usize = 1 << 24;
    for _ in 0..bytes.byte() & 0x2F {
        let mut spots = std::iter::repeat_with(|| {
            let y = bytes.byte();
            Tile::new(bytes.byte(), y)
        })
        .take(MOST_TRIES);
        let centre = spots.find(|spot| land[usize::from(spot.index())].takes_spice())?.centre();
        for _ in 0..bytes.byte() % 32 {
            let reach = bytes.byte() % 64;
            add_spice(land, bytes.scatter(centre, reach.into()).tile());
        }
    }
    Some(())
}

/// Spice on spice makes thick spice, which puts spice on the tiles around it. Beside rock it stays thin.
fn add_spice(land: &mut Grid<Land>, tile: Tile) {
    let index = usize::from(tile.index());
    match land[index] {
        Land::Rock | Land::Mountain => {}
        Land::Sand | Land::Dune => land[index] = Land::Spice,
        Land::Spice | Land::ThickSpice => {
            land[index] = Land::ThickSpice;
            let (x, y) = (usize::from(tile.x()), usize::from(tile.y()));
            for row in y.saturating_sub(1)..=(y + 1).min(63) {
                // Column 64 lands on the first column of the next odd row.
                for near in (x.saturating_sub(1)..=x + 1).map(|column| (row * 64) | column) {
                    match land[near] {
                        Land::Rock | Land::Mountain => land[index] = Land::Spice,
                        Land::ThickSpice => {}
                        _ => land[near] = Land::Spice,
                    }
                }
            }
        }
    }
}

fn shape(land: &Grid<Land>, index: usize) -> u16 {
    let here = land[index];
    let (first, also_joins) = match here {
        Land::Sand => return landscape::SAND,
        Land::Rock => (landscape::ROCK, Land::Mountain),
        Land::Dune => (landscape::DUNE, here),
        Land::Mountain => (landscape::MOUNTAIN, here),
        Land::Spice => (landscape::SPICE, Land::ThickSpice),
        Land::ThickSpice => (landscape::THICK_SPICE, here),
    };
    let (x, y) = (index % 64, index / 64);
    let joined = |exists: bool, at: usize| {
        let other = if exists { land[at % Tile::COUNT] } else { here };
        u16::from(other == here || other == also_joins)
    };
    first
        + joined(y > 0, index.wrapping_sub(64))
        + joined(x < 63, index + 1) * 2
        + joined(y < 63, index + 64) * 4
        + joined(x > 0, index.wrapping_sub(1)) * 8
}
