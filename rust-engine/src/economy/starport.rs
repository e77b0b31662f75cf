//! The starport's stock.

use crate::basics::{House, Item, UnitKind};
use crate::state::{Link, Listing, UnitId, World};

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
