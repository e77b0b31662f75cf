//! Ordering, paying for and finishing structures and units.
//!
//! An order starts a countdown at 256 times the build time. Each structure tick takes the builder's
//! [`pace`] off it and charges the [`instalment`], carrying fractions of a credit in 1/256ths. The
//! last tick is charged in full, so the total can differ from the price. With too little money the
//! work waits, and the player's goes on hold. Cancelling refunds the share of the price that the
//! countdown has covered.
//!
//! ```
//! use dune_engine::clock::{Phase, Until};
//! use dune_engine::{Action, Credits, House, Reply, Setup, StructureKind, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.house(House::Atreides).credits = 1000;
//! setup.add_structure(StructureKind::Yard, House::Atreides, Tile::new(30, 30));
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::Build { structure: 0, item: StructureKind::Windtrap.into(), menu: false })?;
//! let (phases, until) = (vec![Phase::Structures], Some(Until::Built(0)));
//! let ticks = world.apply(&Action::Advance { ticks: 9000, frame: Some(30), phases, until })?;
//! assert_eq!((ticks, world.credits(House::Atreides)), (Reply::Number(48 * 30), Credits(700)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{
    Activity, Heading, House, Item, Position, Refusal, StructureKind, Terrain, Tile,
};
use crate::state::{Act, Event, Link, Message, Speech, StructureId, World};

/// The work done in a tick, out of 256: the builder's health, which a computer's mission limits.
pub fn pace(health: u16, computer_in_mission: Option<u8>) -> u16 {
    let limit = computer_in_mission.map_or(256, |mission| 75 + 20 * u16::from(mission));
    health.min(limit).min(256)
}

/// What a tick costs at a pace, in 1/256ths of a credit. None for a build time of 0.
pub fn instalment(cost: u16, build_time: u16, pace: u16) -> Option<u16> {
    let at_full_pace = (u32::from(cost) * 256).checked_div(build_time.into())? as u16;
    Some((u32::from(at_full_pace) * u32::from(pace) / 256) as u16)
}

impl World {
    pub(crate) fn order(&mut self, id: StructureId, item: Item) -> bool {
        let kind = self.structures[id].kind;
        if !kind.info().factory {
            return false;
        }
        self.switch_repair(id, Some(false));
        if kind == StructureKind::Starport {
            return true;
        }
        if self.structures[id].product != u16::from(item.number()) {
            self.cancel(id);
        }
        self.structures[id].link.is_none() && self.start(id, item)
    }

    /// Readies a builder's menu, and returns the price of its upgrade. None if it has no menu.
    pub(crate) fn prepare_menu(&mut self, id: StructureId) -> Option<u16> {
        let (kind, owner) = (self.structures[id].kind, self.structures[id].owner);
        kind.info().factory.then_some(())?;
        self.switch_repair(id, Some(false));
        let upgrade_price = self.advertised_upgrade_price(id);
        if self.offers(id).bits == 0 {
            self.structures[id].product = 0;
            return None;
        }
        if kind == StructureKind::Starport {
            self.list_starport_stock(owner);
            return Some(0);
        }
        Some(upgrade_price)
    }

    /// The menu without its window. It takes any choice, and a starport's is free.
    pub(crate) fn order_from_menu(&mut self, id: StructureId, choice: Option<Item>) -> bool {
        let Some(upgrade_price) = self.prepare_menu(id) else { return false };
        let kind = self.structures[id].kind;
        self.events.push(Event::menu(kind == StructureKind::Yard, upgrade_price));
        match (kind, choice) {
            (StructureKind::Starport, Some(Item::Unit(ware))) => {
                _ = self.order_from_starport(id, ware)
            }
            (StructureKind::Starport, _) => {}
            (_, Some(item)) => return self.replace_order(id, item),
            (_, None) => self.cancel(id),
        }
        kind == StructureKind::Starport
    }

    /// The menu cancels the order under way even when the same item is chosen again. If it then
    /// shows its hint about concrete, it starts nothing.
    pub(crate) fn replace_order(&mut self, id: StructureId, item: Item) -> bool {
        self.cancel(id);
        self.structures[id].product = item.number().into();
        let lacks_concrete = matches!(item, Item::Structure(kind) if !self.has_concrete_for(kind, self.structures[id].owner));
        !(lacks_concrete && self.hint(Message::LittleConcrete.id())) && self.start(id, item)
    }

    fn has_concrete_for(&mut self, kind: StructureKind, owner: House) -> bool {
        if matches!(kind, StructureKind::Slab | StructureKind::LargeSlab) {
            return true;
        }
        let paved =
            |tile: Tile| self.map.terrain(tile) == Terrain::Slab && self.map[tile].owner == owner;
        let footprint = kind.info().layout.footprint();
        let mut sites = Tile::all().filter(|&at| paved(at));
        let site = sites.find(|at| footprint.iter().all(|&step| at.step(step).is_none_or(paved)));
        if site.is_some_and(|at| footprint.iter().any(|&step| at.step(step).is_none())) {
            self.refuse(Refusal::FootprintOffGrid);
        }
        site.is_some()
    }

    /// The item exists from now on, off the map, and counts toward the unit cap and the pools.
    fn start(&mut self, id: StructureId, item: Item) -> bool {
        let owner = self.structures[id].owner;
        let made = match item {
            Item::Structure(kind) => self.create_structure(kind, owner, None).map(Link::Structure),
            Item::Unit(kind) => {
                self.create_unit(kind, owner, Position::NOWHERE, Heading::NORTH).map(Link::Unit)
            }
        };
        self.structures[id].flags.on_hold = false;
        if made.is_none() {
            self.tell(owner, Message::CannotBuildMore);
            return false;
        }
        // The countdown has 16 bits, so a build time of 256 or more wraps.
        let countdown = self.figures(item).build_time.wrapping_mul(256);
        let builder = &mut self.structures[id];
        (builder.link, builder.product, builder.countdown) =
            (made, item.number().into(), countdown);
        self.set_activity(id, Activity::Busy);
        if owner == self.player {
            self.events.push(Event::started(item));
        }
        true
    }

    fn cancel(&mut self, id: StructureId) {
        let builder = self.structures[id];
        let Some(link) = builder.link else { return };
        let item = if builder.kind == StructureKind::Yard {
            let Some(unfinished) = self.unfinished_in(id) else { return };
            self.free_structure(unfinished);
            Item::Structure(self.structures[unfinished].kind)
        } else {
            self.free_unit(link.as_unit());
            Item::Unit(self.units[link.as_unit()].kind)
        };
        let figures = *self.figures(item);
        let ticks_done = i32::from(figures.build_time) - i32::from(builder.countdown / 256);
        let share = self.per(ticks_done * 256, figures.build_time);
        self.houses[builder.owner].credits.earn(share.wrapping_mul(figures.cost.into()) / 256);
        let builder = &mut self.structures[id];
        (builder.link, builder.countdown, builder.flags.on_hold) = (None, 0, false);
    }

    pub(crate) fn build_tick(&mut self, id: StructureId) {
        let builder = &self.structures[id];
        let (owner, owed) = (builder.owner, builder.owed);
        let busy = builder.activity == Activity::Busy && builder.kind.info().factory;
        if !busy || builder.flags.on_hold || builder.countdown == 0 || builder.link.is_none() {
            return;
        }
        let Some(item) = Item::made_by(builder.kind, builder.product) else {
            return self.refuse(Refusal::ProductPastTable);
        };
        let pace = pace(self.working_health(id), (owner != self.player).then_some(self.mission));
        let figures = self.figures(item);
        let Some(instalment) = instalment(figures.cost, figures.build_time, pace) else {
            return self.refuse(Refusal::ZeroFigure);
        };
        let due = instalment.wrapping_add(owed);
        if !self.houses[owner].credits.pay(due / 256) {
            self.structures[id].flags.on_hold = owner == self.player;
            self.note(Act::Unpaid, id);
            return self.tell(owner, Message::OutOfMoney);
        }
        let builder = &mut self.structures[id];
        builder.countdown = builder.countdown.saturating_sub(pace);
        builder.owed = due % 256;
        if builder.countdown == 0 {
            builder.owed = 0;
            self.finish(id, item);
        }
    }

    fn finish(&mut self, id: StructureId, item: Item) {
        let accounts = &mut self.tally.accounts[self.structures[id].owner as usize];
        match item {
            Item::Unit(_) => accounts.units_built += 1,
            Item::Structure(kind) => accounts.structures_built += u32::from(!kind.becomes_ground()),
        }
        self.note_product(id);
        self.set_activity(id, Activity::Ready);
        let message = match (self.structures[id].kind, self.structures[id].owner == self.player) {
            (StructureKind::Yard, false) => return self.place_rebuilt(id),
            (_, false) | (StructureKind::Barracks | StructureKind::Wor, _) => return,
            (StructureKind::Yard, true) => Message::ReadyToPlace,
            (StructureKind::HighTech, true) => Message::Complete,
            _ => Message::AwaitingOrders,
        };
        self.events.push(Event::about(None, item, message));
        self.announce(Speech::ConstructionComplete);
    }
}
