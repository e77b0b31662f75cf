//! What a yard or factory offers.
//!
//! A yard offers a structure once its owner has all that the structure requires, the mission has
//! come, the house may have it, and the yard is upgraded enough. A computer's yard skips the first
//! and last of these. The Harkonnen's WOR needs no barracks from mission 2, and every other house's
//! light factory opens in mission 2.
//!
//! A factory goes by the house that *built* it, and ignores the mission. An Ordos one makes raider
//! trikes for trikes, and siege tanks one upgrade early.
//!
//! ```
//! use dune_engine::{Action, House, Item, Reply, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.add_structure(StructureKind::Yard, House::Atreides, Tile::new(30, 30));
//! let reply = World::new(&setup)?.apply(&Action::Offers { structure: 0 })?;
//! let Reply::Offers(offers) = reply else { unreachable!() };
//! assert_eq!(offers.items().map(Item::name).collect::<Vec<_>>(), ["slab", "windtrap"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{House, Item, StructureKind, UnitKind};
use crate::state::{Listing, Structure, StructureId, World};

/// What a builder offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offers {
    builder: StructureKind,
    pub(crate) bits: u32,
}

impl Offers {
    /// The offers that a builder of this kind means by a bit for each item's number.
    pub const fn from_bits(builder: StructureKind, bits: u32) -> Self {
        Self { builder, bits }
    }

    /// The items, in the game's order. A starport has none here, as its menu goes by the stock.
    pub fn items(self) -> impl Iterator<Item = Item> {
        let numbers = (0..32u8).filter(move |number| {
            self.builder != StructureKind::Starport && self.bits >> number & 1 == 1
        });
        numbers.filter_map(move |number| Item::made_by(self.builder, number))
    }
}

impl World {
    /// Asking also rewrites the build menu's listing, which all builders share.
    pub(crate) fn offers(&mut self, id: StructureId) -> Offers {
        let builder = self.structures[id];
        let mut bits = if builder.kind == StructureKind::Starport { u32::MAX } else { 0 };
        let mut list = |world: &mut Self, item: Item, level_needed: Option<u8>| {
            let listing = match level_needed {
                Some(level) if level <= builder.upgrade_level => Listing::OFFERED,
                Some(level) if level - 1 == builder.upgrade_level && builder.upgrade_left != 0 => {
                    Listing::GREYED_OUT
                }
                _ => Listing::HIDDEN,
            };
            bits += u32::from(listing == Listing::OFFERED) << item.number();
            if world.catalogue[item].offered != listing {
                world.catalogue[item].offered = listing;
            }
        };
        if builder.kind == StructureKind::Yard {
            for &kind in StructureKind::ALL {
                list(self, kind.into(), self.yard_level_for(&builder, kind));
            }
        } else if !builder.kind.info().products.is_empty() {
            for &kind in UnitKind::ALL {
                list(self, kind.into(), self.factory_level_for(&builder, kind));
            }
        }
        Offers { builder: builder.kind, bits }
    }

    /// The upgrade level at which a yard offers a structure, if its other conditions are met.
    fn yard_level_for(&self, yard: &Structure, kind: StructureKind) -> Option<u8> {
        let info = kind.info();
        let harkonnen = yard.owner == House::Harkonnen;
        let mut requires = info.requires;
        let first_mission = match kind {
            StructureKind::Wor if harkonnen && self.mission >= 2 => {
                requires.remove(StructureKind::Barracks);
                2
            }
            StructureKind::LightFactory if !harkonnen => 2,
            _ => self.figures(kind).first_mission,
        };
        if u16::from(self.mission) < first_mission || !info.houses.contains(yard.owner) {
            None
        } else if yard.owner == self.player {
            self.houses[yard.owner].owned.contains_all(requires).then_some(info.upgrade_needed)
        } else {
            Some(0)
        }
    }

    fn factory_level_for(&self, factory: &Structure, kind: UnitKind) -> Option<u8> {
        let (info, ordos) = (kind.info(), factory.builder == House::Ordos);
        let listed_as = match kind {
            UnitKind::Trike if ordos => return None,
            UnitKind::RaiderTrike if ordos => UnitKind::Trike,
            _ => kind,
        };
        let possible = factory.kind.info().products.contains(&listed_as)
            && info.houses.contains(factory.builder)
            && self.houses[factory.owner].owned.contains_all(info.requires);
        possible.then(|| info.upgrade_needed - u8::from(ordos && kind == UnitKind::SiegeTank))
    }

    pub(crate) fn choose_first_offer(&mut self, id: StructureId) {
        self.structures[id].product = if self.structures[id].kind == StructureKind::Starport {
            self.list_starport_stock(self.structures[id].owner);
            // The game's code for "the first on offer", which a starport never resolves.
            0xFFFE
        } else {
            self.offers(id).items().next().map_or(0, |item| item.number().into())
        };
    }

    /// What a builder's menu would let be ordered now. A starport has what is in stock.
    pub(crate) fn orderable(&self, id: StructureId) -> impl Iterator<Item = Item> {
        let builder = &self.structures[id];
        Item::all().filter(move |&item| {
            let level = match (item, builder.kind) {
                (Item::Unit(_), StructureKind::Starport) => return self.catalogue[item].stock > 0,
                (Item::Structure(kind), StructureKind::Yard) => self.yard_level_for(builder, kind),
                (Item::Unit(kind), _) => self.factory_level_for(builder, kind),
                (Item::Structure(_), _) => None,
            };
            level.is_some_and(|level| level <= builder.upgrade_level)
        })
    }

    /// Gives a new factory its first upgrades and selects the first thing that it offers.
    pub(crate) fn prepare_factory(&mut self, id: StructureId) {
        let (kind, owner) = (self.structures[id].kind, self.structures[id].owner);
        if (kind, owner) == (StructureKind::LightFactory, House::Harkonnen) {
            self.structures[id].upgrade_level = 1;
        }
        self.prepare_next_upgrade(id);
        self.choose_first_offer(id);
        if owner != self.player {
            while self.can_upgrade(id) {
                self.structures[id].upgrade_level += 1;
            }
            self.structures[id].upgrade_left = 0;
        }
    }
}
