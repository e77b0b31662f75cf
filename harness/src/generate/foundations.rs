//! Cases for the random generators, the tables and the map generator.

use dune_engine::clock::Phase;
use dune_engine::{Action, Item};

use super::Scene;

pub fn rng(s: &mut Scene) {
    if s.dice.one_in(10) {
        s.world.seed = s.dice.pick(&[0, 1, 0xFF, 0x8000, 0xFF_FFFF, u32::MAX]);
    }
    for _ in 0..=s.dice.below(12) {
        let bound = || s.dice.leaning(&[1, 255, 32_767, u16::MAX], 1000);
        let draw = if s.dice.percent(50) {
            Action::DrawByte {}
        } else {
            Action::DrawRange { min: bound(), max: bound() }
        };
        s.act(draw);
    }
}

pub fn tables(s: &mut Scene) {
    Item::all().for_each(|item| _ = s.figures(item));
    s.act(Action::ReadTables {});
}

pub fn terrain(s: &mut Scene) {
    s.world.ground = Some(s.any_terrain());
    // Scenarios use seeds of up to five digits.
    let seed = if s.dice.percent(30) { s.dice.word() % 100_000 } else { s.dice.word() };
    s.act(Action::GenerateTerrain { seed });
    // The game never does this to a map in use, but a typed case can.
    if s.dice.percent(10) {
        s.some_structures(&[], None, 2);
        s.some_units(3, 3);
        s.act(Action::Destroy { structure: 0 });
        s.wait(2, 3, &[Phase::Units], None);
    }
}
