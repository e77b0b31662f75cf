//! A rule's actions, for the units and structures of a user's scenario.

use dune_engine::clock::{Phase, Until};
use dune_engine::{Action, Blast, House, StructureKind as S, Target, Tile, UnitKind as U};

use super::{Scene, base, combat};
use crate::material::{Roster, Standing};

/// Adds some of a rule's actions, or none if the scenario has nothing for it to act on.
pub type Staging = fn(&mut Scene, &Roster) -> Option<()>;

/// The rules that start from a world.
const STAGINGS: [(&str, Staging); 15] = [
    ("placement", placement),
    ("refine", refine),
    ("explosion", explosion),
    ("construction", construction),
    ("rebuild", rebuild),
    ("tech-tree", tech_tree),
    ("fire", fire),
    ("flight", flight),
    ("harvest", harvest),
    ("storage", economy),
    ("decay", decay),
    ("power", economy),
    ("repair", repair),
    ("upgrade", upgrade),
    ("capture", capture),
];

pub fn for_rule(name: &str) -> Option<Staging> {
    match name {
        "sequence" => Some(mixed),
        "scenario" => Some(|_, _| Some(())),
        _ => STAGINGS.iter().find(|(rule, _)| *rule == name).map(|&(_, staging)| staging),
    }
}

fn mixed(s: &mut Scene, roster: &Roster) -> Option<()> {
    for _ in 0..s.dice.between(2, 12) {
        s.dice.pick(&STAGINGS).1(s, roster);
    }
    s.act(Action::wait(s.dice.between(1, 90).into()));
    Some(())
}

fn one_of<K: Copy>(
    s: &Scene,
    all: &[Standing<K>],
    wanted: impl Fn(&Standing<K>) -> bool,
) -> Option<Standing<K>> {
    let found: Vec<_> = all.iter().filter(|one| wanted(one)).collect();
    found.get(s.dice.below(found.len())).map(|&&one| one)
}

fn builder(s: &Scene, roster: &Roster) -> Option<Standing<S>> {
    one_of(s, &roster.structures, |one| base::BUILDERS.contains(&one.kind))
}

/// A unit or a structure, and where it is.
fn anything(s: &Scene, roster: &Roster) -> Option<(Target, Tile)> {
    let unit = one_of(s, &roster.units, |_| true).map(|one| (Target::Unit(one.number), one.at));
    let structure = one_of(s, &roster.structures, |_| true);
    let structure = structure.map(|one| (Target::Structure(one.number), one.at));
    if s.dice.percent(50) { unit.or(structure) } else { structure.or(unit) }
}

fn site_near(s: &Scene, at: Tile) -> Tile {
    let at = s.near(at, 3);
    Tile::new(at.x(), at.y().min(60))
}

fn wreck(s: &mut Scene, structure: u8) {
    s.act(Action::Damage { target: Target::Structure(structure), damage: 2000 });
    s.act(Action::Destroy { structure });
}

fn placement(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (_, near) = anything(s, roster)?;
    for _ in 0..=s.dice.below(4) {
        let kind = Some(s.dice.pick(S::ALL)).filter(|&kind| kind != S::Palace).unwrap_or(S::Wall);
        let at = site_near(s, near);
        s.act(Action::CheckSite { kind, at });
        s.act(Action::Place { kind, house: Some(s.dice.pick(&roster.houses)), at });
    }
    Some(())
}

fn construction(s: &mut Scene, roster: &Roster) -> Option<()> {
    let Standing { number: structure, kind, owner, at, .. } = builder(s, roster)?;
    let item = base::product(s, kind, if owner == roster.player { s.player() } else { s.rival });
    s.act(Action::Build { structure, item, menu: false });
    s.wait_structure_ticks(s.dice.between(1, 200), Some(Until::Built(structure)));
    s.act(match s.dice.below(4) {
        0 => Action::Cancel { structure },
        _ if kind == S::Yard => Action::PlaceReady { structure, at: site_near(s, at) },
        _ => Action::Deploy { structure },
    });
    Some(())
}

fn rebuild(s: &mut Scene, roster: &Roster) -> Option<()> {
    let lost = one_of(s, &roster.structures, |one| one.owner != roster.player)?;
    let yard = one_of(s, &roster.structures, |one| (one.kind, one.owner) == (S::Yard, lost.owner));
    wreck(s, lost.number);
    s.actions.extend(yard.map(|yard| Action::PickNext { structure: yard.number }));
    s.wait_structure_ticks(s.dice.between(1, 200), None);
    Some(())
}

fn tech_tree(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = builder(s, roster)?.number;
    s.act(Action::Offers { structure });
    placement(s, roster);
    s.act(Action::Offers { structure });
    Some(())
}

fn upgrade(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = builder(s, roster)?.number;
    s.act(Action::Upgrade { structure, on: Some(true) });
    s.wait_structure_ticks(s.dice.between(1, 25), Some(Until::Built(structure)));
    Some(())
}

fn repair(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = one_of(s, &roster.structures, |_| true)?.number;
    s.act(Action::Damage { target: Target::Structure(structure), damage: s.dice.between(1, 140) });
    s.act(Action::Repair { structure, on: Some(true) });
    s.wait_structure_ticks(s.dice.between(1, 40), Some(Until::Built(structure)));
    Some(())
}

/// A scenario's own structures are not marked for decay, so some more are placed.
fn decay(s: &mut Scene, roster: &Roster) -> Option<()> {
    placement(s, roster)?;
    s.wait(s.dice.between(1, 4), 10_800, &[Phase::Structures], None);
    Some(())
}

fn economy(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = one_of(s, &roster.structures, |_| true)?.number;
    if s.dice.percent(50) {
        wreck(s, structure);
    }
    s.wait(s.dice.between(1, 5), 900, &[Phase::Houses], None);
    Some(())
}

fn harvest(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |one| one.kind == U::Harvester)?.number;
    (0..=s.dice.below(16)).for_each(|_| s.act(Action::Harvest { unit }));
    s.act(Action::Status { unit });
    Some(())
}

fn refine(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |one| one.kind == U::Harvester)?.number;
    let structure = one_of(s, &roster.structures, |one| one.kind == S::Refinery)?.number;
    (0..s.dice.below(16)).for_each(|_| s.act(Action::Harvest { unit }));
    s.act(Action::Enter { unit, structure });
    (0..=s.dice.below(3)).for_each(|_| s.act(Action::Refine { structure }));
    s.act(Action::Deploy { structure });
    Some(())
}

fn explosion(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (_, at) = anything(s, roster)?;
    s.act(Action::Explode {
        kind: s.dice.pick(Blast::ALL),
        at: s.near(at, 1),
        offset: [s.dice.spread(127), s.dice.spread(127)],
        damage: s.dice.between(0, 400),
        by: one_of(s, &roster.units, |_| true).map(|one| one.number),
    });
    Some(())
}

fn fire(s: &mut Scene, roster: &Roster) -> Option<()> {
    let shooter = one_of(s, &roster.units, |_| true)?;
    let close = |at: Tile| at.centre().distance(shooter.at.centre()) < 6 * 256;
    let victim = one_of(s, &roster.units, |one| one.number != shooter.number && close(one.at));
    let target = victim.map_or(Target::Tile(s.near(shooter.at, 3)), |one| Target::Unit(one.number));
    s.act(Action::Fire { unit: shooter.number, target: Some(target) });
    let turret =
        one_of(s, &roster.structures, |one| matches!(one.kind, S::Turret | S::RocketTurret));
    s.actions.extend(turret.map(|one| Action::TurretFire { structure: one.number, target }));
    s.wait(s.dice.between(1, 40), 3, &[Phase::Units], Some(Until::Impact));
    Some(())
}

fn flight(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (target, at) = anything(s, roster)?;
    let (kind, house) = (s.dice.pick(&combat::PROJECTILES), Some(s.dice.pick(&roster.houses)));
    s.act(Action::Launch { kind, house, from: s.near(at, 6), damage: 75, target });
    s.wait(s.dice.between(10, 120), 3, &[Phase::Units], Some(Until::Impact));
    Some(())
}

fn capture(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |one| (U::Infantry..=U::Saboteur).contains(&one.kind))?;
    // A yard can't take in a friend, and only the player's side has enemies among all the rest.
    let hostile = |other: House| {
        let sides = [unit.owner, other];
        unit.owner != other && sides.contains(&roster.player) && !sides.contains(&House::Fremen)
    };
    let wanted = |one: &Standing<S>| one.kind != S::Yard || hostile(one.owner);
    let Standing { number: structure, hitpoints, .. } = one_of(s, &roster.structures, wanted)?;
    let damage = s.dice.between(0, hitpoints.saturating_sub(1));
    s.act(Action::Damage { target: Target::Structure(structure), damage });
    s.act(Action::Enter { unit: unit.number, structure });
    Some(())
}
