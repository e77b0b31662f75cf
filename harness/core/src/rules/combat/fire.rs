use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "fire",
    about: "range, aim, damage, reloading and turrets",
    functions: &[
        "Script_Unit_Fire",
        "Script_Structure_Fire",
        "Unit_CreateBullet",
        "Unit_SetTarget",
        "Unit_Rotate",
        "Tile_GetDirection",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("fired", |a, s| does(a, Verb::Fire) && succeeds(s)),
        Kind("held fire", |a, s| does(a, Verb::Fire) && s.replies(0)),
        Kind("first of two", |_, s| s.sets_to(field!(Unit, second_shot_due), 1)),
        Kind("mini-rocket", |_, s| creates(s, U::MiniRocket)),
        Kind("turret fired", |a, s| does(a, Verb::TurretFire) && s.reply > Some(0)),
        Kind("no free projectile", |a, s| does(a, Verb::TurretFire) && s.replies(0)),
        Kind("swallowed", |_, s| s.alters(field!(Unit, script_eaten))),
    ],
    sweeps: &[HEADINGS],
    full_run: 25_000,
};

fn generate(s: &mut Scene) {
    let mut shot = shooter(s, false);
    for _ in 0..s.dice.sometimes(12, 3, 4) {
        s.unit(s.dice.pick(PROJECTILES), s.house(), s.nearby(5));
    }
    s.figures(s.dice.pick(PROJECTILES));
    s.vary_state();
    if let Action::Fire { unit, target: aimed } = &mut shot {
        let (unit, n) = (*unit, usize::from(*unit));
        s.world.units[n].reload = s.dice.sometimes(10, 1, 3);
        s.world.units[n].second_shot_due = s.dice.percent(25);
        if let Some(target) = aimed.take_if(|_| s.dice.percent(35)) {
            let to = match target {
                Target::Unit(other) => position_of(s, other),
                Target::Structure(_) => s.last_structure().at.centre(),
                Target::Tile(tile) => tile.centre(),
            };
            let error = s.dice.biased(&[8, 64, 128], 12) as i16 * s.dice.pick(&[-1, 1]);
            s.world.units[n].facing =
                rough_heading(position_of(s, unit), to).wrapping_add(error as u8);
            if s.dice.percent(50) {
                s.world.units[n].target = s.dice.maybe(90, || target);
            } else {
                s.act(Action::Aim { unit, target });
                s.wait(s.dice.between(0, 20), 4, &[Phase::Units], None);
            }
        }
    }
    s.act(shot.clone());
    for _ in 0..s.dice.pick(&[0, 0, 1, 2]) {
        if s.dice.percent(15) {
            s.act(Action::Die { unit: s.any_unit() });
        }
        s.wait(s.dice.biased(&[6], 12), 3, &[Phase::Units], None);
        s.act(shot.clone());
    }
    // Each of these is the first shot of another shooter, while slots for projectiles last.
    for _ in 0..s.dice.below(5) {
        s.centre = s.nearby(4);
        let shot = shooter(s, false);
        s.act(shot);
    }
}

/// The game's heading to a point, near enough for a facing on either side of the tolerance.
fn rough_heading(from: Position, to: Position) -> u8 {
    let (east, north) = (i32::from(to.x) - i32::from(from.x), i32::from(from.y) - i32::from(to.y));
    let off_vertical = (east.abs() * 64).checked_div(east.abs() + north.abs()).unwrap_or(64);
    let clockwise = if north < 0 { 128 - off_vertical } else { off_vertical };
    (if east < 0 { -clockwise } else { clockwise }) as u8
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let shooter = one_of(s, &roster.units, |_| true)?;
    let close = |at: Tile| at.centre().distance(shooter.at.centre()) < 6 * 256;
    let victim = one_of(s, &roster.units, |one| one.number != shooter.number && close(one.at));
    let target = victim.map_or(Target::Tile(s.near(shooter.at, 3)), |one| Target::Unit(one.number));
    s.act(Action::Fire { unit: shooter.number, target: Some(target) });
    let turret = one_of(s, &roster.structures, |one| TURRETS.contains(&one.kind));
    s.actions.extend(turret.map(|one| Action::TurretFire { structure: one.number, target }));
    s.wait(s.dice.between(1, 40), 3, &[Phase::Units], Some(Until::Impact));
    Some(())
}

const HEADINGS: Sweep = Sweep {
    name: "a shell's start toward every tile",
    sizes: &[64, 64],
    build: |case, at| {
        let target = Target::Tile(Tile::new(at[0] as u8, at[1] as u8));
        let shell = |from| Action::Launch { kind: U::Shell, house: None, from, damage: 25, target };
        case.actions.extend([MIDDLE, Tile::new(1, 2), Tile::new(62, 60)].map(shell));
    },
};
