//! The window in which the player chooses what to build or buy.
//!
//! The game stands still meanwhile. Choosing an item replaces the builder's order. A starport takes
//! the money at once, for as many as are in stock and can be paid for, and does not check the unit
//! cap. After a unit that gets no slot, the rest are neither sent nor refunded.

use super::click::Click;
use crate::basics::{Item, Refusal, StructureKind};
use crate::state::{Cursor, Event, Ref, StructureId, World};

const MOST_LINES: usize = 25;

pub(crate) struct Line {
    pub item: Item,
    price: u16,
    /// How many can be had, or -1 if it is greyed out.
    pub available: i8,
    /// How many a starport has been paid for.
    pub count: u8,
}

/// How the player leaves a menu.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    Resume,
    Upgrade,
    Build(Item),
    /// What has been paid for.
    Buy,
}

impl World {
    /// Opens a builder's menu, makes a choice if it can be made, and says whether it was.
    pub(super) fn use_menu(&mut self, id: StructureId, wanted: Click<Ref>) -> bool {
        let Some(upgrade_price) = self.open_menu(id) else { return false };
        let kind = self.structures[id].kind;
        let mut lines = self.list_menu(kind);
        let line = |item: Item| lines.iter().position(|it| it.item == item && it.available > 0);
        let choice = match (wanted, kind == StructureKind::Starport) {
            (Click::Upgrade, _) => (upgrade_price != 0).then_some(Choice::Upgrade),
            (Click::Build(item), false) => line(item).map(|_| Choice::Build(item)),
            (Click::Buy(ware, count), true) => line(ware.into()).and_then(|place| {
                self.put_on_order(&mut lines[place], count);
                (lines[place].count > 0).then_some(Choice::Buy)
            }),
            _ => None,
        };
        self.close_menu(id, choice.unwrap_or(Choice::Resume), &lines);
        choice.is_some()
    }

    /// Returns the price of the builder's upgrade. None if it has no menu.
    pub(crate) fn open_menu(&mut self, id: StructureId) -> Option<u16> {
        let upgrade_price = self.prepare_menu(id)?;
        self.set_cursor(Cursor::Menu);
        self.events
            .push(Event::menu(self.structures[id].kind == StructureKind::Yard, upgrade_price));
        Some(upgrade_price)
    }

    pub(crate) fn close_menu(&mut self, id: StructureId, choice: Choice, lines: &[Line]) {
        self.on_screen(|it| it.is_clock_stopped = false);
        self.set_cursor(Cursor::Structure);
        match choice {
            Choice::Resume => {}
            Choice::Upgrade => _ = self.switch_upgrade(id, Some(true)),
            Choice::Build(item) => _ = self.replace_order(id, item),
            Choice::Buy => {
                for line in lines {
                    let Item::Unit(ware) = line.item else { continue };
                    // After one that has no slot, the rest are neither sent nor refunded.
                    _ = (0..line.count).all(|_| self.order_from_starport(id, ware));
                }
            }
        }
    }

    /// The lines are sorted by this, from the highest.
    pub(crate) fn menu_priority(&self, item: Item) -> u16 {
        match item {
            Item::Structure(StructureKind::Slab | StructureKind::LargeSlab) => 100,
            _ => self.figures(item).sort_priority.into(),
        }
    }

    pub(crate) fn list_menu(&mut self, builder: StructureKind) -> Vec<Line> {
        let is_listed = |&item: &Item| {
            Item::made_by(builder, item.number()) == Some(item) && self.catalogue[item].offered != 0
        };
        let items = Vec::from_iter(Item::all().filter(is_listed));
        if !(1..=MOST_LINES).contains(&items.len()) {
            self.refuse(Refusal::MenuSize);
        }
        let prices = match builder {
            StructureKind::Starport => self.starport_prices(&items),
            _ => items.iter().map(|&item| self.figures(item).cost).collect(),
        };
        let lines = Vec::from_iter(items.into_iter().zip(prices).map(|(item, price)| Line {
            item,
            price,
            available: self.catalogue[item].offered,
            count: 0,
        }));
        self.events
            .extend(lines.iter().map(|line| Event::ware(line.item, line.price, line.available)));
        lines
    }

    /// Pays for up to so many more. The unit cap is not checked.
    pub(crate) fn put_on_order(&mut self, line: &mut Line, wanted: u8) {
        let (credits, left) =
            (&mut self.houses[self.player].credits, line.available.max(0) as u8 - line.count);
        line.count += (0..wanted.min(left)).take_while(|_| credits.pay(line.price)).count() as u8;
    }

    pub(crate) fn take_off_order(&mut self, line: &mut Line, wanted: u8) {
        let count = wanted.min(line.count);
        line.count -= count;
        self.houses[self.player].credits.earn(i32::from(count) * i32::from(line.price));
    }
}
