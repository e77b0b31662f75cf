//! The grid and its cells.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Cells to a side. The outermost are a margin around the map.
pub const GRID: i32 = 64;

/// A column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(pub i32, pub i32);

impl Cell {
    pub fn is_on_grid(self) -> bool {
        [self.0, self.1].iter().all(|n| (0..GRID).contains(n))
    }

    pub fn is_on_map(self) -> bool {
        [self.0, self.1].iter().all(|n| (1..GRID - 1).contains(n))
    }

    /// The rectangle that has this cell at its top left.
    pub fn block(self, width: i32, height: i32) -> impl Iterator<Item = Self> {
        (0..width).flat_map(move |x| (0..height).map(move |y| Self(self.0 + x, self.1 + y)))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Self(self.0 - 1, self.1 - 1).block(3, 3).filter(move |&cell| cell != self)
    }

    pub fn shares_side(self, other: Self) -> bool {
        self.0.abs_diff(other.0) + self.1.abs_diff(other.1) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.0, self.1)
    }
}
