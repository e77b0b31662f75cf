//! Tiles, positions and the game's whole-number trigonometry.

use serde::{Deserialize, Serialize};

/// One square of the 64 by 64 grid, typed as `[x, y]` from the top left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "Vec<i64>", into = "[u8; 2]")]
pub struct Tile(u16);

impl Tile {
    pub(crate) const COUNT: usize = 4096;

    /// The tile in column `x` and row `y`. Both wrap at 64.
    pub const fn new(x: u8, y: u8) -> Self {
        Self((y as u16 % 64) * 64 + x as u16 % 64)
    }

    /// The tile with this [`index`](Self::index), which wraps at 4096.
    pub const fn from_index(index: u16) -> Self {
        Self(index % 4096)
    }

    /// Every tile, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..4096).map(Self)
    }

    /// Its number, counting row by row, as scenario files give it.
    pub const fn index(self) -> u16 {
        self.0 % 4096
    }

    /// Its column.
    pub const fn x(self) -> u8 {
        (self.0 % 64) as u8
    }

    /// Its row.
    pub const fn y(self) -> u8 {
        (self.0 / 64) as u8
    }

    /// Its middle, where a unit stands.
    pub const fn centre(self) -> Position {
        self.corner().shifted(128, 128)
    }

    pub(crate) const fn corner(self) -> Position {
        Position { x: self.x() as u16 * 256, y: self.y() as u16 * 256 }
    }

    /// Steps along the numbering, so that the end of one row adjoins the start of the next.
    pub(crate) fn step(self, by: i16) -> Option<Self> {
        let index = self.0.wrapping_add_signed(by);
        (index < 4096).then_some(Self(index))
    }

    /// The next tile in a direction. Like [`step`](Self::step), it runs over the ends of rows.
    pub(crate) fn neighbour(self, direction: Direction) -> Option<Self> {
        self.step(direction.step())
    }

    pub(crate) fn wrapping_step(self, by: i16) -> Self {
        Self::from_index(self.0.wrapping_add_signed(by))
    }

    /// The tile `dx` east and `dy` south of this one, if the grid reaches that far.
    pub fn beside(self, dx: i16, dy: i16) -> Option<Self> {
        let within = |from: u8, by| u16::from(from).checked_add_signed(by).filter(|&n| n < 64);
        Some(Self(within(self.y(), dy)? * 64 + within(self.x(), dx)?))
    }

    /// The way to step toward another tile: straight if it is over twice as far along one axis.
    pub(crate) fn direction_to(self, other: Self) -> Direction {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        let (across, down) = (self.x().abs_diff(other.x()), self.y().abs_diff(other.y()));
        let (west, south) = (other.x() < self.x(), other.y() > self.y());
        match (west, south) {
            _ if across >= down && across.div_ceil(2) > down => {
                if west {
                    West
                } else {
                    East
                }
            }
            _ if across < down && down.div_ceil(2) > across => {
                if south {
                    South
                } else {
                    North
                }
            }
            (false, false) => NorthEast,
            (false, true) => SouthEast,
            (true, true) => SouthWest,
            (true, false) => NorthWest,
        }
    }

    /// Whole tiles between the two, rounded down.
    pub(crate) fn distance(self, other: Self) -> u16 {
        self.corner().distance(other.corner()) / 256
    }
}

impl TryFrom<Vec<i64>> for Tile {
    type Error = String;

    fn try_from(numbers: Vec<i64>) -> Result<Self, String> {
        match numbers[..] {
            [x @ 0..64, y @ 0..64] => Ok(Self::new(x as u8, y as u8)),
            _ => Err(format!("{numbers:?} is not a tile: give [x, y], each from 0 to 63")),
        }
    }
}

impl From<Tile> for [u8; 2] {
    fn from(tile: Tile) -> Self {
        [tile.x(), tile.y()]
    }
}

impl std::fmt::Display for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}, {}]", self.x(), self.y())
    }
}

/// A point on the map, in 1/256ths of a tile. Coordinates wrap at 65,536.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Eastward.
    pub x: u16,
    /// Southward.
    pub y: u16,
}

impl Position {
    /// The top left corner, which the game also uses to mean "no position".
    pub(crate) const NONE: Self = Self { x: 0, y: 0 };
    /// Where a unit is that has never been on the map.
    pub(crate) const NOWHERE: Self = Self { x: u16::MAX, y: u16::MAX };

    /// The tile under it.
    pub const fn tile(self) -> Tile {
        Tile::new((self.x >> 8) as u8, (self.y >> 8) as u8)
    }

    /// The position `dx` east and `dy` south.
    pub const fn shifted(self, dx: i16, dy: i16) -> Self {
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }

    /// The game's distance: the longer leg plus half of the shorter.
    pub fn distance(self, other: Self) -> u16 {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        dx.max(dy).wrapping_add(dx.min(dy) / 2)
    }

    /// The distance in tiles, rounded to the nearest.
    pub(crate) fn tiles_to(self, other: Self) -> u16 {
        ((u32::from(self.distance(other)) + 128) / 256) as u16
    }

    /// The same spot of the next tile, or this one if that is off the grid.
    pub(crate) fn stepped(self, direction: Direction) -> Self {
        let sign = |part: i32| if part.abs() > 64 { 256 * part.signum() as i16 } else { 0 };
        let heading = direction.heading();
        let next = self.shifted(sign(heading.east()), -sign(heading.north()));
        if next.x.max(next.y) > 0x4000 { self } else { next }
    }

    pub(crate) const fn on_grid(self) -> bool {
        self.x < 0x4000 && self.y < 0x4000
    }

    pub(crate) const fn centred(self) -> Self {
        Self { x: self.x & 0xFF00 | 128, y: self.y & 0xFF00 | 128 }
    }

    /// Moves along a heading, at most 255 at a time.
    pub(crate) fn advanced(self, heading: Heading, distance: u16) -> Self {
        let scaled = |part: i32| {
            let length = (part.abs() * i32::from(distance.min(255)) + 64) / 128;
            (length * part.signum()) as i16
        };
        self.shifted(scaled(heading.east()), -scaled(heading.north()))
    }

    /// The heading to another position. A position lies east of itself.
    pub(crate) fn heading_to(self, to: Self) -> Heading {
        let mut dx = i32::from(to.x) - i32::from(self.x);
        let mut dy = i32::from(to.y) - i32::from(self.y);
        if dx.abs() + dy.abs() > 8000 {
            (dx, dy) = (dx / 2, dy / 2);
        }
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let slope = (long * 256).checked_div(short).unwrap_or(i32::MAX);
        let off_axis = COTANGENTS.iter().take_while(|&&limit| slope < limit).count() as u8;
        let off_vertical = if dx.abs() >= dy.abs() { 64 - off_axis } else { off_axis };
        let eastern = if dy > 0 { 128 - off_vertical } else { off_vertical };
        Heading(if dx < 0 { eastern.wrapping_neg() } else { eastern })
    }
}

/// The first of the nearest things. The game takes a distance of 0 for "none yet", and so passes
/// over a thing at that distance if another follows it.
pub(crate) fn nearest<T>(things: impl Iterator<Item = (T, u16)>) -> Option<T> {
    let best = things.reduce(|best, next| if best.1 == 0 || next.1 < best.1 { next } else { best });
    best.map(|(thing, _)| thing)
}

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// A tile's sides, clockwise.
    pub const SIDES: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    /// The steps to a tile and those beside it, in the order in which the game redraws them.
    pub const REDRAW_STEPS: [i16; 5] =
        [0, Self::East.step(), Self::West.step(), Self::North.step(), Self::South.step()];

    /// How far the next tile this way is along the numbering.
    pub const fn step(self) -> i16 {
        [-64, -63, 1, 65, 64, 63, -1, -65][self as usize]
    }

    /// Turned clockwise by eighths of a turn.
    pub fn turned(self, eighths: i8) -> Self {
        <Self as strum::VariantArray>::VARIANTS[(self as i8 + eighths).rem_euclid(8) as usize]
    }

    /// The eighths of a turn to another direction, from -3 to 4.
    pub fn eighths_to(self, other: Self) -> i8 {
        (other as i8 - self as i8 + 3).rem_euclid(8) - 3
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    pub const fn heading(self) -> Heading {
        Heading(self as u8 * 32)
    }

    /// A bit for each side that passes a test, north lowest. Pictures of edges are numbered so.
    pub fn side_bits(mut test: impl FnMut(Self) -> bool) -> u8 {
        Self::SIDES.into_iter().rev().fold(0, |bits, side| bits * 2 + u8::from(test(side)))
    }

    /// The nearest side, where a diagonal counts as the next one clockwise.
    pub fn side(self) -> Self {
        Self::SIDES[(self as usize).div_ceil(2) % 4]
    }
}

/// A direction, in 256ths of a turn clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading(pub u8);

/// 256 times the slope at which a heading moves one more step off the nearest axis.
const COTANGENTS: [i32; 32] = [
    16383, 10428, 5210, 3470, 2599, 2075, 1725, 1475, 1286, 1140, 1022, 925, 843, 774, 715, 663,
    618, 577, 541, 508, 478, 451, 427, 404, 383, 363, 345, 328, 311, 296, 282, 268,
];

/// 127 times the sine over a quarter turn, rounded down.
const SINES: [u8; 65] = [
    0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51, 54, 57, 59, 62, 65, 67, 70,
    73, 75, 78, 80, 82, 85, 87, 89, 91, 94, 96, 98, 100, 102, 103, 105, 107, 108, 110, 112, 113,
    114, 116, 117, 118, 119, 120, 121, 122, 123, 123, 124, 125, 125, 126, 126, 126, 126, 126, 127,
];

impl Heading {
    pub const NORTH: Self = Self(0);

    /// The eastward part of a step of 127.
    pub fn east(self) -> i32 {
        let within_half = self.0 % 128;
        let exact = i32::from(SINES[usize::from(within_half.min(128 - within_half))]);
        // At these four headings the game's table is one short.
        let size = exact - i32::from(matches!(self.0, 38 | 44 | 172 | 192));
        if self.0 < 128 { size } else { -size }
    }

    pub fn north(self) -> i32 {
        Self(self.0.wrapping_add(64)).east()
    }

    /// The nearest point of the compass.
    pub fn direction(self) -> Direction {
        <Direction as strum::VariantArray>::VARIANTS[usize::from(self.0.wrapping_add(16) / 32)]
    }

    /// The game subtracts headings as signed bytes, so those either side of south seem far apart.
    pub fn minus(self, other: Self) -> i16 {
        i16::from(self.0 as i8) - i16::from(other.0 as i8)
    }
}
