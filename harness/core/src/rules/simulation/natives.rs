use super::arguments::{Sort, sort_of};
use super::native_sweeps::{LAST_SLOTS, OFF_GRID, SCATTERS, SURVIVORS};
use super::programs::texts;
use super::{delivery, targeting};
use crate::rules::prelude::*;

fn calls<const NUMBER: usize>(action: &Action, step: &Step) -> bool {
    result_of(Native::ALL[NUMBER], action, step).is_some()
}

macro_rules! each_native {
    ($($number:literal)+) => { [$(Kind(Native::NAMES[$number], calls::<$number>)),+] };
}

const KINDS: [Kind; Native::ALL.len()] = each_native!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28
    29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57
    58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85
);

pub static RULE: Rule = Rule {
    name: "natives",
    about: "each of the 86 functions that scripts can call",
    functions: &["Script_Unit_*", "Script_Structure_*", "Script_Team_*", "Script_General_*"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &KINDS,
    sweeps: &[SCATTERS, SURVIVORS, LAST_SLOTS, OFF_GRID],
    full_run: 15_000,
};

fn generate(s: &mut Scene) {
    // `info` answers twenty different questions.
    let native = if s.dice.percent(4) { Native::Info } else { s.dice.pick(Native::ALL) };
    let roles = Role::ALL.iter().copied().filter(|&role| native.number(role).is_some());
    let role = s.dice.pick(&Vec::from_iter(roles));
    if delivery::NATIVES.contains(&native) && s.dice.percent(70) {
        return delivery::call_in_depot(s, native);
    }
    if native == Native::Unfold {
        s.scatter(&[Terrain::Rock], 6, 1);
    }
    s.skirmish();
    let caller = match role {
        Role::Units => caller_of(s, native),
        Role::Structures => {
            let aims = targeting::TURRET_NATIVES.contains(&native);
            let kinds: &[S] = if aims { &TURRETS } else { &[S::Refinery] };
            match if s.dice.percent(70) { s.dice.pick(kinds) } else { s.standing_kind() } {
                S::Yard => s.structure(S::Yard, s.house(), s.centre),
                kind => s.depot(kind, s.house()),
            }
        }
        Role::Teams => {
            s.teams(s.dice.between(1, 3).into());
            0
        }
    };
    if sort_of(native, 0) == Sort::Text {
        s.programs([(); 3].map(|()| Source(texts().collect())));
    }
    if native == Native::FireTurret {
        s.act(Action::TurretFire { structure: caller, target: s.target() });
    }
    for _ in 0..s.dice.pick(&[1, 1, 1, 3]) {
        s.call(role, caller, native);
    }
    // The world is paid for, so other natives get a turn in it.
    for _ in 0..s.dice.below(16) {
        let (role, caller) = s.dice.pick(&[
            (role, caller),
            (Role::Units, s.any_unit()),
            (Role::Structures, s.any_structure()),
        ]);
        let other = s.dice.pick(role.natives());
        if sort_of(other, 0) != Sort::Text {
            s.call(role, caller, other);
        }
    }
    if s.dice.percent(15) {
        s.play(s.dice.between(1, 30), &[]);
    }
}

/// Mostly a unit of the type that the native is meant for.
fn caller_of(s: &mut Scene, native: Native) -> u8 {
    let meant_for = match native {
        Native::Harvest | Native::SetDestination | Native::Load => Some(U::Harvester),
        Native::Unfold => Some(U::Mcv),
        Native::FindPrey => Some(U::Sandworm),
        Native::Approach | Native::HeadFor => Some(U::Carryall),
        Native::LeaveBody | Native::Fidget => Some(s.dice.pick(FOOT_SOLDIERS)),
        _ => None,
    };
    let meant_for = meant_for.filter(|_| s.dice.percent(70));
    if meant_for.is_none() && !s.world.units.is_empty() && s.dice.percent(60) {
        return s.unit_on_map();
    }
    let unit = s.unit(meant_for.unwrap_or_else(|| s.dice.pick(U::ALL)), s.house(), s.centre);
    s.last_unit().target = s.dice.maybe(70, || s.target());
    s.last_unit().move_target = s.dice.maybe(70, || s.target());
    s.last_unit().from_scenario = s.dice.percent(50);
    unit
}
