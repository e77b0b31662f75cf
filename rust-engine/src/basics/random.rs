//! The game's two random generators.
//!
//! Nearly every rule draws bytes from a 24-bit shift register. It is not uniform, so "1 in 32" is
//! only roughly so. The map's edges and the starport use a linear congruential generator instead.
//! Both are part of the world, and a rule that draws once too often is wrong from then on.
//!
//! ```
//! use dune_engine::random::{ByteGenerator, RangeGenerator};
//!
//! let (mut one, mut other) = (ByteGenerator::new(7), ByteGenerator::new(0xFF00_0007));
//! assert_eq!(one.byte(), other.byte(), "the seed's top byte is never read");
//! assert!((3..=9).contains(&RangeGenerator::new(7).between(9, 3)));
//! ```

use super::geometry::{Heading, Position};

/// The generator of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteGenerator {
    feedback: u8,
    history: u16,
}

impl ByteGenerator {
    /// The seed that would start a generator where this one is.
    #[doc(hidden)]
    pub const fn state(self) -> u32 {
        let [high, low] = self.history.to_be_bytes();
        u32::from_le_bytes([self.feedback, high, low, 0])
    }

    /// Starts from the low 24 bits of the seed.
    pub const fn new(seed: u32) -> Self {
        let [feedback, high, low, _] = seed.to_le_bytes();
        Self { feedback, history: u16::from_be_bytes([high, low]) }
    }

    /// Draws once.
    pub fn byte(&mut self) -> u8 {
        let fresh = (self.feedback ^ (self.feedback >> 2) ^ !(self.history >> 15) as u8) & 1;
        self.history = (self.history << 1) + u16::from(self.feedback >> 1 & 1);
        self.feedback = fresh * 128 + self.feedback / 2;
        self.feedback ^ (self.history >> 8) as u8
    }

    /// A point up to `reach` sixteenths of a tile away, or `from` itself if that is off the grid.
    pub(crate) fn scatter(&mut self, from: Position, reach: u16) -> Position {
        self.try_scatter(from, reach).unwrap_or(from)
    }

    /// Likewise, but a point that has moved goes on to the middle of its tile.
    pub(crate) fn scatter_to_centre(&mut self, from: Position, reach: u16) -> Position {
        self.try_scatter(from, reach).map_or(from, Position::centred)
    }

    fn try_scatter(&mut self, from: Position, reach: u16) -> Option<Position> {
        if reach == 0 {
            return None;
        }
        let mut distance = u16::from(self.byte());
        while distance > reach {
            distance /= 2;
        }
        let heading = Heading(self.byte());
        let scaled = |part: i32| (part * i32::from(distance) / 128 * 16) as i16;
        let to = from.shifted(scaled(heading.east()), -scaled(heading.north()));
        (to.x.max(to.y) <= 0x4000).then_some(to)
    }
}

/// The generator of numbers in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RangeGenerator(u32);

impl RangeGenerator {
    /// Its 32 bits, which start as the seed.
    #[doc(hidden)]
    pub const fn state(self) -> u32 {
        self.0
    }

    /// The generator that has this [`state`](Self::state).
    #[doc(hidden)]
    pub const fn from_state(state: u32) -> Self {
        Self(state)
    }

    /// Starts from a seed.
    pub const fn new(seed: u16) -> Self {
        Self(seed as u32)
    }

    /// Draws a number between the two bounds, both included, in either order.
    pub fn between(&mut self, one: u16, other: u16) -> u16 {
        self.0 = self.0.wrapping_mul(22_695_477).wrapping_add(1);
        let fraction = (self.0 >> 16) % 32_768;
        one.min(other) + (fraction * (u32::from(one.abs_diff(other)) + 1) / 32_768) as u16
    }
}
