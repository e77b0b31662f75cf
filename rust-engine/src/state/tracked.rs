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
pub(crate) struct Tracked<K, T> {
    items: Vec<T>,
    written: Vec<bool>,
    before: Vec<(usize, T)>,
    key: PhantomData<K>,
}

impl<K, T: Copy> Tracked<K, T> {
    pub fn new(fill: T, count: usize) -> Self {
        let before = Vec::with_capacity(count.min(64));
        Self { items: vec![fill; count], written: vec![false; count], before, key: PhantomData }
    }

    /// Replaces every item, given its slot.
    pub fn overwrite(&mut self, mut item: impl FnMut(usize) -> T) {
        let slots = self.items.iter().copied().enumerate().zip(&self.written);
        self.before.reserve(self.items.len());
        self.before.extend(slots.filter(|(_, written)| !**written).map(|(old, _)| old));
        self.written.fill(true);
        self.items.iter_mut().enumerate().for_each(|(slot, old)| *old = item(slot));
    }

    /// Kept out of line, as every write to the world would otherwise hold a copy of it.
    #[inline(never)]
    fn remember(&mut self, slot: usize) {
        self.written[slot] = true;
        self.before.push((slot, self.items[slot]));
    }

    /// Visits each item written since the last call, in order: its slot, then and now.
    pub fn drain(&mut self, mut visit: impl FnMut(usize, &T, &T)) {
        self.before.sort_unstable_by_key(|&(slot, _)| slot);
        for (slot, before) in &self.before {
            self.written[*slot] = false;
            visit(*slot, before, &self.items[*slot]);
        }
        self.before.clear();
    }
}

impl<K: Key, T> Index<K> for Tracked<K, T> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        &self.items[key.slot()]
    }
}

impl<K: Key, T: Copy> IndexMut<K> for Tracked<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        let slot = key.slot();
        if !self.written[slot] {
            self.remember(slot);
        }
        &mut self.items[slot]
    }
}

impl<K, T: PartialEq> PartialEq for Tracked<K, T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}
