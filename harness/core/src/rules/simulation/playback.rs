//! `playback`: explosions and animations playing out, and the unit sort.

use dune_engine::clock::Phase;
use dune_engine::{
    Action, Blast, FieldValue, Native, Role, StructureKind as S, Terrain, UnitKind as U,
};

use crate::cases::{Roster, field};
use crate::rules::generate::{Generator, Scene, anything, wreck};
use crate::rules::kind::{Kind, shows};
use crate::rules::rule::Rule;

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
        Kind("played out", |a, s| plays(a) && s.sets(field!(Explosion, shown), |shown| shown == 0)),
        Kind("crater", |a, s| {
            plays(a) && s.sets(field!(Tile, overlay), |overlay| (1..23).contains(&overlay))
        }),
        Kind("deepened", |a, s| {
            plays(a) && s.sets(field!(Tile, overlay), |overlay| (14..18).contains(&overlay))
        }),
        Kind("wreck", |a, s| {
            plays(a) && s.sets(field!(Tile, overlay), |overlay| (23..29).contains(&overlay))
        }),
        Kind("bloom burst", |a, s| plays(a) && shows(s, Blast::BloomTremor)),
        Kind("animated", |a, s| plays(a) && s.sets(field!(Tile, ground), |ground| ground > 209)),
        Kind("sorted", |a, s| plays(a) && s.alters(field!(UnitOrder, slot))),
    ],
    sweeps: &[],
    full_run: 2_500,
};

fn plays(action: &Action) -> bool {
    matches!(action, Action::Play { .. })
}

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
        s.world.fields.insert("second_clock".to_owned(), FieldValue::Number(start.into()));
    }
    // The first action must name only what is listed.
    s.act(Action::wait(0));
    for _ in 0..s.dice.between(1, 4) {
        (0..s.dice.pick(&[1, 2, 3, 3, 3, 3, 45])).for_each(|_| start_something(s));
        let frame = s.dice.pick(&[1, 1, 2, 7, 40, 310]);
        let phases: &[Phase] = if s.dice.percent(25) {
            &[]
        } else {
            &[Phase::Explosions, Phase::Animations, Phase::Sort]
        };
        let ticks = u32::from(frame) * u32::from(s.dice.biased(&[8, 20], 90));
        s.act(Action::Play {
            ticks,
            frame: Some(frame),
            phases: phases.to_vec(),
            until: None,
            paused: s.dice.percent(30),
        });
    }
}

fn start_something(s: &mut Scene) {
    match s.dice.below(12) {
        0 => wreck(s, s.any_structure()),
        1 | 2 => s.call(Role::Structures, s.any_structure(), Native::SetActivity),
        3 => {
            let man = s.unit(s.dice.pick(&U::ALL[2..6]), s.house(), s.nearby(4));
            let fate = FieldValue::Number(s.dice.below(2) as i64);
            s.last_unit().fields.insert("script_eaten".to_owned(), fate);
            s.call(Role::Units, man, Native::LeaveBody);
        }
        4 => s.act(Action::Place {
            kind: s.standing_kind(),
            house: Some(s.player()),
            at: s.nearby(4),
        }),
        _ => {
            let (at, offset) =
                (s.nearby(s.dice.pick(&[0, 1, 5])), [s.dice.spread(127), s.dice.spread(127)]);
            s.act(Action::Explode {
                kind: s.dice.pick(Blast::ALL),
                at,
                offset,
                damage: s.dice.pick(&[0, 0, 60]),
                by: None,
            });
        }
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (_, at) = anything(s, roster)?;
    s.act(Action::Explode {
        kind: s.dice.pick(Blast::ALL),
        at: s.near(at, 2),
        offset: [0, 0],
        damage: 50,
        by: None,
    });
    s.play(s.dice.between(10, 120), &[]);
    Some(())
}
