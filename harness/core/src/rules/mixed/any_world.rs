//! A world with any value in any field of the case format, whether or not play could lead there.

use dune_engine::Scripts;
use dune_engine::internal::Type;
use dune_engine::observe::Part;

use crate::rules::prelude::*;
use crate::rules::simulation::programs::random_programs;

/// One in this many of the choices that often lead to a refusal is made.
pub const RARELY: usize = 150;

pub fn fill(s: &mut Scene) {
    let d = &s.dice;
    let ground = d.maybe(50, || s.any_terrain());
    s.world.camera = any_tile(s);
    let world = &mut s.world;
    // A wall on the first or last row is refused as soon as it is hit.
    world.ground = ground.filter(|&it| it != Terrain::Wall || d.one_in(RARELY));
    (world.scenario_number, world.elapsed) =
        (d.maybe(30, || d.any_byte()), d.maybe(40, || d.any_number()));
    (world.allowance, world.scores.score) = (d.any_number(), d.any_number());
    (world.scores.harvested_allied, world.scores.harvested_enemy) =
        (d.any_number(), d.any_number());
    add_some(s, 2, |s, world| world.fields.extend([any_field(&s.dice, Part::Game)]));
    add_some(s, 4, |s, world| _ = world.stock.insert(s.dice.pick(U::ALL), s.dice.any_byte() as i8));
    if s.dice.percent(15) {
        add_some(s, 5, |s, world| {
            let (d, group) = (&s.dice, s.dice.pick(PictureGroup::ALL));
            let numbers = (0..d.between(1, 20)).map(|_| d.any_number() % 512);
            world.pictures.insert(group, numbers.collect());
        });
    }
    add_some(s, 2, |s, world| world.teams.push(any_team(s)));
    add_some(s, 6, |s, world| world.tiles.push(any_tiles(s)));
    add_some(s, 7, |s, world| world.structures.push(any_structure(s)));
    add_some(s, 9, |s, world| world.units.push(any_unit(s)));
    add_some(s, 4, |s, world| world.houses.push(any_house(s)));
    add_some(s, 4, |s, world| {
        let item = listed_item(s);
        world.figures.insert(item, any_figures(&s.dice, item));
    });
    random_programs(s, 6, [None; 3]);
    if s.dice.percent(8) {
        s.world.scripts = Scripts::StandIn;
    }
    (s.world.main_loop, s.world.hints_off) = (s.dice.percent(30), s.dice.percent(30));
    s.world.message_key = s.dice.maybe(10, || s.dice.word() as u8);
    if s.world.main_loop {
        s.keep_view_on_grid();
        if s.dice.percent(25) {
            s.in_real_time();
        }
    }
}

/// Puts a few such values into a world that makes sense, where the rule that reads them is about to run.
pub fn add_odd_values(s: &mut Scene) {
    add_some(s, 6, |s, world| {
        let (d, house) = (&s.dice, s.house());
        let (unit, structure) = (s.any_unit().into(), s.any_structure().into());
        match (
            d.below(12),
            world.units.get_mut::<usize>(unit),
            world.structures.get_mut::<usize>(structure),
        ) {
            (0, Some(it), _) => it.hitpoints = Some(d.any_number()),
            (1, Some(it), _) => it.load = d.any_byte(),
            (2..5, Some(it), _) => it.fields.extend([any_field(d, Part::Unit)]),
            (5, _, Some(it)) => it.hitpoints = Some(d.any_number()),
            (6, _, Some(it)) => it.countdown = d.any_number(),
            (7, _, Some(it)) => it.fields.extend([any_field(d, Part::Structure)]),
            (8, ..) => world.fields.extend([any_field(d, Part::Game)]),
            (9, ..) => world.house(house).fields.extend([any_field(d, Part::House)]),
            _ => (world.house(house).credits, world.allowance) = (d.any_number(), d.any_number()),
        }
    });
}

/// Makes up to `most` additions, and keeps those that leave the world one that the format accepts.
fn add_some(s: &mut Scene, most: usize, add: impl Fn(&Scene, &mut Setup)) {
    for _ in 0..s.dice.below(most + 1) {
        let mut world = s.world.clone();
        add(s, &mut world);
        if World::new(&world).is_ok() {
            s.world = world;
        }
    }
}

pub fn any_tile(s: &Scene) -> Tile {
    if s.dice.one_in(12) { Tile::from_index(s.dice.word() as u16) } else { s.nearby(4) }
}

pub fn any_offset(d: &Dice) -> [i16; 2] {
    [(); 2].map(|()| d.pick(&[0, 0, -128, 127, d.spread(300), d.any_number() as i16]))
}

/// It may name one more than the world lists.
pub fn any_target(s: &Scene) -> Target {
    match s.dice.below(5) {
        0 | 1 => Target::Unit(s.dice.below(s.world.units.len() + 1) as u8),
        2 | 3 => Target::Structure(s.dice.below(s.world.structures.len() + 1) as u8),
        _ => Target::Tile(any_tile(s)),
    }
}

fn listed_item(s: &Scene) -> Item {
    let structure = s.dice.any_of(&s.world.structures).map(|it| it.kind.into());
    let unit = s.dice.any_of(&s.world.units).map(|it| it.kind.into());
    let any = Vec::from_iter(Item::all());
    s.dice.pick(&[structure, unit, None]).unwrap_or_else(|| s.dice.pick(&any))
}

fn any_field(d: &Dice, part: Part) -> (String, FieldValue) {
    let settable = Vec::from_iter(part.descriptions().iter().filter(|field| field.settable));
    let field = d.pick(&settable);
    let value = match field.kind {
        Type::Flag => FieldValue::Flag(d.percent(50)),
        _ => {
            let (byte, signed) = (|| d.any_byte().into(), || (d.any_byte() as i8).into());
            FieldValue::Number(d.pick(&[byte(), byte(), signed(), d.any_number().into()]))
        }
    };
    (field.name.to_owned(), value)
}

fn any_tiles(s: &Scene) -> TileSetup {
    let (d, at) = (&s.dice, any_tile(s));
    let at = if d.one_in(RARELY) { at } else { Tile::new(at.x(), at.y().clamp(2, 57)) };
    let mut tiles = TileSetup::new(at, s.any_terrain());
    tiles.size = d.maybe(50, || [(); 2].map(|()| d.between(1, 5) as u8));
    (tiles.owner, tiles.fog) = (d.maybe(50, || s.house()), d.maybe(30, || d.percent(50)));
    tiles.sprite = d.maybe(25, || d.between(0, 511));
    tiles
}

fn any_structure(s: &Scene) -> StructureSetup {
    let d = &s.dice;
    let mut it = StructureSetup::new(s.standing_kind(), any_tile(s));
    (it.house, it.builder) = (d.maybe(70, || s.house()), d.maybe(25, || s.house()));
    (it.hitpoints, it.countdown) =
        (d.maybe(50, || d.any_number()), d.pick(&[0, 1, d.any_number()]));
    it.activity = d.pick(Activity::ALL);
    it.upgrade_level = d.maybe(40, || d.between(0, 3) as u8);
    it.upgrade_left = d.maybe(40, || d.any_byte());
    [it.decays, it.repairing, it.on_hold] = [(); 3].map(|()| d.percent(25));
    // A computer's is fully upgraded unless it says otherwise.
    it.upgrading =
        d.percent(25) && (it.upgrade_level.is_some_and(|level| level < 3) || d.one_in(20));
    if it.kind == S::Starport && it.activity == Activity::Busy && !d.one_in(10) {
        it.countdown = 0;
    }
    it.fields.extend(d.maybe(25, || any_field(d, Part::Structure)));
    it
}

fn any_unit(s: &Scene) -> UnitSetup {
    let d = &s.dice;
    let mut it = UnitSetup::new(d.pick(U::ALL));
    let shared = s.dice.any_of(&s.world.units).and_then(|other| other.at);
    it.inside = d.maybe(25, || s.any_structure());
    it.aboard = d.maybe(8, || s.any_unit());
    it.team = d.maybe(20, || d.below(s.world.teams.len()) as u8);
    if it.inside.or(it.aboard).is_none() {
        it.at = shared.filter(|_| d.percent(15)).or_else(|| Some(any_tile(s)));
    }
    it.offset = d.maybe(40, || any_offset(d)).unwrap_or_default();
    (it.house, it.deviated_to) = (d.maybe(70, || s.house()), d.maybe(30, || s.house()));
    (it.hitpoints, it.order) = (d.maybe(50, || d.any_number()), d.maybe(60, || d.pick(Order::ALL)));
    [it.load, it.facing, it.deviation] =
        [40, 80, 15].map(|chance| d.maybe(chance, || d.any_byte()).unwrap_or(0));
    [it.target, it.move_target, it.booking] =
        [40, 30, 15].map(|chance| d.maybe(chance, || any_target(s)));
    (it.destination, it.reload) = (d.maybe(20, || any_tile(s)), d.pick(&[0, 0, 1, d.any_number()]));
    (it.second_shot_due, it.from_scenario) = (d.percent(20), d.percent(40));
    it.fields.extend(d.maybe(25, || any_field(d, Part::Unit)));
    it
}

fn any_team(s: &Scene) -> TeamSetup {
    let (d, mut it) = (&s.dice, TeamSetup::new(s.house()));
    (it.tactic, it.movement) = (d.pick(Tactic::ALL), d.pick(TeamMovement::ALL));
    (it.fewest, it.most, it.target) =
        (d.any_number(), d.any_number(), d.maybe(50, || any_target(s)));
    it.fields.extend(d.maybe(25, || any_field(d, Part::Team)));
    it
}

fn any_house(s: &Scene) -> HouseSetup {
    let d = &s.dice;
    let mut it = HouseSetup::new(d.pick(&[s.house(), d.pick(House::ALL)]));
    [it.credits, it.alarms, it.harvesters_due] =
        [90, 30, 15].map(|chance| d.maybe(chance, || d.any_number()).unwrap_or(0));
    (it.unit_cap, it.ai_active) = (d.maybe(40, || d.any_number()), d.maybe(70, || d.percent(75)));
    (it.radar, it.was_attacked) = (d.percent(30), d.percent(30));
    let lost = |_| LostStructure::new(d.pick(S::ALL), s.fitted(S::Palace, any_tile(s)));
    it.lost = (0..d.pick(&[0, 0, 1, 5])).map(lost).collect();
    it.fields.extend(d.maybe(25, || any_field(d, Part::House)));
    it
}

fn any_figures(d: &Dice, item: Item) -> FigureOverrides {
    let figure = || d.maybe(40, || d.any_number());
    let divisor = || figure().map(|number| if d.one_in(20) { number } else { number.max(1) });
    let mut it = FigureOverrides::default();
    (it.cost, it.build_time, it.hitpoints) = (figure(), divisor(), divisor());
    (it.first_mission, it.build_priority, it.target_priority) = (figure(), figure(), figure());
    (it.sight, it.sort_priority) = (d.maybe(20, || d.any_byte()), d.maybe(20, || d.any_byte()));
    if let Item::Unit(_) = item {
        [it.range, it.damage, it.fire_delay, it.speed] = [(); 4].map(|()| figure());
    }
    it
}
