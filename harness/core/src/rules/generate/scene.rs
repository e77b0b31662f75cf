//! A case under construction, and the parts that every generator builds its world from.

use dune_engine::clock::{Phase, Until};
use dune_engine::{
    Action, FigureOverrides, Figures, House, Item, MapSize, Mode, Order, Pictures, Programs, Setup,
    Source, Speed, StructureKind, StructureSetup, Target, Terrain, Tile, UnitKind, UnitSetup,
};

use super::dice::Dice;
use crate::cases::Case;

pub struct Scene {
    pub dice: Dice,
    pub world: Setup,
    pub actions: Vec<Action>,
    /// Where things happen: often at an edge of the area in play.
    pub centre: Tile,
    /// A computer's house, so that most worlds have two sides and not six.
    pub rival: House,
    modded: bool,
    /// A bit for each tile that holds a structure or a ground unit.
    taken: [u64; 64],
}

impl Scene {
    pub(super) fn new(number: u64) -> Self {
        let d = Dice::new(number);
        let mut world = Setup::default();
        world.mode = Some(d.pick(Mode::ALL));
        world.player = Some(d.pick(if d.percent(80) { &House::ALL[..3] } else { House::ALL }));
        world.mission = Some(d.between(1, 9) as u8);
        world.scenario_number = d.maybe(30, || d.between(1, 4) as u8);
        world.speed = d.maybe(60, || d.pick(Speed::ALL));
        world.map_size = Some(d.pick(MapSize::ALL));
        world.fog = d.percent(25);
        (world.seed, world.range_seed) = (d.word(), d.word() as u16);
        let span = world.map_size().span();
        let coordinate = || match d.below(8) {
            0 => span.start + d.below(3) as u8,
            1 => span.end - 1 - d.below(4) as u8,
            _ => d.between(span.start.into(), u16::from(span.end) - 1) as u8,
        };
        let centre = Tile::new(coordinate(), coordinate());
        world.camera = if d.percent(10) { centre } else { Tile::default() };
        let rival = House::ALL[(world.player() as usize + 1 + d.below(5)) % 6];
        let modded = d.percent(25);
        Self { dice: d, world, actions: Vec::new(), centre, rival, modded, taken: [0; 64] }
    }

    pub(super) fn into_case(self) -> Case {
        Case { world: self.world, actions: self.actions }
    }

    pub fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    /// Gives the world programs for its units, structures and teams.
    pub fn programs(&mut self, sources: [Source; 3]) {
        self.world.scripts = Programs::of(sources).into();
    }

    pub fn player(&self) -> House {
        self.world.player()
    }

    pub fn house(&self) -> House {
        match self.dice.below(10) {
            0..4 => self.player(),
            4..8 => self.rival,
            _ => self.dice.pick(House::ALL),
        }
    }

    /// A tile within reach of another, stopping at the grid's edge.
    pub fn near(&self, tile: Tile, reach: u16) -> Tile {
        self.shifted(tile, self.dice.spread(reach), self.dice.spread(reach))
    }

    pub fn shifted(&self, tile: Tile, dx: i16, dy: i16) -> Tile {
        let moved = |from: u8, by: i16| (i16::from(from) + by).clamp(0, 63) as u8;
        Tile::new(moved(tile.x(), dx), moved(tile.y(), dy))
    }

    pub fn nearby(&self, reach: u16) -> Tile {
        self.near(self.centre, reach)
    }

    /// Moves a site up so that its footprint ends on the grid, but for a rare one.
    pub fn fitted(&self, kind: StructureKind, at: Tile) -> Tile {
        let last_row = 63 - kind.size().1;
        if self.dice.one_in(50) { at } else { Tile::new(at.x(), at.y().min(last_row)) }
    }

    /// A type's figures. In a modded world, the first call may replace some.
    pub fn figures(&mut self, item: impl Into<Item>) -> Figures {
        let item = item.into();
        if self.modded && !self.world.figures.contains_key(&item) && self.dice.percent(50) {
            self.world.figures.insert(item, overrides(&self.dice, item));
        }
        self.world.figures_of(item)
    }

    /// Health that is whole, or at one of the shares at which some rule changes.
    pub fn hitpoints(&self, full: u16) -> Option<u16> {
        let share = |of_256: u32| (u32::from(full) * of_256).div_ceil(256) as u16;
        let thresholds =
            [1, full / 4, full / 2, full / 2, share(86), share(171), full.saturating_sub(5), full];
        self.dice.maybe(60, || self.dice.biased(&thresholds, full))
    }

    pub fn credits(&mut self, house: House, thresholds: &[u16]) {
        let credits = match self.dice.below(10) {
            0..4 => self.dice.around(thresholds),
            4 => self.dice.around(&[1, u16::MAX - 7]),
            _ => self.dice.between(0, 4000),
        };
        self.world.house(house).credits = credits;
    }

    pub fn any_terrain(&self) -> Terrain {
        Some(self.dice.pick(Terrain::ALL))
            .filter(|&terrain| terrain != Terrain::Structure)
            .unwrap_or(Terrain::Slab)
    }

    /// Lays terrain, before anything stands on it. Walls keep off the first and last rows.
    pub fn patch(&mut self, ground: Terrain, at: Tile, width: u8, height: u8) {
        let rows = if ground == Terrain::Wall { 1..63 } else { 0..64 };
        let at = Tile::new(at.x(), at.y().clamp(rows.start, rows.end - 1));
        let size = [width.min(64 - at.x()), height.min(rows.end - at.y())];
        let owner = self.dice.maybe(50, || self.house());
        let tile = self.world.add_tile(ground, at);
        (tile.size, tile.owner) = ((size != [1, 1]).then_some(size), owner);
        tile.fog = self.dice.maybe(12, || self.dice.percent(50));
        tile.sprite = self.dice.maybe(4, || self.dice.between(125, 210));
    }

    pub fn scatter(&mut self, grounds: &[Terrain], most: usize, reach: u16) {
        for _ in 0..self.dice.below(most + 1) {
            let ground =
                if grounds.is_empty() { self.any_terrain() } else { self.dice.pick(grounds) };
            let side = || if self.dice.percent(70) { 1 } else { self.dice.between(1, 3) as u8 };
            self.patch(ground, self.nearby(reach), side(), side());
        }
    }

    fn terrain(&self, tile: Tile) -> Terrain {
        let covers = |at: Tile, [width, height]: [u8; 2]| {
            tile.x().wrapping_sub(at.x()) < width && tile.y().wrapping_sub(at.y()) < height
        };
        let patch =
            self.world.tiles.iter().rfind(|patch| covers(patch.at, patch.size.unwrap_or([1, 1])));
        let ground = patch.map_or(self.world.ground(), |patch| patch.ground);
        let pictures = Pictures::new(&self.world.pictures);
        let sprites =
            pictures.sprites(ground, patch.and_then(|patch| patch.fog).unwrap_or(self.world.fog));
        pictures.terrain(
            patch.and_then(|patch| patch.sprite).unwrap_or(sprites.ground),
            sprites.overlay,
        )
    }

    /// Claims a rectangle, if it is on the grid and free.
    fn claim(&mut self, at: Tile, (width, height): (u8, u8)) -> Option<()> {
        at.beside(i16::from(width) - 1, i16::from(height) - 1)?;
        let (rows, columns) =
            (&mut self.taken[at.y().into()..][..height.into()], ((1 << width) - 1) << at.x());
        rows.iter()
            .all(|row| row & columns == 0)
            .then(|| rows.iter_mut().for_each(|row| *row |= columns))
    }

    pub fn standing_kind(&self) -> StructureKind {
        let kind = self.dice.pick(StructureKind::ALL);
        if kind.becomes_ground() { StructureKind::Windtrap } else { kind }
    }

    /// Adds a structure at a tile, or as near as there is room, and returns its number.
    pub fn structure(&mut self, kind: StructureKind, house: House, mut at: Tile) -> u8 {
        while self.claim(at, kind.size()).is_none() {
            at = self.near(at, 2);
        }
        let full = self.figures(kind).hitpoints;
        let hitpoints = self.hitpoints(full);
        let structure = self.world.add_structure(kind, house, at);
        structure.hitpoints = hitpoints;
        if kind == StructureKind::Palace {
            self.last_structure().countdown = self.dice.pick(&[0, 1, 2, 3, 600]);
        }
        self.world.structures.len() as u8 - 1
    }

    pub fn last_structure(&mut self) -> &mut StructureSetup {
        self.world.structures.last_mut().expect("one was just added")
    }

    pub fn some_structures(&mut self, kinds: &[StructureKind], house: Option<House>, most: usize) {
        for _ in 0..self.dice.below(most + 1) {
            let kind = if kinds.is_empty() { self.standing_kind() } else { self.dice.pick(kinds) };
            self.structure(kind, house.unwrap_or_else(|| self.house()), self.nearby(4));
        }
    }

    /// Fills the structure pool to within a slot or two of its end.
    pub fn crowd_structures(&mut self, kind: StructureKind, house: House) {
        for _ in self.world.structures.len()..usize::from(self.dice.between(78, 79)) {
            self.structure(kind, house, self.nearby(20));
        }
    }

    fn has_slot_for(&self, kind: UnitKind) -> bool {
        let pool = |kind| match kind {
            UnitKind::Carryall | UnitKind::Ornithopter => (0, 11),
            UnitKind::Frigate => (1, 1),
            UnitKind::Saboteur => (2, 2),
            UnitKind::Sandworm => (3, 2),
            kind if UnitKind::is_projectile(kind) => (4, 4),
            _ => (5, 80),
        };
        self.world.units.iter().filter(|unit| pool(unit.kind) == pool(kind)).count() < pool(kind).1
    }

    /// Adds a unit on a tile, or as near as there is room, and returns its number.
    /// It is a tank if the game has no slot for the kind, and gets sand if it can't stand there.
    pub fn unit(&mut self, kind: UnitKind, house: House, mut at: Tile) -> u8 {
        let kind = if self.has_slot_for(kind) { kind } else { UnitKind::Tank };
        while !kind.flies() && self.claim(at, (1, 1)).is_none() {
            at = self.near(at, 1);
        }
        if !kind.can_stand_on(self.terrain(at)) {
            self.world.add_tile(Terrain::Sand, at);
        }
        self.world.add_unit(kind, house, at);
        let d = &self.dice;
        let offset = if d.percent(40) { [d.spread(127), d.spread(127)] } else { [0, 0] };
        self.last_unit().offset = offset;
        self.equip_last_unit()
    }

    pub fn docked(&mut self, kind: UnitKind, house: House, structure: u8) -> u8 {
        let kind = if self.has_slot_for(kind) { kind } else { UnitKind::Tank };
        self.world.add_docked(kind, house, structure);
        self.equip_last_unit()
    }

    fn equip_last_unit(&mut self) -> u8 {
        let kind = self.last_unit().kind;
        let full = self.figures(kind).hitpoints;
        let (hitpoints, d) = (self.hitpoints(full), &self.dice);
        let load = match kind {
            UnitKind::Harvester => d.biased(&[1, 3, 32, 64, 96, 99], 100).min(255) as u8,
            UnitKind::Sandworm => d.pick(&[0, 1, 2, 3, 3, 129]),
            _ => 0,
        };
        let facing = d.pick(&[0, 32, 128, d.byte()]);
        let unit = self.last_unit();
        (unit.hitpoints, unit.load, unit.facing) = (hitpoints, load, facing);
        self.world.units.len() as u8 - 1
    }

    pub fn last_unit(&mut self) -> &mut UnitSetup {
        self.world.units.last_mut().expect("one was just added")
    }

    pub fn some_units(&mut self, most: usize, reach: u16) {
        for _ in 0..self.dice.below(most + 1) {
            let kinds = if self.dice.percent(60) { &UnitKind::ALL[2..18] } else { UnitKind::ALL };
            self.unit(self.dice.pick(kinds), self.house(), self.nearby(reach));
        }
    }

    /// A unit on the map, a structure or a tile.
    pub fn target(&self) -> Target {
        let unit = self.dice.below(self.world.units.len());
        match self.dice.below(10) {
            0..6 if self.world.units.get(unit).is_some_and(|unit| unit.at.is_some()) => {
                Target::Unit(unit as u8)
            }
            0..8 if !self.world.structures.is_empty() => Target::Structure(self.any_structure()),
            _ => Target::Tile(self.nearby(3)),
        }
    }

    pub fn any_structure(&self) -> u8 {
        self.dice.below(self.world.structures.len()) as u8
    }

    pub fn any_unit(&self) -> u8 {
        self.dice.below(self.world.units.len()) as u8
    }

    /// Gives the units and houses random orders, targets, gas, bookings and alarms.
    pub fn vary_state(&mut self) {
        const TELLING: [Order; 6] = [
            Order::Guard,
            Order::Hunt,
            Order::Ambush,
            Order::AreaGuard,
            Order::Move,
            Order::Harvest,
        ];
        for n in 0..self.world.units.len() {
            let (d, mut unit) = (&self.dice, self.world.units[n].clone());
            unit.order = d.maybe(65, || d.pick(if d.percent(75) { &TELLING } else { Order::ALL }));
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

    /// Starts the clock somewhere within the timers' periods.
    pub fn mid_game(&mut self, periods: &[u16]) {
        self.world.elapsed = self.dice.maybe(50, || self.dice.biased(periods, periods[0]));
    }

    /// Waits for about `count` periods, in frames of one period, a little off that, or single ticks.
    pub fn wait(&mut self, count: u16, period: u16, phases: &[Phase], until: Option<Until>) {
        let ticks = (u32::from(count) * u32::from(period))
            .saturating_add_signed(self.dice.spread(1).into());
        let frame = match self.dice.below(8) {
            0 if ticks <= 400 => None,
            1 => Some(self.dice.between(period.div_ceil(3), period + 1)),
            _ => Some(period),
        };
        self.act(Action::Advance { ticks, frame, phases: phases.to_vec(), until });
    }

    /// Waits for structure ticks, now and then with the other loops running too.
    pub fn wait_structure_ticks(&mut self, count: u16, until: Option<Until>) {
        let period = [60, 45, 30, 23, 15][self.world.speed() as usize];
        self.wait(
            count,
            period,
            if self.dice.percent(80) { &[Phase::Structures] } else { &[] },
            until,
        );
    }
}

fn overrides(d: &Dice, item: Item) -> FigureOverrides {
    let figure = |thresholds: &[u16], most: u16| {
        d.maybe(40, || {
            if d.one_in(25) { d.around(&[255, 32_768, 65_534]) } else { d.biased(thresholds, most) }
        })
    };
    let mut figures = FigureOverrides::default();
    figures.cost = figure(&[1, 40, 100, 128, 200], 2000);
    figures.build_time = figure(&[2, 4], 150).map(|time| time.max(1));
    figures.hitpoints = figure(&[2, 256, 512], 1200).map(|hitpoints| hitpoints.max(1));
    figures.sight = d.maybe(20, || d.between(0, 12) as u8);
    figures.first_mission = d.maybe(30, || d.between(0, 10));
    figures.build_priority = figure(&[20, 50, 80], 200);
    figures.target_priority = d.maybe(5, || d.between(0, 700));
    figures.sort_priority = d.maybe(5, || d.byte());
    if let Item::Unit(_) = item {
        figures.range = figure(&[1, 3, 128], 12);
        figures.damage = figure(&[1, 4, 15, 20, 50], 300);
        figures.fire_delay = figure(&[1, 2], 200);
        figures.speed = figure(&[1, 16, 17, 255], 400);
    }
    figures
}
