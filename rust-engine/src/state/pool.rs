//! Fixed slots for units or structures, and the order in which the game visits them.
//!
//! A freed slot keeps its contents, and the game reads them through references that outlive it.

use std::ops::{Index, IndexMut};

use super::tracked::{Key, Tracked};

#[derive(Clone, Debug)]
pub(crate) struct Pool<K, T, const COUNT: usize> {
    pub slots: Tracked<K, T, COUNT>,
    pub order: Vec<K>,
    /// The order when changes were last collected.
    pub reported_order: Vec<K>,
}

/// A place in a pool's order. Freeing an object at or before it makes the walk skip the next one.
#[derive(Default)]
pub(crate) struct Walk(usize);

impl<K: Key + PartialEq, T: Copy, const COUNT: usize> Pool<K, T, COUNT> {
    pub fn new(unused: T) -> Self {
        let slots = Tracked::new(unused);
        Self { slots, order: Vec::with_capacity(16), reported_order: Vec::new() }
    }

    pub fn next(&self, walk: &mut Walk, visible: impl Fn(&T) -> bool) -> Option<K> {
        loop {
            let id = *self.order.get(walk.0)?;
            walk.0 += 1;
            if visible(&self.slots[id]) {
                return Some(id);
            }
        }
    }

    /// Takes an object out of the order, and says whether it was in it.
    pub fn unlist(&mut self, id: K) -> bool {
        let place = self.order.iter().position(|&listed| listed == id);
        place.map(|place| self.order.remove(place)).is_some()
    }
}

impl<K: Key, T, const COUNT: usize> Index<K> for Pool<K, T, COUNT> {
    type Output = T;

    fn index(&self, id: K) -> &T {
        &self.slots[id]
    }
}

impl<K: Key, T: Copy, const COUNT: usize> IndexMut<K> for Pool<K, T, COUNT> {
    #[inline(always)]
    fn index_mut(&mut self, id: K) -> &mut T {
        &mut self.slots[id]
    }
}

impl<K: PartialEq, T: PartialEq, const COUNT: usize> PartialEq for Pool<K, T, COUNT> {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots && self.order == other.order
    }
}
