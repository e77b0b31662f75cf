//! The shapes of footprints. Tiles are given as steps from the top left one.

use crate::basics::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub width: u8,
    pub height: u8,
    footprint: [i16; 9],
    ring: [i16; 16],
}

impl Layout {
    pub const ONE_TILE: Self = Self::new(1, 1);

    pub const fn size(&self) -> [u8; 2] {
        [self.width, self.height]
    }

    pub const fn new(width: u8, height: u8) -> Self {
        let (w, h) = (width as i16, height as i16);
        let mut layout = Self { width, height, footprint: [0; 9], ring: [0; 16] };
        let mut n = 0;
        while n < w * h {
            layout.footprint[n as usize] = n / w * 64 + n % w;
            n += 1;
        }
        let (mut x, mut y) = (0, -1);
        n = 0;
        while n < 2 * (w + h + 2) {
            layout.ring[n as usize] = y * 64 + x;
            match (x, y) {
                (_, -1) if x < w => x += 1,
                _ if x == w && y < h => y += 1,
                _ if x > -1 => x -= 1,
                _ => y -= 1,
            }
            n += 1;
        }
        layout
    }

    /// Row by row.
    pub fn footprint(&self) -> &[i16] {
        &self.footprint[..usize::from(self.width * self.height)]
    }

    /// The tiles around the footprint, corners included, clockwise from above its first tile.
    pub fn ring(&self) -> &[i16] {
        &self.ring[..usize::from(2 * (self.width + self.height + 2))]
    }

    /// Where shots are aimed, from the top left corner. A 3 by 2 is aimed at off its middle.
    pub fn aim_point(&self) -> (i16, i16) {
        match (self.width, self.height) {
            (3, 2) => (640, 256),
            (width, height) => (i16::from(width) * 128, i16::from(height) * 128),
        }
    }

    /// The tile that range is measured to, for a shooter who looks along this heading.
    pub fn nearest_edge(&self, seen_along: Heading) -> i16 {
        let edges = match (self.width, self.height) {
            (2, 2) => [65, 64, 64, 0, 0, 1, 1, 65],
            (3, 2) => [65, 64, 0, 0, 1, 2, 2, 66],
            (3, 3) => [129, 128, 64, 0, 1, 2, 66, 130],
            _ => [0; 8],
        };
        edges[seen_along.direction() as usize]
    }
}

/// Where the game probes for the tiles under a picture of this width, from its top left corner:
/// the other corners, and for a wide one the middles too.
pub(crate) fn probes(width: i16) -> impl Iterator<Item = (i16, i16)> {
    let (far, middle) = (width * 16, width / 2 * 16);
    let corners = [(0, far), (far, 0), (far, far)];
    let middles = [(middle, 0), (middle, far), (0, middle), (far, middle), (middle, middle)];
    corners.into_iter().chain(middles.into_iter().filter(move |_| width > 15))
}
