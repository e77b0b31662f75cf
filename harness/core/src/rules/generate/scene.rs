//! A case under construction: its houses, places and figures. The files beside this one add the rest.

use dune_engine::{Programs, Speed};

use crate::cases::Mod;
use crate::rules::prelude::*;

/// Builds a whole case from a single number. Nested `proptest` strategies would cost more than running the case.
#[derive(Clone, Copy, Debug)]
pub struct Generator(pub fn(&mut Scene));

impl Generator {
    pub fn build(self, number: u64) -> Case {
        Scene::case(number, None, self.0)
    }

    pub fn follow(self, recipe: &Recipe) -> Case {
        let Scene { world, actions, .. } = self.scene(recipe);
        Case { world, actions }
    }

    /// Each roll of the dice that goes into a recipe's case.
    pub fn rolls(self, recipe: &Recipe) -> Vec<u32> {
        (0..self.scene(recipe).dice.rolled.get()).map(|place| recipe.roll(place)).collect()
    }

    fn scene(self, recipe: &Recipe) -> Scene {
        let mut scene = Scene::new(Dice::of(recipe.clone()));
        self.0(&mut scene);
        scene
    }
}

pub struct Scene {
    pub dice: Dice,
    pub world: Setup,
    pub actions: Vec<Action>,
    /// Where things happen: often at an edge of the area in play.
    pub centre: Tile,
    /// A computer's house, so that most worlds have two sides and not six.
    pub rival: House,
    modded: bool,
    /// The tiles that hold a structure or a ground unit.
    pub taken: Taken,
}

impl Scene {
    fn new(d: Dice) -> Self {
        let mut world = Setup::default();
        world.mode = Some(d.pick(Mode::ALL));
        world.player = Some(d.pick_either(80, &House::ALL[..3], House::ALL));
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
        Self { dice: d, world, actions: Vec::new(), centre, rival, modded, taken: Taken::NONE }
    }

    /// Makes a case from a number. With a mod, its figures are the only ones replaced, and the case leans to their thresholds.
    pub fn case(number: u64, figures: Option<&Mod>, generate: impl FnOnce(&mut Self)) -> Case {
        let mut scene = Self::new(Dice::new(number));
        if let Some(figures) = figures {
            // A type that has an entry is given no random figures.
            scene.world.figures = Item::all().map(|item| (item, Default::default())).collect();
            scene.world.figures.extend(figures.clone());
        }
        generate(&mut scene);
        figures.into_iter().for_each(|figures| scene.world.figures.clone_from(figures));
        Case { world: scene.world, actions: scene.actions }
    }

    pub fn by_far_edge(number: usize, generate: fn(&mut Self)) -> Case {
        Self::case(number as u64, None, |s| {
            s.move_to_far_edge();
            generate(s);
        })
    }

    /// By the east or south side of the grid, a scatter can end on its very edge.
    pub fn move_to_far_edge(&mut self) {
        let along = self.dice.between(1, 62) as u8;
        self.world.map_size = Some(MapSize::Large);
        self.centre =
            self.dice.pick(&[Tile::new(62, along), Tile::new(along, 62), Tile::new(62, 62)]);
    }

    pub fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    /// Gives the world programs for its units, structures and teams.
    pub fn programs(&mut self, sources: [impl Into<Source>; 3]) {
        self.world.scripts = Programs::of(sources.map(Into::into)).into();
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

    /// This house at a chance, and otherwise any.
    pub fn usually(&self, chance: usize, house: House) -> House {
        if self.dice.percent(chance) { house } else { self.house() }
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
        self.world.house(house).credits = match self.dice.below(10) {
            0..4 => self.dice.around(thresholds),
            4 => self.dice.around(&[1, u16::MAX - 7]),
            _ => self.dice.between(0, 4000),
        };
    }

    /// A unit on the map, a structure or a tile.
    pub fn target(&self) -> Target {
        let unit = self.any_unit();
        let is_on_map = self.world.units.get(usize::from(unit)).is_some_and(|it| it.at.is_some());
        match self.dice.below(10) {
            0..6 if is_on_map => Target::Unit(unit),
            0..8 if !self.world.structures.is_empty() => Target::Structure(self.any_structure()),
            _ => Target::Tile(self.nearby(3)),
        }
    }
}

/// A bit for each tile that something stands on.
pub struct Taken([u64; 64]);

impl Taken {
    pub const NONE: Self = Self([0; 64]);

    /// Takes a rectangle, if it is on the grid and free.
    pub fn claim(&mut self, at: Tile, (width, height): (u8, u8)) -> Option<()> {
        at.beside(i16::from(width) - 1, i16::from(height) - 1)?;
        let rows = &mut self.0[at.y().into()..][..height.into()];
        let columns = ((1 << width) - 1) << at.x();
        let is_free = rows.iter().all(|row| row & columns == 0);
        is_free.then(|| rows.iter_mut().for_each(|row| *row |= columns))
    }
}

/// Entries for a setup's `fields`.
pub fn numbers<const N: usize>(given: [(&str, impl Into<i64>); N]) -> [(String, FieldValue); N] {
    given.map(|(name, value)| (name.to_owned(), FieldValue::Number(value.into())))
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
