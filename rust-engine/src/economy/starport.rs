//! The starport: its stock, its orders, and the frigate that brings them.
//!
//! A price is 4 to 16 tenths of the usual one, and at most 999. Prices change with each minute of
//! the mission. The first order starts the house's wait, and at its end one frigate sets out with
//! all that is on order. An order with no slot for its unit is refunded a carryall's price,
//! whatever it cost.
//!
//! Every 1,800 ticks a random type gains one in stock, if it is sold at all and has fewer than 10.

use crate::basics::{House, Item, RangeGenerator, StructureKind, UnitKind};
use crate::state::{Link, Listing, Message, Ref, Speech, StructureId, UnitId, World};

impl World {
    /// Lists as much of the stock as the pool could hold, by taking slots in turn and freeing them.
    pub(crate) fn list_starport_stock(&mut self, owner: House) {
        let mut counts = [0; UnitKind::ALL.len()];
        let mut taken: Vec<UnitId> = Vec::new();
        loop {
            let before = taken.len();
            for (&kind, count) in UnitKind::ALL.iter().zip(&mut counts) {
                let stock = self.catalogue[Item::Unit(kind)].stock;
                if stock > *count
                    && let Some(id) = self.leniently(|world| world.allocate_unit(kind, owner))
                {
                    self.units[id].link = taken.last().copied().map(Link::Unit);
                    taken.push(id);
                    *count += 1;
                }
                self.catalogue[Item::Unit(kind)].offered = match *count {
                    0 if stock == 0 => Listing::HIDDEN,
                    0 => Listing::GREYED_OUT,
                    count => count as i8,
                };
            }
            if taken.len() == before {
                break;
            }
        }
        taken.into_iter().rev().for_each(|id| self.free_unit(id));
    }

    /// Each price is 4 to 16 tenths of the usual one, by two draws of 0 to 6, and at most 999. The draws
    /// depend only on the minute of the mission, its scenario's number and the player's house.
    pub(crate) fn starport_prices(&mut self, wares: &[Item]) -> Vec<u16> {
        let seconds = (self.clock.wrapping_sub(self.file_state().settings.started) / 60) as u16;
        let root = seconds / 60 + u16::from(self.scenario_number) + self.player as u16;
        self.ranges = RangeGenerator::new(root.wrapping_mul(root));
        let price = |&ware: &Item| {
            let tenths = 4 + self.ranges.between(0, 6) + self.ranges.between(0, 6);
            (self.figures(ware).cost / 10).wrapping_mul(tenths).min(999)
        };
        wares.iter().map(price).collect()
    }

    /// Says whether the unit had a slot. The menu has taken the money already, and an order with no slot
    /// is refunded a carryall's price, whatever it was.
    pub(crate) fn order_from_starport(&mut self, id: StructureId, kind: UnitKind) -> bool {
        let (owner, item) = (self.structures[id].owner, Item::Unit(kind));
        let Some(unit) = self.create_cargo(kind, owner) else {
            let refund = self.figures(UnitKind::Carryall).cost;
            self.houses[owner].credits.earn(refund.into());
            self.tell(owner, Message::CannotBuildMore);
            return false;
        };
        self.last_starport = id;
        let wait = self.counted_as(owner).delivery_time();
        let house = &mut self.houses[owner];
        if house.delivery_wait == 0 {
            house.delivery_wait = wait;
        }
        self.units[unit].link = house.last_order().map(Link::Unit);
        house.ordered = Some(unit);
        let stock = &mut self.catalogue[item].stock;
        *stock = Some(stock.wrapping_sub(1)).filter(|&left| left > 0).unwrap_or(-1);
        true
    }

    /// When the wait is over a frigate sets out with all that is on order, or else tries again next time.
    pub(crate) fn count_down_delivery(&mut self, house: House) {
        let Some(cargo) = self.houses[house].ordered else { return };
        let wait = (self.houses[house].delivery_wait.wrapping_sub(1) as i16).max(0);
        self.houses[house].delivery_wait = wait as u16;
        if wait > 0 {
            return;
        }
        let frigate = self.delivery_starport(house).and_then(|starport| {
            let frigate = self.fly_in(UnitKind::Frigate, house)?;
            self.set_destination(frigate, Ref::Structure(starport));
            Some(frigate)
        });
        self.houses[house].delivery_wait = frigate.map_or(1, |_| house.delivery_time());
        if let Some(frigate) = frigate {
            let frigate = &mut self.units[frigate];
            (frigate.link, frigate.flags.loaded) = (Some(Link::Unit(cargo)), true);
            self.houses[house].ordered = None;
            self.announce(Speech::FrigateArrived);
        }
    }

    /// The last one that took an order, even if it has since fallen, or else the first empty one.
    fn delivery_starport(&self, house: House) -> Option<StructureId> {
        let last = &self.structures[self.last_starport];
        if (last.kind, last.owner) == (StructureKind::Starport, house) {
            return Some(self.last_starport);
        }
        let mut own = self.structures_of(house);
        own.find(|(_, it)| it.kind == StructureKind::Starport && it.link.is_none())
            .map(|(id, _)| id)
    }

    /// Adds one of a random unit to the starport's stock, if it sells that and has fewer than 10.
    pub(crate) fn restock_starport(&mut self) {
        let kind =
            UnitKind::ALL[usize::from(self.ranges.between(0, UnitKind::ALL.len() as u16 - 1))];
        let stock = &mut self.catalogue[Item::Unit(kind)].stock;
        *stock = match *stock {
            0 | 10.. => *stock,
            -1 => 1,
            few => few + 1,
        };
    }
}
