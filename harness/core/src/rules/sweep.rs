//! Small domains, tried completely.

use dune_engine::Tile;

use crate::cases::Case;

/// A tile far from every edge.
pub const MIDDLE: Tile = Tile::new(30, 30);

pub struct Sweep {
    pub name: &'static str,
    /// How many values each varied input has.
    pub sizes: &'static [u64],
    pub build: fn(&mut Case, &[usize]),
}

impl Sweep {
    pub fn count(&self) -> u64 {
        self.sizes.iter().product()
    }

    pub fn case(&self, mut index: u64) -> Case {
        let mut digit = |size: &u64| {
            let value = index % size;
            index /= size;
            value as usize
        };
        let mut case = Case::default();
        (self.build)(&mut case, &self.sizes.iter().map(&mut digit).collect::<Vec<_>>());
        case
    }
}
