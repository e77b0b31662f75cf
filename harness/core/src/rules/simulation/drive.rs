use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "drive",
    about: "routes, speed, turning, crushing, blooms, saboteurs, worms, and the MCV",
    functions: &[
        "Script_Unit_CalculateRoute",
        "Script_Unit_Pathfind*",
        "Unit_StartMovement",
        "Unit_GetTileEnterScore",
        "Unit_SetSpeed",
        "Unit_Move",
        "Script_Unit_MCVDeploy",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("step", |_, s| s.alters(field!(Unit, earlier_x)) || s.alters(field!(Unit, earlier_y))),
        Kind("long route", |_, s| s.sets(field!(Unit, route_13), |step| step < 8)),
        Kind("crushed", |_, s| s.sets_to(field!(Unit, script_eaten), 1)),
        Kind("bloom", |_, s| shows(s, Blast::BloomTremor)),
        Kind("sabotage", |_, s| shows(s, Blast::SaboteurDeath)),
        Kind("entered", |_, s| s.sets_to(field!(Unit, off_map), 1)),
        Kind("fog lifted", |_, s| s.alters(field!(Tile, unveiled))),
        Kind("unfolded", |a, s| does(a, Verb::Unfold) && succeeds(s)),
    ],
    sweeps: &[LONG_ROUTES],
    full_run: 2_000,
};

/// Every unit drives to its `move_target`, and the dead are cleared away.
const DRIVERS: &str = "on others:
if task == order.die: leave_body(); die()
again: follow_route(my.move_target); delay(5); goto again";

fn generate(s: &mut Scene) {
    s.landscape(8, 4);
    obstacles(s);
    match s.dice.below(10) {
        0 => unfold(s),
        1..4 => plan_routes(s),
        4 | 5 => traffic(s),
        _ => journey(s),
    }
}

/// Long and bent, so that routes have something to go round.
fn obstacles(s: &mut Scene) {
    for _ in 0..s.dice.pick(&[0, 2, 5, 14]) {
        let ground = s.dice.pick(&[Terrain::Wall, Terrain::Wall, Terrain::Mountain]);
        let length = s.dice.between(1, 9) as u8;
        let (width, height) = s.dice.pick(&[(length, 1), (1, length), (2, 2)]);
        s.patch(ground, s.nearby(6), width, height);
    }
}

fn driver(s: &mut Scene) -> u8 {
    let special = [U::Saboteur, U::Sandworm, U::Harvester, U::Tank, U::Trike];
    let kind = match s.dice.one_in(60) {
        true => s.dice.pick(U::ALL),
        false => s.dice.pick_either(50, &special, GROUND_UNITS),
    };
    s.unit(kind, s.house(), s.nearby(3))
}

/// Only the first step of each route is taken, so that many routes are tried.
fn plan_routes(s: &mut Scene) {
    s.some_structures(&[], None, 3);
    s.some_units(6, 5);
    for _ in 0..s.dice.between(1, 6) {
        let unit = driver(s);
        let goal = Target::Tile(s.nearby(s.dice.pick(&[5, 9, 50])));
        s.call_on(Role::Units, unit, Native::FollowRoute, goal);
    }
}

fn journey(s: &mut Scene) {
    let unit = driver(s);
    let (from, house) =
        (s.last_unit().at.unwrap_or_default(), s.last_unit().house.unwrap_or_default());
    let mut to = s.near(from, s.dice.pick(&[1, 2, 4]));
    let goal = match s.dice.below(10) {
        0..3 => {
            let kind = s.dice.pick(&[S::Refinery, S::RepairFacility, s.standing_kind()]);
            let structure = s.structure(kind, s.dice.pick(&[house, s.house()]), to);
            to = s.last_structure().at;
            Target::Structure(structure)
        }
        3..5 => {
            let victim = s.unit(s.dice.pick(unit_kinds(U::Infantry, U::Launcher)), s.house(), to);
            to = s.last_unit().at.unwrap_or(to);
            Target::Unit(victim)
        }
        _ => Target::Tile(to),
    };
    s.some_units(3, 4);
    if s.dice.percent(40) {
        s.vary_state();
    }
    s.call_on(Role::Units, unit, Native::SetDestination, goal);
    let phases = s.dice.maybe(30, || Phase::FRAME.to_vec()).unwrap_or_default();
    s.act(Action::Drive { unit, to, ticks: Some(s.dice.between(20, 700).into()), phases });
}

fn traffic(s: &mut Scene) {
    s.some_structures(&[S::Refinery, s.standing_kind()], None, 2);
    (0..s.dice.between(2, 7)).for_each(|_| _ = driver(s));
    s.vary_state();
    for n in 0..s.world.units.len() {
        s.world.units[n].move_target = Some(s.target());
    }
    s.watch([DRIVERS, "", ""], s.dice.between(30, 500));
}

fn unfold(s: &mut Scene) {
    s.patch(Terrain::Rock, s.nearby(1), 2, 2);
    let unit = s.unit(U::Mcv, s.house(), s.centre);
    s.some_units(3, 1);
    if s.dice.percent(5) {
        s.crowd_structures(S::Turret, s.rival);
    }
    s.vary_state();
    s.act(Action::Unfold { unit });
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |one| !one.kind.flies())?;
    let to = s.near(unit.at, 10);
    s.act(Action::Drive { unit: unit.number, to, ticks: Some(400), phases: Vec::new() });
    Some(())
}

const LONG_ROUTES: Sweep = Sweep {
    name: "routes about as long as the pathfinder has room for",
    sizes: &[1500],
    build: |case, at| *case = Scene::case(at[0] as u64, None, plan_long_routes),
};

fn plan_long_routes(s: &mut Scene) {
    s.world.map_size = Some(MapSize::Large);
    let corner = s.near(Tile::new(12, 12), 8);
    for along in [1, 2, 3, 5, 8, 30] {
        s.centre = s.shifted(corner, along, along / 2);
        obstacles(s);
    }
    for _ in 0..12 {
        let unit = s.unit(U::Tank, s.rival, s.near(corner, 4));
        let goal = s.near(s.shifted(corner, 34, 17), 10);
        s.call_on(Role::Units, unit, Native::FollowRoute, Target::Tile(goal));
    }
}
