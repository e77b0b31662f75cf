//! Cases about shooting, flying, exploding and storming.

use dune_engine::clock::{Phase, Until};
use dune_engine::{
    Action, Blast, Position, StructureKind as S, Target, Terrain, Tile, UnitKind as U,
};

use super::{Scene, money};

pub const PROJECTILES: [U; 7] = [
    U::DeathHand,
    U::Rocket,
    U::TurretRocket,
    U::GasRocket,
    U::MiniRocket,
    U::Shell,
    U::SonicBlast,
];

/// A step whose length, as the game measures it, is the given one.
fn step_of_length(s: &Scene, length: u16) -> (i16, i16) {
    let short = s.dice.pick(&[0, s.dice.between(0, length * 2 / 3)]);
    let sign = || s.dice.pick(&[-1, 1]);
    let (long, short) = ((length - short / 2) as i16 * sign(), short as i16 * sign());
    if s.dice.percent(50) { (long, short) } else { (short, long) }
}

/// A position as a tile and an offset from its middle.
fn split(position: Position) -> (Tile, [i16; 2]) {
    (position.tile(), [position.x, position.y].map(|along| (along % 256) as i16 - 128))
}

fn position_of(s: &Scene, unit: u8) -> Position {
    let unit = &s.world.units[usize::from(unit)];
    unit.at.unwrap_or(s.centre).centre().shifted(unit.offset[0], unit.offset[1])
}

/// Keeps loaded harvesters from the top rows, where the game's spill is undefined.
fn keep_from_top(s: &mut Scene) {
    for unit in &mut s.world.units {
        unit.load =
            unit.load.min(unit.at.map_or(255, |at| (at.y().min(7) * 32).saturating_add(31)));
    }
}

pub fn explosion(s: &mut Scene) {
    s.world.ground =
        s.dice.maybe(40, || s.dice.pick(&[Terrain::Sand, Terrain::Dune, Terrain::Spice]));
    s.scatter(&[], 2, 2);
    let mut thresholds = vec![1, 50];
    match s.dice.below(10) {
        0 | 1 => {
            s.scatter(&[Terrain::Wall, Terrain::DestroyedWall], 5, 1);
            s.patch(Terrain::Wall, s.centre, 1, 1);
            thresholds.push(s.figures(S::Wall).hitpoints);
        }
        2..5 => {
            let (kind, house) = (s.standing_kind(), s.house());
            let structure = s.structure(kind, house, s.centre);
            let full = s.world.figures_of(kind).hitpoints;
            thresholds.extend([s.last_structure().hitpoints.unwrap_or(full); 3]);
            s.credits(house, &[1000]);
            if kind == S::Yard {
                s.act(Action::Build { structure, item: s.dice.pick(S::ALL).into(), menu: false });
            } else {
                (0..s.dice.pick(&[0, 0, 1, 2]))
                    .for_each(|_| _ = s.docked(U::Harvester, house, structure));
            }
            s.some_structures(&[S::Silo], Some(house), 1);
        }
        _ => {}
    }
    s.some_units(4, s.dice.pick(&[1, 1, 2]));
    let culprit =
        s.dice.percent(70).then(|| s.unit(s.dice.pick(&U::ALL[2..12]), s.house(), s.nearby(5)));
    s.figures(s.dice.pick(&[U::Soldier, U::Trooper]));
    s.stir();
    keep_from_top(s);
    for _ in 0..s.dice.pick(&[1, 1, 1, 2]) {
        let kind = s.dice.pick(&[
            Blast::DeathHand,
            Blast::LargeImpact,
            s.dice.pick(Blast::ALL),
            s.dice.pick(Blast::ALL),
        ]);
        let (mut at, mut offset) = (s.centre, [s.dice.spread(127), s.dice.spread(127)]);
        if !s.world.units.is_empty() && s.dice.percent(50) {
            let victim = s.any_unit();
            let (dx, dy) = step_of_length(s, s.dice.around(&[1, 1, 64, 128, 192, 256, 512]));
            (at, offset) = split(position_of(s, victim).shifted(dx, dy));
            let victim = &s.world.units[usize::from(victim)];
            let full = s.world.figures_of(victim.kind).hitpoints;
            let left = victim.hitpoints.unwrap_or(full);
            thresholds.extend([left, left.saturating_sub(full / 2), left.saturating_mul(2)]);
        }
        let damage = if s.dice.one_in(50) { u16::MAX } else { s.dice.leaning(&thresholds, 300) };
        s.act(Action::Explode { kind, at, offset, damage, by: culprit });
    }
    match s.dice.below(200) {
        0..20 => s.act(Action::Die { unit: s.any_unit() }),
        20..30 => s.act(Action::Destroy { structure: 0 }),
        30..36 => s.wait(s.dice.leaning(&[130], 20), 5, &[Phase::Units], None),
        // More than the game has slots to show.
        36 => (0..40).for_each(|_| {
            s.act(Action::Explode {
                kind: Blast::Smoke,
                at: s.nearby(9),
                offset: [0, 0],
                damage: 0,
                by: None,
            })
        }),
        _ => {}
    }
}

/// Adds something to shoot at, about a distance away.
fn target_at(s: &mut Scene, from: Position, distance: u16) -> Target {
    let (dx, dy) = step_of_length(s, distance.min(4000));
    let (at, offset) = split(from.shifted(dx, dy));
    match s.dice.below(10) {
        0..6 => {
            let kind = if s.dice.percent(15) {
                s.dice.pick(&[U::Carryall, U::Ornithopter])
            } else {
                s.dice.pick(U::ALL)
            };
            let unit = s.unit(kind, s.house(), at);
            s.last_unit().offset = offset;
            Target::Unit(unit)
        }
        6..8 => Target::Structure(s.structure(s.standing_kind(), s.house(), at)),
        _ => Target::Tile(at),
    }
}

/// The game's heading to a point, near enough for a facing on either side of the tolerance.
fn rough_heading(from: Position, to: Position) -> u8 {
    let (east, north) = (i32::from(to.x) - i32::from(from.x), i32::from(from.y) - i32::from(to.y));
    let off_vertical = (east.abs() * 64).checked_div(east.abs() + north.abs()).unwrap_or(64);
    (if north < 0 { 128 - off_vertical } else { off_vertical } * if east < 0 { -1 } else { 1 })
        as u8
}

/// Adds a structure or unit that shoots, and its target. Returns the action that fires.
fn shooter(s: &mut Scene, within_range: bool) -> Action {
    if s.dice.percent(15) {
        let structure =
            s.structure(s.dice.pick(&[S::Turret, S::RocketTurret]), s.house(), s.centre);
        s.figures(s.dice.pick(&[U::Tank, U::Launcher]));
        let corner = s.last_structure().at.centre().shifted(-128, -128);
        let target = target_at(s, corner, s.dice.leaning(&[768], 2000));
        return Action::TurretFire { structure, target };
    }
    let kind = if s.dice.percent(88) {
        s.dice.pick(&U::ALL[1..16])
    } else {
        s.dice.pick(&[U::Sandworm, s.dice.pick(U::ALL)])
    };
    let unit = s.unit(kind, s.house(), s.centre);
    let range = s.world.figures_of(kind).range.min(15) * 256;
    let distance = if within_range {
        s.dice.between(0, range)
    } else {
        s.dice.leaning(&[range, range, range.min(512)], range)
    };
    let from = position_of(s, unit);
    let target = match kind {
        // A worm has no range, so its prey must be at the very same point.
        U::Sandworm if s.dice.percent(70) => {
            let (at, offset) = split(from);
            let prey = s.unit(s.dice.pick(&[U::Ornithopter, U::Carryall]), s.house(), at);
            s.last_unit().offset = offset;
            Target::Unit(prey)
        }
        _ => target_at(s, from, distance),
    };
    Action::Fire { unit, target: Some(target) }
}

pub fn fire(s: &mut Scene) {
    let mut shot = shooter(s, false);
    for _ in 0..s.dice.maybe(12, || s.dice.between(3, 4)).unwrap_or(0) {
        s.unit(s.dice.pick(&PROJECTILES), s.house(), s.nearby(5));
    }
    s.figures(s.dice.pick(&PROJECTILES));
    s.stir();
    if let Action::Fire { unit, target: aimed } = &mut shot {
        let (unit, n) = (*unit, usize::from(*unit));
        s.world.units[n].reload = s.dice.maybe(10, || s.dice.between(1, 3)).unwrap_or(0);
        s.world.units[n].second_shot_due = s.dice.percent(25);
        if let Some(target) = aimed.take_if(|_| s.dice.percent(35)) {
            let to = match target {
                Target::Unit(other) => position_of(s, other),
                Target::Structure(_) => s.last_structure().at.centre(),
                Target::Tile(tile) => tile.centre(),
            };
            let error = s.dice.leaning(&[8, 64, 128], 12) as i16 * s.dice.pick(&[-1, 1]);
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
    keep_from_top(s);
    s.act(shot.clone());
    for _ in 0..s.dice.pick(&[0, 0, 1, 2]) {
        if s.dice.percent(15) {
            s.act(Action::Die { unit: s.any_unit() });
        }
        s.wait(s.dice.leaning(&[6], 12), 3, &[Phase::Units], None);
        s.act(shot.clone());
    }
}

/// A sonic blast deals a quarter of its fading strength, which here passes a wall's hit points.
fn sound_over_walls(s: &mut Scene) -> Action {
    s.patch(Terrain::Wall, s.centre, 3, 3);
    let equal = s.figures(S::Wall).hitpoints.saturating_sub(1).saturating_mul(4);
    Action::Launch {
        kind: U::SonicBlast,
        house: Some(s.house()),
        from: s.centre,
        damage: equal.saturating_add(s.dice.between(0, 12)),
        target: Target::Tile(s.shifted(s.centre, 5, 5)),
    }
}

pub fn flight(s: &mut Scene) {
    s.world.ground = s.dice.maybe(40, || Terrain::Sand);
    s.scatter(
        &[Terrain::Wall, Terrain::Wall, Terrain::Mountain, Terrain::PartialMountain, Terrain::Sand],
        5,
        3,
    );
    s.figures(S::Wall);
    PROJECTILES.into_iter().for_each(|kind| _ = s.figures(kind));
    for n in 0..s.dice.pick(&[1, 1, 2]) {
        let shot = if n == 0 && s.dice.percent(6) {
            // Only first, as walls can't go under a unit that is placed already.
            sound_over_walls(s)
        } else if s.dice.percent(35) {
            let target = target_at(s, s.centre.centre(), s.dice.leaning(&[1, 4000], 2500));
            let kind =
                if s.dice.one_in(40) { s.dice.pick(U::ALL) } else { s.dice.pick(&PROJECTILES) };
            let from = if s.dice.percent(5) { s.nearby(60) } else { s.centre };
            Action::Launch {
                kind,
                house: Some(s.house()),
                from,
                damage: s.dice.leaning(&[1, 15, 20, 196], 200),
                target,
            }
        } else {
            shooter(s, true)
        };
        s.act(shot);
    }
    s.some_structures(&[], None, 2);
    s.some_units(5, 3);
    s.stir();
    keep_from_top(s);
    s.mid_game(&[60, 3, 4]);
    for _ in 0..=s.dice.below(2) {
        let until = s.dice.maybe(60, || Until::Impact);
        let ticks = s.dice.leaning(&[4, 60], 400).into();
        s.act(Action::Advance {
            ticks,
            frame: s.dice.maybe(50, || s.dice.between(1, 5)),
            phases: vec![Phase::Units],
            until,
        });
    }
}

pub fn capture(s: &mut Scene) {
    let (kind, owner) = (s.standing_kind(), s.house());
    let structure = s.structure(kind, owner, s.centre);
    let full = s.world.figures_of(kind).hitpoints;
    if s.dice.percent(40) {
        s.last_structure().hitpoints = Some(s.dice.leaning(&[1, full / 4, 500], full / 4));
    }
    s.some_structures(&[S::Windtrap, S::Silo, S::Outpost], None, 2);
    let squad = if s.dice.percent(85) { &U::ALL[2..7] } else { U::ALL };
    for _ in 0..=s.dice.below(2) {
        // A friend can't enter a yard, so a yard is stormed once, by the player's enemy or the player.
        let attacker = match kind {
            S::Yard if !s.world.units.is_empty() => break,
            S::Yard => hostile_pair(s, structure),
            _ => s.house(),
        };
        let unit = s.unit(s.dice.pick(squad), attacker, s.nearby(3));
        s.actions.extend(
            s.dice.maybe(5, || Action::Damage { target: Target::Unit(unit), damage: 1000 }),
        );
        s.act(Action::Enter { unit, structure });
    }
    s.some_units(2, 4);
    s.stir();
    keep_from_top(s);
    if kind == S::Yard {
        s.world.units[0].deviation = 0;
    }
    match s.dice.below(10) {
        0 | 1 => {
            let item = super::base::product(s, kind, owner);
            s.actions.insert(0, Action::Build { structure, item, menu: false });
        }
        2 => s.act(Action::Deploy { structure }),
        3 => money::start_building(s, owner, S::Yard, S::Silo),
        _ => {}
    }
}

/// Makes a structure the player's or a sure enemy's, and returns the other of the two.
fn hostile_pair(s: &mut Scene, structure: u8) -> dune_engine::House {
    use dune_engine::House::{Harkonnen, Ordos};
    let mut pair = [s.player(), if s.player() == Ordos { Harkonnen } else { Ordos }];
    pair.rotate_left(s.dice.below(2));
    s.world.structures[usize::from(structure)].house = Some(pair[0]);
    pair[1]
}
