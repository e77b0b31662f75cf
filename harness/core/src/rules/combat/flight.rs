use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "flight",
    about: "projectiles from launch to impact, gas, and aircraft",
    functions: &[
        "GameLoop_Unit",
        "Unit_Move",
        "Unit_MovementTick",
        "Map_DeviateArea",
        "Unit_Deviate",
        "Unit_Deviation_Decrease",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("impact", |a, s| waits(a) && s.alters(field!(Explosion, shown))),
        Kind("unit hit", |a, s| waits(a) && unit_dies(s)),
        Kind("structure hit", |a, s| waits(a) && s.alters(field!(Structure, hitpoints))),
        Kind("sand burst", |_, s| shows(s, Blast::SandBurst)),
        Kind("death hand", |_, s| shows(s, Blast::DeathHand)),
        Kind("turned by gas", |_, s| shows(s, Blast::Gas) && s.alters(field!(Unit, deviated_to))),
    ],
    sweeps: &[],
    full_run: 10_000,
};

fn generate(s: &mut Scene) {
    use Terrain::{Mountain, PartialMountain, Sand, Wall};
    s.world.ground = s.dice.maybe(40, || Sand);
    s.scatter(&[Wall, Wall, Mountain, PartialMountain, Sand], 5, 3);
    s.figures(S::Wall);
    PROJECTILES.iter().for_each(|&kind| _ = s.figures(kind));
    for n in 0..s.dice.pick(&[1, 1, 2]) {
        let shot = if n == 0 && s.dice.percent(6) {
            // Only first, as walls can't go under a unit that is placed already.
            sound_over_walls(s)
        } else if s.dice.percent(35) {
            let target = target_at(s, s.centre.centre(), s.dice.biased(&[1, 4000], 2500));
            let kind = s.dice.pick(if s.dice.one_in(40) { U::ALL } else { PROJECTILES });
            let from = if s.dice.percent(5) { s.nearby(60) } else { s.centre };
            let (house, damage) = (Some(s.house()), s.dice.biased(&[1, 15, 20, 196], 200));
            Action::Launch { kind, house, from, damage, target }
        } else {
            shooter(s, true)
        };
        s.act(shot);
    }
    s.some_structures(&[], None, 2);
    s.some_units(5, 3);
    s.vary_state();
    s.mid_game(&[60, 3, 4]);
    for _ in 0..=s.dice.below(2) {
        let until = s.dice.maybe(60, || Until::Impact);
        let ticks = s.dice.biased(&[4, 60], 400).into();
        let frame = s.dice.maybe(50, || s.dice.between(1, 5));
        s.act(Action::Advance { ticks, frame, phases: vec![Phase::Units], until });
    }
}

/// A sonic blast deals a quarter of its fading strength, which here passes a wall's hit points.
fn sound_over_walls(s: &mut Scene) -> Action {
    s.patch(Terrain::Wall, s.centre, 3, 3);
    let equal = s.figures(S::Wall).hitpoints.saturating_sub(1).saturating_mul(4);
    let (house, damage) = (Some(s.house()), equal.saturating_add(s.dice.between(0, 12)));
    let target = Target::Tile(s.shifted(s.centre, 5, 5));
    Action::Launch { kind: U::SonicBlast, house, from: s.centre, damage, target }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (target, at) = anything(s, roster)?;
    let (kind, house) = (s.dice.pick(PROJECTILES), Some(s.dice.pick(&roster.houses)));
    s.act(Action::Launch { kind, house, from: s.near(at, 6), damage: 75, target });
    s.wait(s.dice.between(10, 120), 3, &[Phase::Units], Some(Until::Impact));
    Some(())
}
