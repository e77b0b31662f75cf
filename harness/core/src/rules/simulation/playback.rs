use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "playback",
    about: "explosions and animations playing out, craters, and the unit sort",
    functions: &[
        "Explosion_Tick",
        "Explosion_Func_*",
        "Animation_Tick",
        "Animation_Func_*",
        "Map_Bloom_ExplodeSpice",
        "Unit_Sort",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("played out", |a, s| plays(a) && s.sets_to(field!(Explosion, shown), 0)),
        Kind("crater", |a, s| plays(a) && s.sets_in(field!(Tile, overlay), 1..23)),
        Kind("deepened", |a, s| plays(a) && s.sets_in(field!(Tile, overlay), 14..18)),
        Kind("wreck", |a, s| plays(a) && s.sets_in(field!(Tile, overlay), 23..29)),
        Kind("bloom burst", |a, s| plays(a) && shows(s, Blast::BloomTremor)),
        Kind("animated", |a, s| plays(a) && s.sets(field!(Tile, ground), |ground| ground > 209)),
        Kind("sorted", |a, s| plays(a) && s.alters(field!(UnitOrder, slot))),
    ],
    sweeps: &[RIMS, NO_ROOM],
    full_run: 2_500,
};

fn generate(s: &mut Scene) {
    s.landscape(8, 2);
    s.scatter(&[Terrain::Slab, Terrain::Bloom, Terrain::Wall], 3, 1);
    s.some_structures(&[], None, 3);
    s.some_units(5, 3);
    if s.dice.percent(2) {
        s.crowd_structures(S::Silo, s.player());
    }
    if s.dice.percent(20) {
        let start = s.dice.pick(&[9_990, 20_000, u32::MAX - 40, s.dice.word()]);
        s.world.fields.extend(numbers([("second_clock", start)]));
    }
    // The first action must name only what is listed.
    s.act(Action::wait(0));
    for _ in 0..s.dice.between(1, 4) {
        (0..s.dice.pick(&[1, 2, 3, 3, 3, 3, 45])).for_each(|_| start_something(s));
        let frame = s.dice.pick(&[1, 1, 2, 7, 40, 310]);
        let drawing = [Phase::Explosions, Phase::Animations, Phase::Sort];
        let phases = if s.dice.percent(25) { Vec::new() } else { drawing.to_vec() };
        let ticks = u32::from(frame) * u32::from(s.dice.biased(&[8, 20], 90));
        let paused = s.dice.percent(30);
        s.act(Action::Play { ticks, frame: Some(frame), phases, until: None, paused });
    }
}

fn start_something(s: &mut Scene) {
    match s.dice.below(12) {
        0 => wreck(s, s.any_structure()),
        1 | 2 => s.call(Role::Structures, s.any_structure(), Native::SetActivity),
        3 => {
            let man = s.unit(s.dice.pick(FOOT_SOLDIERS), s.house(), s.nearby(4));
            let fate = s.dice.between(0, 1);
            s.last_unit().fields.extend(numbers([("script_eaten", fate)]));
            s.call(Role::Units, man, Native::LeaveBody);
        }
        4 => {
            let (kind, house) = (s.standing_kind(), Some(s.player()));
            s.act(Action::Place { kind, house, at: s.nearby(4) });
        }
        _ => {
            let (at, offset) = (s.nearby(s.dice.pick(&[0, 1, 5])), s.dice.offset());
            let (kind, damage) = (s.dice.pick(Blast::ALL), s.dice.pick(&[0, 0, 60]));
            s.act(Action::Explode { kind, at, offset, damage, by: None });
        }
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (_, at) = anything(s, roster)?;
    s.act(blast(s.dice.pick(Blast::ALL), s.near(at, 2), 50, None));
    s.play(s.dice.between(10, 120), &[]);
    Some(())
}

/// A point on the far edge belongs to no tile, and the game takes it for one on the near edge.
const RIMS: Sweep = Sweep {
    name: "every blast on the grid's far edge",
    sizes: &[Blast::ALL.len() as u64, 2, 4],
    build: |case, at| {
        let (tile, offset, opposite) = [
            (Tile::new(63, 30), [128, 0], Tile::new(0, 30)),
            (Tile::new(30, 63), [0, 128], Tile::new(30, 0)),
        ][at[1]];
        case.world.map_size = Some(MapSize::Large);
        case.world.add_tile(
            [Terrain::Sand, Terrain::Rock, Terrain::Slab, Terrain::Bloom][at[2]],
            opposite,
        );
        case.actions.push(Action::Explode {
            kind: Blast::ALL[at[0]],
            at: tile,
            offset,
            damage: 0,
            by: None,
        });
        case.actions.push(play(120, Some(4), &[Phase::Explosions, Phase::Animations]));
    },
};

const NO_ROOM: Sweep = Sweep {
    name: "more animations at once than there are slots",
    sizes: &[60],
    build: |case, at| *case = Scene::case(at[0] as u64, None, overfill_animations),
};

fn overfill_animations(s: &mut Scene) {
    s.crowd_structures(S::Windtrap, s.rival);
    for structure in 0..s.world.structures.len() as u8 {
        s.call(Role::Structures, structure, Native::SetActivity);
    }
    for _ in 0..55 {
        let man = s.unit(s.dice.pick(FOOT_SOLDIERS), s.house(), s.nearby(20));
        s.call(Role::Units, man, Native::LeaveBody);
    }
    (0..10).for_each(|_| start_something(s));
    s.act(play(40, Some(4), &[Phase::Explosions, Phase::Animations]));
}
