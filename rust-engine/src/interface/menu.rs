//! The window in which the player chooses what to build or buy.
//!
//! The game stands still meanwhile. Choosing an item replaces the builder's order. A starport takes
//! the money at once, for as many as are in stock and can be paid for, and does not check the unit
//! cap. After a unit that gets no slot, the rest are neither sent nor refunded.

use super::click::Click;
use crate::basics::{Item, Refusal, StructureKind};
use crate::state::{Cursor, Event, Ref, StructureId, World};

const MOST_LINES: usize = 25;

struct Line {
    item: Item,
    price: u16,
    /// How many can be had, or -1 if it is greyed out.
    available: i8,
}

impl World {
    /// Opens a builder's menu, makes a choice if it can be made, and says whether it was.
    pub(super) fn use_menu(&mut self, id: StructureId, choice: Click<Ref>) -> bool {
        let Some(upgrade_price) = self.prepare_menu(id) else { return false };
        let kind = self.structures[id].kind;
        self.set_cursor(Cursor::Menu);
        self.events.push(Event::menu(kind == StructureKind::Yard, upgrade_price));
        let lines = self.list_menu(kind);
        let line =
            |wanted: Item| lines.iter().find(|line| line.item == wanted && line.available > 0);
        let count = match (choice, kind == StructureKind::Starport) {
            (Click::Upgrade, _) => u8::from(upgrade_price != 0),
            (Click::Build(item), false) => line(item).is_some().into(),
            (Click::Buy(ware, wanted), true) => {
                line(ware.into()).map_or(0, |line| self.pay_for(line, wanted))
            }
            _ => 0,
        };
        self.set_cursor(Cursor::Structure);
        match choice {
            _ if count == 0 => return false,
            Click::Build(item) => _ = self.replace_order(id, item),
            // After one that has no slot, the rest are neither sent nor refunded.
            Click::Buy(ware, _) => _ = (0..count).all(|_| self.order_from_starport(id, ware)),
            _ => _ = self.switch_upgrade(id, Some(true)),
        }
        true
    }

    fn list_menu(&mut self, builder: StructureKind) -> Vec<Line> {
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
        }));
        self.events
            .extend(lines.iter().map(|line| Event::ware(line.item, line.price, line.available)));
        lines
    }

    /// Returns how many were paid for. The unit cap is not checked.
    fn pay_for(&mut self, line: &Line, wanted: u8) -> u8 {
        let credits = &mut self.houses[self.player].credits;
        (0..wanted.min(line.available as u8)).take_while(|_| credits.pay(line.price)).count() as u8
    }
}
