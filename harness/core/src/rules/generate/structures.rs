//! The structures of a scene, and what they build.

use crate::rules::prelude::*;

pub const BUILDERS: [S; 7] =
    [S::Yard, S::LightFactory, S::HeavyFactory, S::HighTech, S::Wor, S::Barracks, S::Yard];

/// The structures that something else requires.
pub const PREREQUISITES: [S; 7] =
    [S::Windtrap, S::Refinery, S::Outpost, S::LightFactory, S::Barracks, S::Starport, S::Ix];

pub const TURRETS: [S; 2] = [S::Turret, S::RocketTurret];

impl Scene {
    /// Moves a site up so that its footprint ends on the grid, but for a rare one.
    pub fn fitted(&self, kind: S, at: Tile) -> Tile {
        let last_row = 63 - kind.size().1;
        if self.dice.one_in(50) { at } else { Tile::new(at.x(), at.y().min(last_row)) }
    }

    pub fn standing_kind(&self) -> S {
        let kind = self.dice.pick(S::ALL);
        if kind.becomes_ground() { S::Windtrap } else { kind }
    }

    /// Adds a structure at a tile, or as near as there is room, and returns its number.
    pub fn structure(&mut self, kind: S, house: House, mut at: Tile) -> u8 {
        while self.taken.claim(at, kind.size()).is_none() {
            at = self.near(at, 2);
        }
        let full = self.figures(kind).hitpoints;
        self.world.add_structure(kind, house, at).hitpoints = self.hitpoints(full);
        if kind == S::Palace {
            self.last_structure().countdown = self.dice.pick(&[0, 1, 2, 3, 600]);
        }
        self.world.structures.len() as u8 - 1
    }

    pub fn last_structure(&mut self) -> &mut StructureSetup {
        self.world.structures.last_mut().expect("one was just added")
    }

    pub fn any_structure(&self) -> u8 {
        self.dice.below(self.world.structures.len()) as u8
    }

    pub fn some_structures(&mut self, kinds: &[S], house: Option<House>, most: usize) {
        for _ in 0..self.dice.below(most + 1) {
            let kind = if kinds.is_empty() { self.standing_kind() } else { self.dice.pick(kinds) };
            self.structure(kind, house.unwrap_or_else(|| self.house()), self.nearby(4));
        }
    }

    /// Fills the structure pool to within a slot or two of its end.
    pub fn crowd_structures(&mut self, kind: S, house: House) {
        for _ in self.world.structures.len()..usize::from(self.dice.between(78, 79)) {
            self.structure(kind, house, self.nearby(20));
        }
    }

    /// A structure with a dock or a factory, often with a unit inside. Returns its number.
    pub fn depot(&mut self, kind: S, house: House) -> u8 {
        let structure = self.structure(kind, house, self.nearby(5));
        let holds = self.dice.percent(45);
        self.last_structure().activity = match self.dice.below(10) {
            0 => self.dice.pick(Activity::ALL),
            1..4 if !holds => Activity::Busy,
            _ if holds => Activity::Ready,
            _ => Activity::Idle,
        };
        let is_ready = self.last_structure().activity == Activity::Ready;
        for _ in 0..if holds || is_ready { self.dice.pick(&[1, 1, 2]) } else { 0 } {
            let is_harvester = kind == S::Refinery || self.dice.percent(20);
            let kind = if is_harvester { U::Harvester } else { self.dice.pick(BUILT_UNITS) };
            self.docked(kind, house, structure);
            self.remember_field();
        }
        structure
    }
}

pub fn try_site(s: &mut Scene, kind: S, at: Tile) {
    let (at, house) = (s.fitted(kind, at), s.dice.maybe(50, || s.house()));
    s.figures(kind);
    s.act(Action::CheckSite { kind, at });
    s.act(Action::Place { kind, house, at });
}

pub fn stock_starport(s: &mut Scene) {
    for _ in 0..s.dice.below(12) {
        let kind = s.dice.pick(U::ALL);
        s.world.stock.insert(kind, s.dice.pick(&[-2, -1, 1, 2, 3, 9, 10, 12]));
    }
}

/// Something for a builder to make.
pub fn product(s: &Scene, builder: S) -> Item {
    if builder == S::Yard { s.dice.pick(S::ALL).into() } else { s.dice.pick(BUILT_UNITS).into() }
}

/// Orders something from a new builder, so that it exists off the map.
pub fn start_building(s: &mut Scene, house: House, kind: S, item: impl Into<Item>) {
    let structure = s.structure(kind, house, s.nearby(5));
    s.act(Action::Build { structure, item: item.into(), menu: false });
}
