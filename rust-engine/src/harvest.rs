//! Harvesting, and the free harvester.
//!
//! On spice, a harvester below 100 gains 0 or 1 a step. About one step in 32 thins the tile: thick
//! spice to spice, spice to sand. A house with a refinery and no harvester is sent one on the house
//! tick, by carryall from a random edge of the map.
//!
//! ```
//! use dune_engine::{Action, House, Setup, Terrain, Tile, UnitKind, World};
//!
//! let (mut setup, at) = (Setup::default(), Tile::new(30, 30));
//! setup.add_tile(Terrain::ThickSpice, at);
//! setup.add_unit(UnitKind::Harvester, House::Atreides, at);
//! setup.seed = 0x5EED;
//! let mut world = World::new(&setup)?;
//! for _ in 0..1000 {
//!     world.apply(&Action::Harvest { unit: 0 })?;
//! }
//! assert_eq!(world.terrain(at), Terrain::Sand);
//! assert!(world.unit_load(0) > Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::geometry::{Heading, SIDES};
use crate::state::{Ref, StructureId, UnitId, sprite};
use crate::units::Presence;
use crate::{
    Event, House, MapSize, Message, Order, Position, Refusal, StructureKind, Terrain, Tile,
    UnitKind, World,
};

/// The load of a full harvester.
pub const FULL_LOAD: u8 = 100;

impl World {
    fn can_harvest(&self, id: UnitId) -> bool {
        let unit = &self.units[id];
        unit.kind == UnitKind::Harvester
            && unit.load < FULL_LOAD
            && self.terrain(unit.position.tile()).is_spice()
    }

    /// Says whether to go on: no once full, off spice, or when the tile has just thinned.
    pub(crate) fn harvest(&mut self, id: UnitId) -> bool {
        if !self.can_harvest(id) {
            return false;
        }
        self.units[id].load += self.bytes.byte() % 2;
        self.units[id].flags.loaded = true;
        self.refresh(id, Presence::Changes);
        let thins = self.bytes.byte().is_multiple_of(32);
        if thins {
            let tile = self.units[id].position.tile();
            let thick = self.terrain(tile) == Terrain::ThickSpice;
            self.repaint_spice(tile, if thick { sprite::SPICE } else { sprite::SAND });
        }
        !thins
    }

    /// Covers the sand in a circle, half of its rim at random, and thickens the middle.
    pub(crate) fn spill_spice(&mut self, centre: Tile, radius: u8) {
        if radius == 0 {
            return;
        }
        let reach = -i16::from(radius)..=i16::from(radius);
        for dy in reach.clone() {
            for tile in reach.clone().filter_map(|dx| centre.beside(dx, dy)) {
                let covered = match centre.distance(tile).cmp(&radius.into()) {
                    std::cmp::Ordering::Equal => self.bytes.byte() % 2 == 1,
                    other => other.is_lt(),
                };
                if covered && self.terrain(tile) != Terrain::Spice {
                    self.thicken_spice(tile);
                }
            }
        }
        self.thicken_spice(centre);
    }

    fn thicken_spice(&mut self, tile: Tile) {
        match self.terrain(tile) {
            Terrain::Sand | Terrain::Dune => self.repaint_spice(tile, sprite::SPICE),
            Terrain::Spice => self.repaint_spice(tile, sprite::THICK_SPICE),
            _ => {}
        }
    }

    /// Changes a tile, and reshapes the edges of the spice on and beside it.
    fn repaint_spice(&mut self, tile: Tile, picture: u16) {
        self.paint(tile, picture);
        for near in [0, 1, -1, -64, 64].map(|step| tile.wrapping_step(step)) {
            let (first, joins): (u16, fn(Terrain) -> bool) = match self.terrain(near) {
                Terrain::Spice => (sprite::SPICE, Terrain::is_spice),
                Terrain::ThickSpice => (sprite::THICK_SPICE, |other| other == Terrain::ThickSpice),
                _ => continue,
            };
            let joined = |side| near.step(side).is_none_or(|next| joins(self.terrain(next)));
            let shape =
                SIDES.into_iter().rev().fold(0, |bits, side| bits * 2 + u16::from(joined(side)));
            self.paint(near, first + shape);
        }
    }

    fn paint(&mut self, tile: Tile, picture: u16) {
        let square = &mut self.map[tile];
        (square.ground, square.base) = (picture, picture + sprite::ALTERED);
    }

    pub(crate) fn show_status(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let [loaded, empty] = match (unit.order, unit.move_target) {
            (Order::Move, Some(Ref::Structure(_))) => {
                [Message::LoadReturning, Message::EmptyReturning]
            }
            _ if unit.script.booking.is_some() => {
                [Message::LoadAwaitingPickup, Message::EmptyAwaitingPickup]
            }
            (Order::Harvest, _) if self.can_harvest(id) => {
                [Message::LoadHarvesting, Message::EmptyHarvesting]
            }
            _ => [Message::Load, Message::Empty],
        };
        let load = (if unit.load == 0 { empty } else { loaded }, unit.load);
        let house = (unit.kind != UnitKind::Sandworm).then(|| self.allegiance(id));
        self.events.push(Event::status(
            house,
            unit.kind,
            (unit.kind == UnitKind::Harvester).then_some(load),
        ));
    }

    pub(crate) fn ensure_harvester(&mut self, house: House) {
        let is_harvester = |held: Option<UnitId>| {
            held.is_some_and(|id| self.units[id].kind == UnitKind::Harvester)
        };
        // Original mode means to pass over yards, but names the heavy factory: it then misses a
        // harvester being built, and reads a yard's unfinished structure as a unit.
        let passed_over =
            if self.enhanced() { StructureKind::Yard } else { StructureKind::HeavyFactory };
        let has_one = self.units_of(house, UnitKind::Harvester).next().is_some()
            || self
                .units_of(house, UnitKind::Carryall)
                .any(|carryall| is_harvester(carryall.linked_unit()))
            || self
                .structures_of(house)
                .any(|(_, s)| s.kind != passed_over && is_harvester(s.linked_unit()));
        if !has_one
            && let Some(refinery) = self.first_structure(house, StructureKind::Refinery)
            && self.send_harvester(house, Some(refinery))
        {
            self.tell(house, Message::HarvesterOnItsWay);
        }
    }

    /// With no slot for the carryall or the harvester, the house is owed one.
    pub(crate) fn send_harvester(&mut self, house: House, refinery: Option<StructureId>) -> bool {
        let Some(carryall) = self.load_carryall(house) else {
            self.houses[house].harvesters_due = self.houses[house].harvesters_due.max(1);
            return false;
        };
        if let Some(refinery) = refinery.map(Ref::Structure) {
            self.book(carryall, refinery);
            self.units[carryall].move_target = Some(refinery);
        }
        true
    }

    fn load_carryall(&mut self, house: House) -> Option<UnitId> {
        let entry = self.free_edge_tile().centre();
        let inward = entry.heading_to(Tile::new(32, 32).corner());
        let carryall =
            self.leniently(|world| world.create_unit(UnitKind::Carryall, house, entry, inward))?;
        self.units[carryall].flags.from_scenario = true;
        let cargo = |world: &mut Self| {
            world.create_unit(UnitKind::Harvester, house, Position::NOWHERE, Heading::NORTH)
        };
        let Some(harvester) = self.leniently(cargo) else {
            self.remove_unit(carryall);
            return None;
        };
        self.units[harvester].load = 1;
        self.units[carryall].link = Some(harvester.0);
        self.units[carryall].flags.loaded = true;
        Some(carryall)
    }

    /// A line just inside the large map, or two tiles outside the smaller ones.
    fn free_edge_tile(&mut self) -> Tile {
        const MOST_TRIES: usize = 10_000;
        let (side, span) = (self.bytes.byte() % 4, self.map_size.span());
        let (near, far) = match self.map_size {
            MapSize::Large => (span.start + 1, span.end - 1),
            _ => (span.start - 2, span.end + 2),
        };
        for _ in 0..MOST_TRIES {
            let along = self.ranges.between(span.start.into(), u16::from(span.end) - 2) as u8;
            let (x, y) =
                [(along, near), (far, along), (along, far), (near, along)][usize::from(side)];
            if !self.map[Tile::new(x, y)].occupied() {
                return Tile::new(x, y);
            }
        }
        self.refuse(Refusal::EndlessSearch);
        Tile::default()
    }
}
