//! What the computer builds.
//!
//! A ruin is noted in the first free of its owner's five slots. While the computer is awake and has
//! any money, an idle yard orders the first noted type that it offers, and places it at once where
//! it stood. If no slot takes it, the price is refunded and the structure dropped. The game keeps
//! only 16 bits of the offers, so a rocket turret, silo or outpost is never rebuilt.
//!
//! A factory picks the unit of highest priority, but each candidate has a 1 in 4 chance to displace
//! the best so far. It never picks a harvester, an MCV or a second carryall.
//!
//! ```
//! use dune_engine::{Action, House, LostStructure, Reply, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.mission = Some(9);
//! setup.add_structure(StructureKind::Yard, House::Ordos, Tile::new(30, 30));
//! let lost = [StructureKind::Silo, StructureKind::Turret];
//! setup.house(House::Ordos).lost = lost.map(|kind| LostStructure::new(kind, Tile::new(9, 9))).into();
//! let pick = World::new(&setup)?.apply(&Action::PickNext { structure: 0 })?;
//! assert_eq!(pick, Reply::Picked(Some(StructureKind::Turret.into())));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::tech_tree::Offers;
use crate::basics::{Activity, Heading, Item, Order, StructureKind, Tile, UnitKind};
use crate::state::{Event, Lost, Marks, Message, Ref, StructureId, World};

use crate::tables::animations::RUIN;

const EMPTY_SLOT: StructureKind = StructureKind::Slab;

impl World {
    /// What an awake computer does with a structure on each structure tick.
    pub(crate) fn run_computer(&mut self, id: StructureId) {
        let structure = &self.structures[id];
        let house = &self.houses[structure.owner];
        if structure.owner == self.player
            || !house.ai_active
            || house.credits.0 == 0
            || !structure.flags.alive
        {
            return;
        }
        if structure.hitpoints < self.full_hitpoints(id) / 2 {
            self.switch_repair(id, Some(true));
        }
        let structure = &self.structures[id];
        let idle =
            structure.kind.info().factory && structure.countdown == 0 && structure.link.is_none();
        if idle && let Some(item) = self.pick_next(id) {
            self.order(id, item);
        }
    }

    pub(crate) fn pick_next(&mut self, id: StructureId) -> Option<Item> {
        let (builder, owner) = (self.structures[id].kind, self.structures[id].owner);
        let mut offers = self.offers(id);
        offers.bits %= 1 << 16;
        if builder == StructureKind::Yard {
            let lost = self.houses[owner].lost.into_iter().map(|lost| lost.kind);
            let mut wanted = lost.filter(|&kind| kind != EMPTY_SLOT).map(Item::Structure);
            return wanted.find(|&wanted| offers.items().any(|item| item == wanted));
        }
        let has_carryall = builder == StructureKind::HighTech
            && self.units_of(owner, UnitKind::Carryall).next().is_some();
        // The game's answer for a starport has every bit set, and the computer takes that for a list.
        let offers = Offers::from_bits(StructureKind::HeavyFactory, offers.bits);
        let candidates =
            offers.items().filter(|&item| !(has_carryall && item == UnitKind::Carryall.into()));
        candidates.fold(None, |best, item| {
            let displaces_anyway = self.bytes.byte().is_multiple_of(4);
            let priority = |item: Item| self.figures(item).build_priority;
            best.filter(|&best| !displaces_anyway && priority(best) >= priority(item))
                .or(Some(item))
        })
    }

    pub(crate) fn place_rebuilt(&mut self, yard: StructureId) {
        let Some(id) = self.unfinished_in(yard) else { return };
        self.structures[yard].link = None;
        self.set_activity(yard, Activity::Idle);
        let (kind, owner) = (self.structures[id].kind, self.structures[yard].owner);
        for (slot, lost) in self.houses[owner].lost.into_iter().enumerate() {
            if lost.kind == kind && self.place(id, lost.at) {
                self.houses[owner].lost[slot] = Lost::default();
                return;
            }
        }
        let refund = self.figures(kind).cost;
        self.houses[owner].credits.earn(refund.into());
        self.free_structure(id);
    }

    /// Takes a structure off the map, notes it for rebuilding, and lets survivors out.
    pub(crate) fn clear_ruin(&mut self, id: StructureId) {
        let ruin = self.structures[id];
        let (kind, owner, at) = (ruin.kind, ruin.owner, ruin.position.tile());
        for tile in self.footprint(id) {
            self.stop_animation(tile);
            self.map[tile].marks.remove(Marks::STRUCTURE);
        }
        self.animate_structure(id, Some(RUIN));
        if let Some(slot) = self.houses[owner].lost.iter_mut().find(|lost| lost.kind == EMPTY_SLOT)
        {
            *slot = Lost { kind, at };
        }
        self.free_structure(id);
        self.forget_structure(id);
        self.count_structures(owner);
        self.recount_storage(owner);
        match kind {
            StructureKind::Windtrap => self.balance_power(owner),
            StructureKind::Outpost => self.update_radar(owner),
            _ => {}
        }
        self.footprint(id).for_each(|tile| self.release_survivor(id, tile));
        if owner == self.player {
            self.events.push(Event::about(Some(owner), kind.into(), Message::Destroyed));
        }
    }

    fn release_survivor(&mut self, ruin: StructureId, tile: Tile) {
        let (kind, owner) = (self.structures[ruin].kind, self.structures[ruin].owner);
        if self.bytes.byte() > kind.info().survivor_chance {
            return;
        }
        let facing = Heading(self.bytes.byte());
        let Some(id) = self.create_unit(UnitKind::Soldier, owner, tile.centre(), facing) else {
            return;
        };
        // At most 3/256 of his health, which for an unmodified soldier is none.
        let share = u32::from(self.bytes.byte() % 4);
        self.units[id].hitpoints = (u32::from(self.units[id].hitpoints) * share / 256) as u16;
        if owner == self.player {
            self.give_order(id, Order::Move);
            self.units[id].move_target =
                Some(Ref::Tile(self.bytes.scatter(tile.centre(), 32).tile()));
        } else {
            self.give_order(id, Order::Attack);
        }
    }
}
