//! Shooters, and things to shoot at that lie at a chosen distance.

use crate::rules::prelude::*;

/// A step whose length, as the game measures it, is the given one.
pub fn step_of_length(s: &Scene, length: u16) -> (i16, i16) {
    let short = s.dice.pick(&[0, s.dice.between(0, length * 2 / 3)]);
    let sign = || s.dice.pick(&[-1, 1]);
    let (long, short) = ((length - short / 2) as i16 * sign(), short as i16 * sign());
    if s.dice.percent(50) { (long, short) } else { (short, long) }
}

/// A position as a tile and an offset from its middle.
pub fn split(position: Position) -> (Tile, [i16; 2]) {
    (position.tile(), [position.x, position.y].map(|along| (along % 256) as i16 - 128))
}

pub fn position_of(s: &Scene, unit: u8) -> Position {
    s.world.units[usize::from(unit)].position().unwrap_or(s.centre.centre())
}

fn unit_at(s: &mut Scene, kind: U, position: Position) -> Target {
    let (at, offset) = split(position);
    let unit = s.unit(kind, s.house(), at);
    s.last_unit().offset = offset;
    Target::Unit(unit)
}

/// Adds something to shoot at, about a distance away.
pub fn target_at(s: &mut Scene, from: Position, distance: u16) -> Target {
    let (dx, dy) = step_of_length(s, distance.min(4000));
    let to = from.shifted(dx, dy);
    match s.dice.below(10) {
        0..6 => unit_at(s, s.dice.pick_either(15, &[U::Carryall, U::Ornithopter], U::ALL), to),
        6..8 => Target::Structure(s.structure(s.standing_kind(), s.house(), to.tile())),
        _ => Target::Tile(to.tile()),
    }
}

/// Adds a structure or unit that shoots, and its target. Returns the action that fires.
pub fn shooter(s: &mut Scene, within_range: bool) -> Action {
    if s.dice.percent(15) {
        let structure = s.structure(s.dice.pick(&TURRETS), s.house(), s.centre);
        s.figures(s.dice.pick(&[U::Tank, U::Launcher]));
        let corner = s.last_structure().at.centre().shifted(-128, -128);
        let target = target_at(s, corner, s.dice.biased(&[768], 2000));
        return Action::TurretFire { structure, target };
    }
    let kind = if s.dice.percent(88) {
        s.dice.pick(ARMED_UNITS)
    } else {
        s.dice.pick(&[U::Sandworm, s.dice.pick(U::ALL)])
    };
    let unit = s.unit(kind, s.house(), s.centre);
    let range = s.world.figures_of(kind).range.min(15) * 256;
    let distance = if within_range {
        s.dice.between(0, range)
    } else {
        s.dice.biased(&[range, range, range.min(512)], range)
    };
    let from = position_of(s, unit);
    let target = match kind {
        // A worm has no range, so its prey must be at the very same point.
        U::Sandworm if s.dice.percent(70) => {
            unit_at(s, s.dice.pick(&[U::Ornithopter, U::Carryall]), from)
        }
        _ => target_at(s, from, distance),
    };
    Action::Fire { unit, target: Some(target) }
}
