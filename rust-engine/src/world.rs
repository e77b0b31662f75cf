//! The whole state of a game, and the questions that every rule asks of it.

use crate::clock::Timers;
use crate::event::Speech;
use crate::random::{ByteGenerator, RangeGenerator};
use crate::scenario::state::Extras;
use crate::state::{
    HouseState, Key, Map, Object, Pool, Square, Structure, StructureId, Tracked, Unit, UnitId, Walk,
};
use crate::{
    Credits, Event, Figures, House, Item, MapSize, Message, Mode, Position, Refusal, Setup, Speed,
    Sprites, StructureKind, Terrain, Tile, UnitKind,
};

/// A game in progress.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) mode: Mode,
    pub(crate) player: House,
    pub(crate) mission: u8,
    pub(crate) scenario_number: u8,
    pub(crate) speed: Speed,
    pub(crate) map_size: MapSize,
    pub(crate) camera: u16,
    figures: [Figures; ITEMS],

    pub(crate) clock: u32,
    pub(crate) timers: Timers,
    pub(crate) bytes: ByteGenerator,
    pub(crate) ranges: RangeGenerator,
    pub(crate) map: Map,
    pub(crate) houses: Tracked<House, HouseState>,
    pub(crate) structures: Pool<StructureId, Structure>,
    pub(crate) units: Pool<UnitId, Unit>,
    pub(crate) catalogue: Tracked<Item, Listing>,
    pub(crate) allowance: Credits,
    pub(crate) tally: Tally,
    pub(crate) battle_music: bool,
    pub(crate) team_alerted: bool,
    /// None until a file is read, so that other worlds don't pay for it.
    pub(crate) extras: Option<Box<Extras>>,
    /// The tick on which reinforcements next count down.
    pub(crate) next_countdown: u32,
    /// While set, building needs no firm ground or neighbour, unit caps are lifted, and walks
    /// include what is off the map. The game sets it to load, and to make its own deliveries.
    pub(crate) lenient: bool,
    /// While set, sightings raise no alarm.
    pub(crate) briefing: bool,

    /// The slots of the setup's units, which actions name by their place in this list.
    pub(crate) listed_units: Vec<UnitId>,
    pub(crate) events: Vec<Event>,
    pub(crate) refusal: Option<Refusal>,
    pub(crate) observed: crate::observe::Progress,
}

const ITEMS: usize = StructureKind::ALL.len() + UnitKind::ALL.len();

impl Key for Item {
    fn slot(self) -> usize {
        match self {
            Self::Structure(kind) => kind as usize,
            Self::Unit(kind) => StructureKind::ALL.len() + kind as usize,
        }
    }
}

/// How the build menu last showed a type.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Listing {
    /// 1 or more if it can be ordered, -1 if it is greyed out, 0 if it is hidden.
    pub offered: i8,
    pub stock: i16,
}

/// The mission's tallies. Each pair is the player's side, then the other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub score: u16,
    pub killed: [u16; 2],
    pub destroyed: [u16; 2],
    pub harvested: [u16; 2],
}

impl World {
    /// A world with the setup's settings and default tile, and nothing in it.
    pub(crate) fn blank(setup: &Setup) -> Self {
        let fill = Square::new(Sprites::of(setup.ground(), setup.fog), setup.fog, setup.player());
        let mut figures = [Figures::of(StructureKind::Slab); ITEMS];
        Item::all().for_each(|item| figures[item.slot()] = Figures::of(item));
        Self {
            mode: setup.mode(),
            player: setup.player(),
            mission: setup.mission(),
            scenario_number: setup.scenario_number.unwrap_or(setup.mission()),
            speed: setup.speed(),
            map_size: setup.map_size(),
            camera: setup.camera.index(),
            figures,
            clock: 0,
            timers: Timers::default(),
            bytes: ByteGenerator::new(0),
            ranges: RangeGenerator::new(0),
            map: Map::new(fill),
            houses: Tracked::new(HouseState::default(), House::ALL.len()),
            structures: Pool::new(StructureId::COUNT),
            units: Pool::new(UnitId::COUNT),
            catalogue: Tracked::new(Listing::default(), ITEMS),
            allowance: Credits(0),
            tally: Tally::default(),
            battle_music: false,
            team_alerted: false,
            extras: None,
            next_countdown: 0,
            lenient: false,
            briefing: false,
            listed_units: Vec::with_capacity(setup.units.len().min(UnitId::COUNT)),
            events: Vec::new(),
            refusal: None,
            observed: crate::observe::Progress::new(fill),
        }
    }

    /// A house's money.
    pub fn credits(&self, house: House) -> Credits {
        self.houses[house].credits
    }

    /// What a tile counts as.
    pub fn terrain(&self, tile: Tile) -> Terrain {
        self.map[tile].terrain()
    }

    /// The health of the structure with this number, if it is on the map.
    pub fn structure_hitpoints(&self, number: u8) -> Option<u16> {
        self.find_structure(number).map(|id| self.structures[id].hitpoints)
    }

    /// The owner of the structure with this number, if it is on the map.
    pub fn structure_owner(&self, number: u8) -> Option<House> {
        self.find_structure(number).map(|id| self.structures[id].owner)
    }

    /// The health of the unit with this number, if it is on the map. A projectile's is its damage.
    pub fn unit_hitpoints(&self, number: u8) -> Option<u16> {
        self.find_unit(number).map(|id| self.units[id].hitpoints)
    }

    /// The load of the unit with this number, if it is on the map.
    pub fn unit_load(&self, number: u8) -> Option<u8> {
        self.find_unit(number).map(|id| self.units[id].load)
    }

    /// Where the unit with this number is, if it is on the map.
    pub fn unit_position(&self, number: u8) -> Option<Position> {
        self.find_unit(number).map(|id| self.units[id].position)
    }

    /// What the player has been told since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn figures(&self, item: impl Into<Item>) -> &Figures {
        &self.figures[item.into().slot()]
    }

    pub(crate) fn set_figures(&mut self, item: Item, figures: Figures) {
        self.figures[item.slot()] = figures;
    }

    pub(crate) fn full_hitpoints(&self, id: StructureId) -> u16 {
        self.figures(self.structures[id].kind).hitpoints
    }

    pub(crate) fn enhanced(&self) -> bool {
        self.mode == Mode::Enhanced
    }

    pub(crate) fn in_play(&self, tile: Tile) -> bool {
        let span = self.map_size.span();
        span.contains(&tile.x()) && span.contains(&tile.y())
    }

    /// The Fremen side only with the Atreides. All other computer houses side with each other.
    pub(crate) fn allied(&self, one: House, other: House) -> bool {
        let either = |house| one == house || other == house;
        one == other
            || if either(House::Fremen) { either(House::Atreides) } else { !either(self.player) }
    }

    /// Whom a unit obeys. In original mode, gas turns a unit to the Ordos whoever fired it.
    pub(crate) fn allegiance(&self, id: UnitId) -> House {
        match &self.units[id] {
            unit if unit.deviation == 0 => unit.owner,
            unit if self.enhanced() => unit.deviated_to,
            _ => House::Ordos,
        }
    }

    fn walks_to(&self, object: &Object) -> bool {
        self.lenient || !object.flags.off_map
    }

    pub(crate) fn next_unit(&self, walk: &mut Walk) -> Option<UnitId> {
        self.units.next(walk, |unit| self.walks_to(unit))
    }

    pub(crate) fn next_structure(&self, walk: &mut Walk) -> Option<StructureId> {
        self.structures.next(walk, |structure| self.walks_to(structure))
    }

    /// Visits units in the game's order, with its way of skipping one when another is freed.
    pub(crate) fn each_unit(&mut self, mut visit: impl FnMut(&mut Self, UnitId)) {
        let mut walk = Walk::default();
        while let Some(id) = self.next_unit(&mut walk) {
            visit(self, id);
        }
    }

    pub(crate) fn each_structure(&mut self, mut visit: impl FnMut(&mut Self, StructureId)) {
        let mut walk = Walk::default();
        while let Some(id) = self.next_structure(&mut walk) {
            visit(self, id);
        }
    }

    pub(crate) fn structures_of(
        &self,
        house: House,
    ) -> impl Iterator<Item = (StructureId, &Structure)> {
        let all = self.structures.order.iter().map(|&id| (id, &self.structures[id]));
        all.filter(move |(_, structure)| structure.owner == house && self.walks_to(structure))
    }

    /// Whose structures go into a house's accounts. One that takes no part was never told its own
    /// number, and so takes itself for house 0.
    pub(crate) fn counted_as(&self, house: House) -> House {
        if self.houses[house].present { house } else { House::Harkonnen }
    }

    pub(crate) fn first_structure(&self, house: House, kind: StructureKind) -> Option<StructureId> {
        self.structures_of(house).find(|(_, structure)| structure.kind == kind).map(|(id, _)| id)
    }

    pub(crate) fn units_of(&self, house: House, kind: UnitKind) -> impl Iterator<Item = &Unit> {
        let obeying = self.units.order.iter().filter(move |&&id| self.allegiance(id) == house);
        obeying
            .map(|&id| &self.units[id])
            .filter(move |unit| unit.kind == kind && self.walks_to(unit))
    }

    pub(crate) fn leniently<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.lenient, true);
        let result = act(self);
        self.lenient = before;
        result
    }

    pub(crate) fn announce(&mut self, speech: Speech) {
        self.events.push(Event::speech(speech));
    }

    /// Shows a message if this is the player's house.
    pub(crate) fn tell(&mut self, house: House, message: Message) {
        if house == self.player {
            self.events.push(Event::text(message));
        }
    }

    /// Marks the action under way as one with no answer. It runs on, and its result is discarded.
    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.refusal.get_or_insert(refusal);
    }

    /// Divides by a figure that a mod may have set to 0.
    pub(crate) fn per(&mut self, amount: i32, figure: u16) -> i32 {
        amount.checked_div(figure.into()).unwrap_or_else(|| {
            self.refuse(Refusal::ZeroFigure);
            0
        })
    }
}
