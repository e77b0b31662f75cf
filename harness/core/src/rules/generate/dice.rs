//! The generators' source of choices: SplitMix64, written out because recordings depend on its stream.

use std::cell::Cell;

/// The number that dice start from, and the rolls that are to be other than they would, each by its place.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recipe {
    pub number: u64,
    pub changes: Vec<(u32, u32)>,
}

impl Recipe {
    pub(super) fn roll(&self, place: u32) -> u32 {
        if let Some(&(_, roll)) = self.changes.iter().find(|it| it.0 == place) {
            return roll;
        }
        let state =
            self.number.wrapping_add(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(u64::from(place) + 1));
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) >> 32) as u32
    }
}

/// Rolling needs no `&mut`, so that a roll can be an argument of the scene's own methods.
pub struct Dice {
    recipe: Recipe,
    pub(super) rolled: Cell<u32>,
}

impl Dice {
    pub fn new(number: u64) -> Self {
        Self::of(Recipe { number, changes: Vec::new() })
    }

    pub(super) fn of(recipe: Recipe) -> Self {
        Self { recipe, rolled: Cell::new(0) }
    }

    pub fn word(&self) -> u32 {
        self.recipe.roll(self.rolled.replace(self.rolled.get().wrapping_add(1)))
    }

    pub fn byte(&self) -> u8 {
        self.word() as u8
    }

    pub fn below(&self, count: usize) -> usize {
        ((u64::from(self.word()) * count as u64) >> 32) as usize
    }

    /// Both ends included.
    pub fn between(&self, low: u16, high: u16) -> u16 {
        low + self.below(usize::from(high - low) + 1) as u16
    }

    /// From `-reach` to `reach`.
    pub fn spread(&self, reach: u16) -> i16 {
        self.between(0, 2 * reach) as i16 - reach as i16
    }

    pub fn percent(&self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn one_in(&self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the first choices at this chance, and otherwise one of the second.
    pub fn pick_either<T: Clone>(&self, chance: usize, first: &[T], second: &[T]) -> T {
        self.pick(if self.percent(chance) { first } else { second })
    }

    /// Like `pick`, for a list that may be empty.
    pub fn any_of<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// A number between two at this chance, and otherwise 0.
    pub fn sometimes(&self, chance: usize, low: u16, high: u16) -> u16 {
        if self.percent(chance) { self.between(low, high) } else { 0 }
    }

    /// From a tile's middle to any point of it.
    pub fn offset(&self) -> [i16; 2] {
        [self.spread(127), self.spread(127)]
    }

    pub fn maybe<T>(&self, chance: usize, make: impl FnOnce() -> T) -> Option<T> {
        self.percent(chance).then(make)
    }

    /// A threshold, or one either side of it.
    pub fn around(&self, thresholds: &[u16]) -> u16 {
        self.pick(thresholds).saturating_add_signed(self.spread(1))
    }

    /// Any 16 bits: often a small number, or one at which arithmetic wraps.
    pub fn any_number(&self) -> u16 {
        match self.below(4) {
            0 => self.around(&[1, 128, 256, 32_768, 65_534]),
            1 => self.word() as u16,
            2 => self.between(0, 1500),
            _ => self.between(0, 40),
        }
    }

    pub fn any_byte(&self) -> u8 {
        self.any_number() as u8
    }

    /// Mostly around a threshold, otherwise anything up to `most`.
    pub fn biased(&self, thresholds: &[u16], most: u16) -> u16 {
        if self.percent(60) { self.around(thresholds) } else { self.between(0, most) }
    }
}
