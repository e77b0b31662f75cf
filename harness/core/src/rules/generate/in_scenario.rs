//! What the rules share for acting on the units and structures of a user's scenario.

use crate::rules::prelude::*;

/// Adds some of a rule's actions, or none if the scenario has nothing for it to act on.
pub type InScenario = fn(&mut Scene, &Roster) -> Option<()>;

pub fn one_of<K: Copy>(
    s: &Scene,
    all: &[Standing<K>],
    wanted: impl Fn(&Standing<K>) -> bool,
) -> Option<Standing<K>> {
    s.dice.any_of(&Vec::from_iter(all.iter().copied().filter(wanted))).copied()
}

/// A unit or a structure, and where it is.
pub fn anything(s: &Scene, roster: &Roster) -> Option<(Target, Tile)> {
    let unit = one_of(s, &roster.units, |_| true).map(|one| (Target::Unit(one.number), one.at));
    let structure = one_of(s, &roster.structures, |_| true);
    let structure = structure.map(|one| (Target::Structure(one.number), one.at));
    if s.dice.percent(50) { unit.or(structure) } else { structure.or(unit) }
}

pub fn site_near(s: &Scene, at: Tile) -> Tile {
    let at = s.near(at, 3);
    Tile::new(at.x(), at.y().min(60))
}

pub fn builder(s: &Scene, roster: &Roster) -> Option<Standing<S>> {
    one_of(s, &roster.structures, |one| BUILDERS.contains(&one.kind))
}

pub fn let_houses_tick(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = one_of(s, &roster.structures, |_| true)?.number;
    if s.dice.percent(50) {
        wreck(s, structure);
    }
    s.wait(s.dice.between(1, 5), 900, &[Phase::Houses], None);
    Some(())
}
