use super::arguments::call_with;
use crate::rules::prelude::*;

pub const TURRET_NATIVES: [Native; 4] =
    [Native::FindIntruder, Native::DirectionTo, Native::TurnTurret, Native::FireTurret];

pub static RULE: Rule = Rule {
    name: "targeting",
    about: "priorities and target search, for units, turrets, worms and teams",
    functions: &[
        "Unit_FindBestTargetEncoded",
        "Unit_FindBestTargetUnit",
        "Unit_FindBestTargetStructure",
        "Unit_GetTargetUnitPriority",
        "Unit_GetTargetStructurePriority",
        "Unit_Sandworm_FindBestTarget",
        "Unit_Sandworm_GetTargetPriority",
        "Script_Structure_FindTargetUnit",
        "Script_Structure_RotateTurret",
        "Script_Team_FindBestTarget",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("unit chosen", |a, s| is_unit(result_of(Native::FindTarget, a, s))),
        Kind("structure chosen", |a, s| is_structure(result_of(Native::FindTarget, a, s))),
        Kind("none chosen", |a, s| result_of(Native::FindTarget, a, s) == Some(0)),
        Kind("intruder", |a, s| is_unit(result_of(Native::FindIntruder, a, s))),
        Kind("prey", |a, s| is_unit(result_of(Native::FindPrey, a, s))),
        Kind("team's target", |a, s| result_of(Native::FindTeamTarget, a, s) > Some(0)),
        Kind("swallowed", |_, s| shows(s, Blast::Swallow)),
    ],
    sweeps: &[FAR_HEADINGS],
    full_run: 8_000,
};

/// Everything hunts, and the dead are cleared away.
const HUNTERS: &str = "on sandworm:
if task == order.die: die()
prowl: aim(find_prey()); fire(); follow_route(my.target); delay(5); goto prowl
on others:
if task == order.die: die()
hunt: aim(find_target(search.anywhere)); if !turn_to_target(): fire()
if firing_distance(my.target) > my.range: follow_route(my.target)
delay(10); goto hunt
on shell, rocket, mini_rocket, gas_rocket, turret_rocket, sonic_blast, death_hand:";
const WATCHERS: &str = "on turret, rocket_turret:
watch: aimed_at = find_intruder(1280)
if !turn_turret(aimed_at): delay(fire_turret())
goto watch";

fn generate(s: &mut Scene) {
    s.landscape(4, 4);
    let choice = s.dice.below(40);
    if choice < 7 {
        s.world.ground = Some(Terrain::Sand);
    }
    s.some_structures(&[], None, 3);
    s.some_units(8, s.dice.pick(&[2, 5, 9]));
    match choice {
        0..7 => worm(s),
        7..15 => turret(s),
        15..20 => {
            s.vary_state();
            s.teams(1);
            (0..2).for_each(|_| s.call(Role::Teams, 0, Native::FindTeamTarget));
        }
        _ => hunter(s),
    }
    for _ in 0..s.dice.below(12) {
        let (unit, native) = (
            s.unit_on_map(),
            s.dice.pick(&[Native::FindTarget, Native::Priority, Native::FindPrey]),
        );
        s.call(Role::Units, unit, native);
    }
    if choice.is_multiple_of(10) && s.dice.percent(40) {
        s.watch([HUNTERS, WATCHERS, ""], s.dice.between(20, 400));
    }
}

/// Now and then it goes for a neighbour, as a worm seldom catches what it has to find.
fn worm(s: &mut Scene) {
    let worm = s.unit(U::Sandworm, s.house(), s.centre);
    let prey = s.dice.percent(10).then(|| {
        let prey = s.unit(s.dice.pick(GROUND_UNITS), s.house(), s.nearby(1));
        (prey, position_of(s, prey).tile())
    });
    s.vary_state();
    s.call(Role::Units, worm, Native::FindPrey);
    if let Some((prey, to)) = prey {
        s.act(Action::Drive { unit: worm, to, ticks: Some(200), phases: Vec::new() });
        s.act(Action::Fire { unit: worm, target: Some(Target::Unit(prey)) });
    }
}

/// Some targets lie at just its range, or twice that.
fn hunter(s: &mut Scene) {
    let kind = s.dice.pick_either(90, ARMED_UNITS, U::ALL);
    let unit = s.unit(kind, s.house(), s.centre);
    let (from, range) = (position_of(s, unit), s.world.figures_of(kind).range.min(7) * 256);
    let mut targets =
        [(); 2].map(|()| target_at(s, from, s.dice.biased(&[range, 2 * range, 128, 384], 2000)));
    s.vary_state();
    if s.dice.percent(15) {
        targets[0] = sighted_aircraft(s);
    }
    if s.dice.percent(3) {
        // Only a mod's priority reaches the cap.
        let priority = s.dice.biased(&[32_000], u16::MAX);
        for kind in Vec::from_iter(s.world.units.iter().map(|unit| unit.kind)) {
            s.world.figures.entry(kind.into()).or_default().target_priority = Some(priority);
        }
    }
    for target in targets {
        s.call(Role::Units, unit, Native::FindTarget);
        s.call_on(Role::Units, unit, Native::Priority, target);
    }
}

/// An aircraft is never sighted in flight, but is as it leaves a factory.
fn sighted_aircraft(s: &mut Scene) -> Target {
    let house = s.usually(70, s.player());
    let structure = s.structure(S::HighTech, house, s.nearby(5));
    s.last_structure().activity = Activity::Ready;
    let kind = s.dice.pick(&[U::Ornithopter, U::Ornithopter, U::Carryall, U::Rocket]);
    let aircraft = s.docked(kind, house, structure);
    s.act(Action::Deploy { structure });
    Target::Unit(aircraft)
}

fn turret(s: &mut Scene) {
    let structure = s.structure(s.dice.pick(&TURRETS), s.house(), s.centre);
    let (middle, range) = (s.last_structure().at.centre(), s.dice.between(100, 1300));
    let from = s.dice.pick(&[middle, middle.shifted(-128, -128)]);
    let targets = [(); 2].map(|()| target_at(s, from, s.dice.around(&[range, range, 3 * range])));
    s.vary_state();
    let reach = vec![Argument::Number(range)];
    s.act(call_with(Role::Structures, structure, Native::FindIntruder, reach));
    for _ in 0..s.dice.below(6) {
        s.call_on(Role::Structures, structure, Native::TurnTurret, targets[0]);
    }
    s.act(Action::TurretFire { structure, target: targets[1] });
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |_| true)?;
    let search = if unit.kind == U::Sandworm { Native::FindPrey } else { Native::FindTarget };
    s.call(Role::Units, unit.number, search);
    Some(())
}

const FAR_HEADINGS: Sweep = Sweep {
    name: "every heading whose two legs add up to about 8,000, where the game starts to halve them",
    sizes: &[800, 3],
    build: |case, at| {
        let from = Tile::new(2, 2);
        case.world.add_unit(U::Tank, House::Atreides, from);
        for n in 0..10 {
            let east = at[0] as i16 * 10 + n;
            let to = from.centre().shifted(east, 7999 + at[1] as i16 - east);
            let offset = [to.x, to.y].map(|along| (along % 256) as i16 - 128);
            case.world.add_unit(U::Carryall, House::Ordos, to.tile()).offset = offset;
            let target = vec![Argument::Target(Target::Unit(n as u8 + 1))];
            case.actions.push(call_with(Role::Units, 0, Native::HeadingTo, target));
        }
    },
};
