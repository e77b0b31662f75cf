//! An array that remembers what it held before it was written to, so that finding the changes to a
//! world costs as much as the changes and not as much as the world.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub(crate) trait Key: Copy {
    fn slot(self) -> usize;
}

impl Key for usize {
    fn slot(self) -> usize {
        self
    }
}

impl Key for crate::basics::House {
    fn slot(self) -> usize {
        self as usize
    }
}

impl Key for crate::basics::Tile {
    fn slot(self) -> usize {
        self.index().into()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tracked<K, T, const COUNT: usize> {
    items: Box<[T; COUNT]>,
    /// What the written items held, in the order of their first writes.
    before: Vec<T>,
    /// For each slot, its place among those from 1, or 0 if it has not been written.
    places: Box<[u16; COUNT]>,
    /// A bit for each written slot, which gives them in order with no sort.
    written: Box<[u64]>,
    key: PhantomData<K>,
}

/// `repeat` copies in ever larger blocks, which is quicker than writing the items one by one.
fn filled<T: Copy, const COUNT: usize>(fill: T) -> Box<[T; COUNT]> {
    [fill].repeat(COUNT).try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

impl<K, T: Copy, const COUNT: usize> Tracked<K, T, COUNT> {
    pub fn new(fill: T) -> Self {
        Self {
            items: filled(fill),
            before: Vec::with_capacity(COUNT.min(16)),
            places: Box::new([0; COUNT]),
            written: vec![0; COUNT.div_ceil(64)].into(),
            key: PhantomData,
        }
    }

    /// Replaces every item, given its slot.
    pub fn overwrite(&mut self, mut item: impl FnMut(usize) -> T) {
        (0..COUNT).for_each(|slot| *self.for_writing(slot) = item(slot));
    }

    #[inline(always)]
    pub fn for_writing(&mut self, slot: usize) -> &mut T {
        if self.places[slot] == 0 {
            self.remember(slot);
        }
        &mut self.items[slot]
    }

    /// Kept out of line, as every write to the world would otherwise hold a copy of it.
    #[cold]
    #[inline(never)]
    fn remember(&mut self, slot: usize) {
        self.before.push(self.items[slot]);
        self.places[slot] = self.before.len() as u16;
        self.written[slot / 64] |= 1 << (slot % 64);
    }

    /// Visits each item written since the last call, in order: its slot, then and now.
    pub fn drain(&mut self, mut visit: impl FnMut(usize, &T, &T)) {
        if self.before.is_empty() {
            return;
        }
        for (word, bits) in self.written.iter_mut().enumerate() {
            while *bits != 0 {
                let slot = word * 64 + bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                let place = usize::from(std::mem::take(&mut self.places[slot]));
                visit(slot, &self.before[place - 1], &self.items[slot]);
            }
        }
        self.before.clear();
    }
}

impl<K: Key, T, const COUNT: usize> Index<K> for Tracked<K, T, COUNT> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        &self.items[key.slot()]
    }
}

impl<K: Key, T: Copy, const COUNT: usize> IndexMut<K> for Tracked<K, T, COUNT> {
    #[inline(always)]
    fn index_mut(&mut self, key: K) -> &mut T {
        self.for_writing(key.slot())
    }
}

impl<K, T: PartialEq, const COUNT: usize> PartialEq for Tracked<K, T, COUNT> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}
