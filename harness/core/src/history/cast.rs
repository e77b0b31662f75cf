//! Tells apart the units and structures that take turns in one slot.

use std::collections::HashMap;

use dune_engine::view::{Deed, Party};
use dune_engine::{House, Item};

/// A unit or structure, as it was at some moment.
#[derive(Clone, Copy)]
pub struct Object {
    /// No other object of the mission has it.
    pub id: usize,
    pub kind: Item,
    /// Its slot, by which orders name it.
    pub number: u8,
    pub house: House,
}

/// What is kept of an object from one deed to the next.
#[derive(Default)]
pub struct Life {
    pub is_over: bool,
    /// What a harvester's load has paid so far.
    pub earned: u32,
}

#[derive(Default)]
pub struct Cast {
    /// By whether it is a unit, and its slot.
    holders: HashMap<(bool, u8), usize>,
    lives: Vec<Life>,
    /// Who fired the shot in each slot.
    shooters: HashMap<u8, Object>,
}

fn is_shot(party: Party) -> bool {
    matches!(party.item, Item::Unit(kind) if kind.is_projectile())
}

fn slot_of(kind: Item, number: u8) -> (bool, u8) {
    (matches!(kind, Item::Unit(_)), number)
}

impl Cast {
    /// Takes note of something that has just been created.
    pub fn add(&mut self, &Deed { to, by, .. }: &Deed) {
        self.holders.remove(&slot_of(to.item, to.slot));
        if is_shot(to) {
            match by.map(|it| self.behind(it)) {
                Some(shooter) => self.shooters.insert(to.slot, shooter),
                None => self.shooters.remove(&to.slot),
            };
        }
    }

    /// An object gets its id when it is first asked about.
    pub fn id(&mut self, kind: Item, number: u8) -> usize {
        *self.holders.entry(slot_of(kind, number)).or_insert_with(|| {
            self.lives.push(Life::default());
            self.lives.len() - 1
        })
    }

    pub fn object(&mut self, Party { item, slot, house, .. }: Party) -> Object {
        Object { id: self.id(item, slot), kind: item, number: slot, house }
    }

    /// For a shot, whoever fired it.
    pub fn behind(&mut self, party: Party) -> Object {
        let shooter = self.shooters.get(&party.slot).filter(|_| is_shot(party)).copied();
        shooter.unwrap_or_else(|| self.object(party))
    }

    pub fn life(&mut self, object: Object) -> &mut Life {
        &mut self.lives[object.id]
    }
}
