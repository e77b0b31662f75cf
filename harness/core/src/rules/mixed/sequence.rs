//! Long runs of mixed actions on two small bases.

use crate::rules::prelude::*;
use crate::rules::{base, combat, economy};

pub static RULE: Rule = Rule {
    name: "sequence",
    about: "up to 50 mixed actions over thousands of ticks",
    functions: &["GameLoop_Unit", "GameLoop_Structure", "GameLoop_House"],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("built", |_, s| s.says(Message::ReadyToPlace) || s.says(Message::AwaitingOrders)),
        Kind("placed", |a, s| {
            matches!(a, Action::Place { .. } | Action::PlaceReady { .. }) && succeeds(s)
        }),
        Kind("harvested", |a, s| does(a, Verb::Harvest) && succeeds(s)),
        Kind("refined", |a, s| does(a, Verb::Refine) && succeeds(s)),
        Kind("shot", |a, s| does(a, Verb::Fire) && succeeds(s)),
        Kind("destroyed", |_, s| collapses(s)),
    ],
    sweeps: &[],
    full_run: 4_000,
};

fn generate(s: &mut Scene) {
    use Terrain::{Sand, Slab, Spice, ThickSpice, Wall};
    s.scatter(&[Spice, ThickSpice, Sand, Slab, Wall], 8, 5);
    for house in [s.player(), s.rival] {
        let (builder, other) = (s.dice.pick(&BUILDERS), s.standing_kind());
        for kind in [S::Yard, S::Refinery, S::Silo, S::Windtrap, builder, other] {
            if s.dice.percent(75) {
                s.structure(kind, house, s.nearby(6));
                s.last_structure().decays = s.dice.percent(50);
            }
        }
        s.credits(house, &[2005]);
    }
    s.some_structures(&[S::Turret, S::RocketTurret, S::RepairFacility], None, 2);
    for _ in 0..=s.dice.below(2) {
        s.unit(U::Harvester, s.house(), s.nearby(5));
        let at = s.last_unit().at.unwrap_or_default();
        s.world.add_tile(ThickSpice, at);
    }
    s.some_units(6, 4);
    s.vary_state();
    s.world.allowance = s.dice.pick(&[0, 1500, 5000]);
    s.mid_game(&[900, 10_800]);
    let length = s.dice.between(2, 49).into();
    s.act(Action::wait(s.dice.between(0, 30).into()));
    let careless = s.dice.percent(25);
    while s.actions.len() < length {
        if careless && s.dice.percent(30) { odd_action(s) } else { next_action(s) }
    }
}

/// A listed structure of one of these kinds, or failing that any.
fn structure_of(s: &Scene, kinds: &[S]) -> (u8, S) {
    let all = &s.world.structures;
    let start = s.dice.below(all.len());
    let number =
        (start..all.len()).chain(0..start).find(|&n| kinds.contains(&all[n].kind)).unwrap_or(start);
    (number as u8, all.get(number).map_or(S::Silo, |found| found.kind))
}

fn next_action(s: &mut Scene) {
    // Numbers past the lists reach what was built or delivered on the way.
    let unit = s.dice.below(s.world.units.len() + 1) as u8;
    let structure = s.dice.below(s.world.structures.len() + 1) as u8;
    let (builder, makes) = structure_of(s, &BUILDERS);
    let (refinery, is_refinery) = structure_of(s, &[S::Refinery]);
    let harvester = s.dice.below(2) as u8;
    let action = match s.dice.below(32) {
        0..4 => Action::Build { structure: builder, item: product(s, makes), menu: false },
        4 => Action::Cancel { structure: builder },
        5 => Action::PlaceReady { structure: builder, at: s.nearby(7) },
        6 => {
            let kind = s.dice.pick(&[S::Wall, S::LargeSlab, S::Silo, S::Windtrap]);
            return try_site(s, kind, s.nearby(7));
        }
        7 | 8 => Action::Harvest { unit: harvester },
        9 if is_refinery == S::Refinery => {
            Action::Enter { unit: s.dice.pick(&[harvester, unit]), structure: refinery }
        }
        10 | 11 => Action::Refine { structure: refinery },
        12 | 13 => Action::Deploy { structure: s.dice.pick(&[refinery, builder]) },
        14..17 => Action::Fire { unit, target: s.dice.maybe(80, || s.target()) },
        17 => Action::Aim { unit, target: s.target() },
        18 => Action::TurretFire { structure: structure_of(s, &TURRETS).0, target: s.target() },
        19 => {
            let (kind, house) = (s.dice.pick(PROJECTILES), Some(s.house()));
            Action::Launch { kind, house, from: s.nearby(6), damage: 75, target: s.target() }
        }
        20 => {
            let (kind, offset, at) = (s.dice.pick(Blast::ALL), s.dice.offset(), s.nearby(5));
            Action::Explode { kind, at, offset, damage: s.dice.between(0, 400), by: Some(unit) }
        }
        21 => return wreck(s, structure_of(s, &[S::Silo]).0),
        22 => s.dice.pick(&[Action::Die { unit }, Action::Status { unit }]),
        23 => Action::Repair { structure, on: None },
        24 => Action::Upgrade { structure: builder, on: None },
        25 => Action::Hold { structure: builder, on: false },
        26..29 => Action::wait(s.dice.between(1, 90).into()),
        _ => advance(s.dice.between(100, 3000), s.dice.between(15, 60), Phase::OBJECTS),
    };
    s.act(action);
}

/// Something that no script or player would ask for, but that a typed case can.
fn odd_action(s: &mut Scene) {
    let (unit, structure) = (s.dice.below(s.world.units.len() + 3) as u8, s.dice.below(16) as u8);
    let (holder, _) = structure_of(s, &[s.standing_kind()]);
    let damage = s.dice.pick(&[0, 1, s.dice.word() as u16, u16::MAX]);
    let anywhere = Target::Tile(s.nearby(63));
    let target = s.dice.pick(&[Target::Unit(unit), Target::Structure(structure), anywhere]);
    let offset = [s.dice.word() as i16, s.dice.spread(600)];
    let action = match s.dice.below(12) {
        0..3 if !s.world.structures.is_empty() => Action::Enter { unit, structure: holder },
        3 | 4 => Action::Deploy { structure },
        5 => Action::Destroy { structure },
        6 => Action::Damage { target, damage },
        7 => {
            let kind = s.dice.pick(Blast::ALL);
            Action::Explode { kind, at: s.centre, offset, damage, by: Some(unit) }
        }
        8 => {
            let kind = s.dice.pick(U::ALL);
            Action::Launch { kind, house: None, from: s.nearby(63), damage, target }
        }
        9 => Action::Fire { unit, target: Some(target) },
        10 => Action::PickNext { structure },
        _ => Action::Build { structure, item: s.dice.pick(BUILT_UNITS).into(), menu: false },
    };
    s.act(action);
}

fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    const PARTS: [InScenario; 15] = [
        base::placement::in_scenario,
        economy::refine::in_scenario,
        combat::explosion::in_scenario,
        base::construction::in_scenario,
        base::rebuild::in_scenario,
        base::tech_tree::in_scenario,
        combat::fire::in_scenario,
        combat::flight::in_scenario,
        economy::harvest::in_scenario,
        let_houses_tick,
        base::decay::in_scenario,
        let_houses_tick,
        base::repair::in_scenario,
        base::upgrade::in_scenario,
        combat::capture::in_scenario,
    ];
    for _ in 0..s.dice.between(2, 12) {
        s.dice.pick(&PARTS)(s, roster);
    }
    s.act(Action::wait(s.dice.between(1, 90).into()));
    Some(())
}
