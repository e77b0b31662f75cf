//! The heights from which the map generator makes its [terrain](super::terrain).
//!
//! 1. Every fourth tile each way is a point of a 16 by 16 *lattice*, and rolls a height up to 10.
//! 2. Up to 16 hills are added to the lattice, and then up to 4 hollows are dug.
//! 3. The tiles between the points are filled in, each with the mean of two that are known already.
//! 4. Each tile takes the mean of the 3 by 3 block around it.
//!
//! A height has four bits, so a hill that grows past 15 starts again from 0.

use crate::basics::{ByteGenerator, Tile};

/// A height for each tile, row by row.
pub(super) type Heights = [u8; Tile::COUNT];
pub(super) const LEVELS: u8 = 16;

/// Tiles along a side of the grid, and of one cell of the lattice.
const GRID: usize = 64;
const CELL: usize = 4;
const CELLS_ACROSS: usize = GRID / CELL;

pub(super) fn roll_heights(bytes: &mut ByteGenerator) -> Heights {
    let mut lattice = Lattice::roll(bytes);
    lattice.reshape(bytes, Lattice::MOST_HILLS, |height, roll| (height + roll % LEVELS) % LEVELS);
    lattice.reshape(bytes, Lattice::MOST_HOLLOWS, |_, roll| roll % 4);
    blur(&lattice.fill_in())
}

/// Heights, row by row. Those after the 16th row never reach the map, but still use up rolls.
struct Lattice([u8; Self::ROLLED + 1]);

impl Lattice {
    const ROLLED: usize = CELLS_ACROSS * (CELLS_ACROSS + 1);
    const MOST_HILLS: u8 = 16;
    const MOST_HOLLOWS: u8 = 4;
    /// The points of a hill or a hollow, as steps along the numbering from its centre.
    const PATCH: [i16; 21] =
        [0, -1, 1, -16, 16, -17, 17, -15, 15, -2, 2, -32, 32, -4, 4, -64, 64, -30, 30, -34, 34];

    fn roll(bytes: &mut ByteGenerator) -> Self {
        let mut points = [0; _];
        points[..Self::ROLLED].fill_with(|| (bytes.byte() % LEVELS).min(10));
        Self(points)
    }

    /// Changes at least one patch, with a roll for each point. What overhangs the top or the
    /// bottom falls on the first or the last point.
    fn reshape(&mut self, bytes: &mut ByteGenerator, most: u8, new_height: impl Fn(u8, u8) -> u8) {
        for _ in 0..=bytes.byte() % most {
            let centre = i16::from(bytes.byte());
            for step in Self::PATCH {
                let height = &mut self.0[(centre + step).clamp(0, Self::ROLLED as i16) as usize];
                *height = new_height(*height, bytes.byte());
            }
        }
    }

    fn fill_in(&self) -> Heights {
        let corner_of =
            |cell: usize| Point { x: cell % CELLS_ACROSS * CELL, y: cell / CELLS_ACROSS * CELL };
        let cells = 0..CELLS_ACROSS * CELLS_ACROSS;
        let mut heights = [0; Tile::COUNT];
        cells.clone().for_each(|cell| heights[corner_of(cell).index()] = self.0[cell]);
        cells.for_each(|cell| fill_cell(&mut heights, corner_of(cell)));
        heights
    }
}

/// A column and a row. Either may be one past the grid, on the far side of the last cells.
#[derive(Clone, Copy)]
struct Point {
    x: usize,
    y: usize,
}

impl Point {
    fn index(self) -> usize {
        self.y * GRID + self.x
    }

    fn halfway_to(self, other: Self) -> Self {
        Self { x: (self.x + other.x) / 2, y: (self.y + other.y) / 2 }
    }
}

/// From its corners come the middles of its sides, the rest of its sides, its middle, and the rest.
fn fill_cell(heights: &mut Heights, north_west: Point) {
    let corner = |east, south| Point { x: north_west.x + east, y: north_west.y + south };
    let (north_east, south_west, south_east) =
        (corner(CELL, 0), corner(0, CELL), corner(CELL, CELL));
    let north = fill_between(heights, north_west, north_east);
    let east = fill_between(heights, north_east, south_east);
    let west = fill_between(heights, north_west, south_west);
    let south = fill_between(heights, south_west, south_east);
    let rim = [north_west, north, north_east, east, south_east, south, south_west, west];
    for (place, &point) in rim.iter().enumerate() {
        fill_between(heights, point, rim[(place + 1) % rim.len()]);
    }
    // Columns of cells take turns in which diagonal gives the middle.
    let middle = if north_west.x.is_multiple_of(2 * CELL) {
        fill_between(heights, north_east, south_west)
    } else {
        fill_between(heights, north_west, south_east)
    };
    for point in rim {
        fill_between(heights, middle, point);
    }
}

/// Gives the point halfway between two the mean of their heights, and returns that point.
///
/// The column past the grid is *read* from the first column of the same row, but *written* to the
/// first column of the next. The row past the grid has a height of 0.
#[inline(always)]
fn fill_between(heights: &mut Heights, one: Point, other: Point) -> Point {
    let height = |at: Point| heights.get(at.y * GRID + at.x % GRID).copied().unwrap_or(0);
    let (between, mean) = (one.halfway_to(other), (height(one) + height(other)).div_ceil(2));
    if let Some(height) = heights.get_mut(between.index()) {
        *height = mean;
    }
    between
}

/// The mean of each 3 by 3 block. A tile on the edge counts itself for each neighbour that it lacks.
fn blur(heights: &Heights) -> Heights {
    // A border of zeros lets every block be added up alike.
    let mut bordered = [[0; GRID + 2]; GRID + 2];
    for (row, source) in bordered[1..].iter_mut().zip(heights.chunks_exact(GRID)) {
        row[1..=GRID].copy_from_slice(source);
    }
    let block_length = |along: usize| if along == 0 || along == GRID - 1 { 2 } else { 3 };
    let mut blurred = [0; Tile::COUNT];
    for (y, row) in blurred.chunks_exact_mut(GRID).enumerate() {
        let column_sums: [u8; GRID + 2] =
            std::array::from_fn(|x| bordered[y][x] + bordered[y + 1][x] + bordered[y + 2][x]);
        for (x, mean) in row.iter_mut().enumerate() {
            let sum = column_sums[x] + column_sums[x + 1] + column_sums[x + 2];
            let lacking = 9 - block_length(x) * block_length(y);
            *mean = (sum + lacking * bordered[y + 1][x + 1]) / 9;
        }
    }
    blurred
}
