//! Calls of natives in circumstances that fresh cases seldom bring about.

use super::arguments::{Sort, call_with, sort_of};
use super::programs::texts;
use crate::rules::prelude::*;

pub const SCATTERS: Sweep = Sweep {
    name: "each native that scatters, by the grid's far edge",
    sizes: &[400],
    build: |case, at| *case = Scene::by_far_edge(at[0], scatter_often),
};

fn scatter_often(s: &mut Scene) {
    let unit = s.unit(U::Devastator, s.rival, s.centre);
    let (native, times) = s.dice.pick(&[
        (Native::RandomTile, 60),
        (Native::ReleaseSoldier, 20),
        (Native::ExplodeAround, 3),
    ]);
    (0..times).for_each(|_| s.call(Role::Units, unit, native));
    // The soldiers that flee a ruin scatter too.
    for _ in 0..3 {
        let ruin = s.structure(S::HeavyFactory, s.rival, s.nearby(1));
        s.call(Role::Structures, ruin, Native::Destroy);
    }
    s.act(play(60, Some(4), &[Phase::Explosions, Phase::Animations]));
}

/// The question of `info` that makes a unit note where it is.
const HOME: u16 = 6;

/// One that lands exactly on the edge is taken to be in the first column, whose rows differ here.
pub const SURVIVORS: Sweep = Sweep {
    name: "soldiers that climb out at the grid's east edge",
    sizes: &[60],
    build: |case, at| {
        *case = Scene::case(at[0] as u64, None, |s| {
            for row in [27, 29, 31, 33] {
                s.world.add_unit(U::Trike, s.rival, Tile::new(0, row));
            }
            s.world.add_unit(U::Tank, s.rival, Tile::new(63, 30)).offset = [112, 0];
            (0..60).for_each(|_| s.call(Role::Units, 4, Native::ReleaseSoldier));
            for soldier in 5..25 {
                s.act(call_with(Role::Units, soldier, Native::Info, vec![Argument::Number(HOME)]));
            }
        })
    },
};

/// For a sweep that gives each native so many turns.
fn case_of_native(at: &[usize], turns: usize, generate: fn(&mut Scene, Native)) -> Case {
    Scene::case((at[0] * turns + at[1]) as u64, None, |s| generate(s, Native::ALL[at[0]]))
}

fn takes_one_reference(native: Native) -> bool {
    native.arity() == 1 && sort_of(native, 0) == Sort::Reference
}

pub const LAST_SLOTS: Sweep = Sweep {
    name: "each native by and on the last unit and structure of full pools",
    sizes: &[Native::ALL.len() as u64, 6],
    build: |case, at| *case = case_of_native(at, 6, call_in_full_pools),
};

fn call_in_full_pools(s: &mut Scene, native: Native) {
    s.crowd_structures(S::Turret, s.rival);
    s.teams(1);
    s.crowd_units(U::Tank, 0);
    s.programs([(); 3].map(|()| Source(texts().collect())));
    let (unit, structure) = (s.world.units.len() as u8 - 1, s.world.structures.len() as u8 - 1);
    let callers =
        [(Role::Units, 0), (Role::Units, unit), (Role::Structures, structure), (Role::Teams, 0)];
    for (role, caller) in callers.into_iter().filter(|it| native.number(it.0).is_some()) {
        if takes_one_reference(native) {
            for target in [Target::Unit(unit), Target::Structure(structure)] {
                s.call_on(role, caller, native, target);
            }
        } else {
            s.call(role, caller, native);
        }
    }
}

/// Such a unit's position is near 65,535, so distances to it overflow.
pub const OFF_GRID: Sweep = Sweep {
    name: "each native of units, aimed at a unit that is off the grid",
    sizes: &[Native::ALL.len() as u64, 24],
    build: |case, at| *case = case_of_native(at, 24, aim_off_grid),
};

fn aim_off_grid(s: &mut Scene, native: Native) {
    let kind = s.dice.pick(&[U::Tank, U::Tank, U::Launcher, U::Harvester, U::Trike, U::Frigate]);
    let unit = s.unit(kind, s.world.player(), s.centre);
    s.last_unit().offset = [(); 2].map(|()| s.dice.pick(&[-125, 125]));
    (0..6).for_each(|_| _ = s.unit(U::Soldier, s.rival, s.nearby(1)));
    let slot = if s.dice.percent(50) { unbuilt_aircraft(s) } else { shell_past_north_edge(s) };
    let reference = || vec![Argument::Number(0x4000 + slot)];
    let first = s.dice.pick(&[Native::Aim, Native::SetDestination, Native::HeadFor]);
    s.act(call_with(Role::Units, unit, first, reference()));
    if takes_one_reference(native) {
        s.act(call_with(Role::Units, unit, native, reference()));
    } else if sort_of(native, 0) != Sort::Text {
        s.call(Role::Units, unit, native);
    }
    s.act(call_with(Role::Units, unit, Native::SetSpeed, vec![Argument::Number(255)]));
    s.act(play(30, Some(3), &[Phase::Units]));
}

/// Returns its slot, which is the first for aircraft.
fn unbuilt_aircraft(s: &mut Scene) -> u16 {
    let factory = s.structure(S::HighTech, s.rival, s.nearby(10));
    s.act(Action::Build { structure: factory, item: U::Ornithopter.into(), menu: false });
    0
}

/// Returns its slot, which is the first for projectiles.
fn shell_past_north_edge(s: &mut Scene) -> u16 {
    let [gun, target] = [30, 32].map(|x| {
        let tank = s.world.add_unit(U::Tank, s.rival, Tile::new(x, 0));
        (tank.offset, tank.facing) = ([0, -120], 64);
        s.world.units.len() as u8 - 1
    });
    s.actions.extend([
        Action::Aim { unit: gun, target: Target::Unit(target) },
        Action::Fire { unit: gun, target: None },
    ]);
    12
}
