//! A house with a refinery and no harvester is sent one, by carryall from an edge of the map.

use crate::basics::{
    Direction, Heading, House, MapSize, Position, Refusal, StructureKind, Tile, UnitKind,
};
use crate::state::{Link, Message, Ref, StructureId, UnitId, World};

impl World {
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
        self.units[carryall].link = Some(Link::Unit(harvester));
        self.units[carryall].flags.loaded = true;
        Some(carryall)
    }

    /// A line just inside the large map, or two tiles outside the smaller ones.
    fn free_edge_tile(&mut self) -> Tile {
        const MOST_TRIES: usize = 10_000;
        let side = Direction::SIDES[usize::from(self.bytes.byte() % 4)];
        let span = self.map_size.span();
        let (near, far) = match self.map_size {
            MapSize::Large => (span.start + 1, span.end - 1),
            _ => (span.start - 2, span.end + 2),
        };
        for _ in 0..MOST_TRIES {
            let along = self.ranges.between(span.start.into(), u16::from(span.end) - 2) as u8;
            let (x, y) = match side {
                Direction::North => (along, near),
                Direction::East => (far, along),
                Direction::South => (along, far),
                _ => (near, along),
            };
            if !self.map[Tile::new(x, y)].occupied() {
                return Tile::new(x, y);
            }
        }
        self.refuse(Refusal::EndlessSearch);
        Tile::default()
    }
}
