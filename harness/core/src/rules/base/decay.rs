use super::placement;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "decay",
    about: "structures off concrete wear down",
    functions: &["GameLoop_Structure", "Structure_Damage"],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("decayed", |a, s| waits(a) && s.alters(field!(Structure, hitpoints))),
        Kind("spared", |a, s| waits(a) && !s.alters(field!(Structure, hitpoints))),
        Kind("marked", |_, s| s.alters(field!(Structure, decays))),
    ],
    sweeps: &[],
    full_run: 40_000,
};

fn generate(s: &mut Scene) {
    for _ in 0..=s.dice.below(4) {
        s.structure(s.standing_kind(), s.house(), s.nearby(5));
        s.last_structure().decays = s.dice.percent(75);
    }
    if s.dice.percent(30) {
        s.patch(Terrain::Slab, s.centre, s.dice.between(1, 3) as u8, 3);
        let kind = s.standing_kind();
        s.act(Action::Place { kind, house: Some(s.house()), at: s.fitted(kind, s.centre) });
    }
    let period = [21_600, 16_200, 10_800, 8_100, 5_400][s.world.speed() as usize];
    s.mid_game(&[period]);
    for _ in 0..=s.dice.below(2) {
        s.wait(s.dice.between(0, 6), period, &[Phase::Structures], None);
    }
}

/// A scenario's own structures are not marked for decay, so some more are placed.
pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    placement::in_scenario(s, roster)?;
    s.wait(s.dice.between(1, 4), 10_800, &[Phase::Structures], None);
    Some(())
}
