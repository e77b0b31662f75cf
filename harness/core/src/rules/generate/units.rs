//! The units of a scene.

use crate::rules::prelude::*;

/// A run of types, in the game's order.
pub const fn unit_kinds(first: U, last: U) -> &'static [U] {
    U::ALL.split_at(last as usize + 1).0.split_at(first as usize).1
}

pub const BUILT_UNITS: &[U] = unit_kinds(U::Carryall, U::Mcv);
pub const GROUND_UNITS: &[U] = unit_kinds(U::Infantry, U::Mcv);
pub const ARMED_UNITS: &[U] = unit_kinds(U::Ornithopter, U::Quad);
pub const GROUND_FIGHTERS: &[U] = unit_kinds(U::Infantry, U::Quad);
pub const FOOT_SOLDIERS: &[U] = unit_kinds(U::Infantry, U::Trooper);
pub const PROJECTILES: &[U] = unit_kinds(U::DeathHand, U::SonicBlast);

impl Scene {
    /// A tank stands in for a kind that the game has no slot left for.
    fn with_slot(&self, kind: U) -> U {
        if self.free_slots(kind) > 0 { kind } else { U::Tank }
    }

    /// Fills the slots that a kind shares with others, but for so many.
    pub fn crowd_units(&mut self, kind: U, spare: usize) {
        for _ in spare..self.free_slots(kind) {
            self.unit(kind, self.house(), self.nearby(20));
        }
    }

    fn free_slots(&self, kind: U) -> usize {
        let pool = |kind| match kind {
            U::Carryall | U::Ornithopter => (0, 11),
            U::Frigate => (1, 1),
            U::Saboteur => (2, 2),
            U::Sandworm => (3, 2),
            kind if U::is_projectile(kind) => (4, 4),
            _ => (5, 80),
        };
        let used = self.world.units.iter().filter(|unit| pool(unit.kind) == pool(kind)).count();
        usize::saturating_sub(pool(kind).1, used)
    }

    /// Adds a unit on a tile, or as near as there is room, and returns its number.
    /// It gets sand if it can't stand there.
    pub fn unit(&mut self, kind: U, house: House, mut at: Tile) -> u8 {
        let kind = self.with_slot(kind);
        while !kind.flies() && self.taken.claim(at, (1, 1)).is_none() {
            at = self.near(at, 1);
        }
        if !kind.can_stand_on(self.terrain(at)) {
            self.world.add_tile(Terrain::Sand, at);
        }
        let offset = self.dice.maybe(40, || self.dice.offset());
        self.world.add_unit(kind, house, at).offset = offset.unwrap_or_default();
        self.equip_last_unit()
    }

    pub fn docked(&mut self, kind: U, house: House, structure: u8) -> u8 {
        self.world.add_docked(self.with_slot(kind), house, structure);
        self.equip_last_unit()
    }

    fn equip_last_unit(&mut self) -> u8 {
        let kind = self.last_unit().kind;
        let full = self.figures(kind).hitpoints;
        self.last_unit().hitpoints = self.hitpoints(full);
        self.last_unit().load = match kind {
            U::Harvester => self.dice.biased(&[1, 3, 32, 64, 96, 99], 100) as u8,
            U::Sandworm => self.dice.pick(&[0, 1, 2, 3, 3, 129]),
            _ => 0,
        };
        self.last_unit().facing = self.dice.pick(&[0, 32, 128, self.dice.byte()]);
        self.world.units.len() as u8 - 1
    }

    pub fn last_unit(&mut self) -> &mut UnitSetup {
        self.world.units.last_mut().expect("one was just added")
    }

    pub fn any_unit(&self) -> u8 {
        self.dice.below(self.world.units.len()) as u8
    }

    pub fn some_units(&mut self, most: usize, reach: u16) {
        for _ in 0..self.dice.below(most + 1) {
            let kind = self.dice.pick_either(60, GROUND_UNITS, U::ALL);
            self.unit(kind, self.house(), self.nearby(reach));
        }
    }

    /// The last unit may have stood somewhere before it was taken off the map.
    pub(super) fn remember_field(&mut self) {
        if self.dice.percent(50) {
            let at = self.nearby(8).centre();
            self.last_unit().fields.extend(numbers([("last_x", at.x), ("last_y", at.y)]));
        }
    }

    /// A carryall or a frigate with some cargo. Returns its number.
    pub fn carrier(&mut self, house: House, at: Tile, cargo: usize) -> u8 {
        let kind = self.dice.pick(&[U::Carryall, U::Carryall, U::Carryall, U::Frigate]);
        let carrier = self.unit(kind, house, at);
        for _ in 0..cargo {
            self.docked(self.dice.pick(&[U::Harvester, self.dice.pick(GROUND_UNITS)]), house, 0);
            (self.last_unit().inside, self.last_unit().aboard) = (None, Some(carrier));
            self.remember_field();
        }
        carrier
    }

    /// Gives the units and houses random orders, targets, gas, bookings and alarms.
    pub fn vary_state(&mut self) {
        use Order::{Ambush, AreaGuard, Guard, Harvest, Hunt, Move};
        const TELLING: [Order; 6] = [Guard, Hunt, Ambush, AreaGuard, Move, Harvest];
        for n in 0..self.world.units.len() {
            let (d, mut unit) = (&self.dice, self.world.units[n].clone());
            unit.order = d.maybe(65, || d.pick_either(75, &TELLING, Order::ALL));
            unit.target = d.maybe(35, || self.target());
            unit.move_target = d.maybe(20, || self.target());
            unit.destination = d.maybe(12, || self.nearby(2));
            unit.booking = unit.at.and_then(|_| d.maybe(10, || self.target()));
            unit.from_scenario = d.percent(40);
            if d.percent(15) {
                unit.deviation = d.biased(&[1, 10, 20, 77, 128, 200], 120) as u8;
                unit.deviated_to = Some(self.house());
            }
            self.world.units[n] = unit;
        }
        for house in [self.player(), self.rival] {
            if self.dice.percent(40) {
                let (d, house) = (&self.dice, self.world.house(house));
                (house.was_attacked, house.alarms) = (d.percent(40), d.pick(&[0, 0, 1, 8]));
                house.ai_active = d.maybe(50, || d.percent(50));
            }
        }
    }
}
