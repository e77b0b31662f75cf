//! A port's rule for harvesting, compared with the engine. Run it with `cargo test --example library`.
//!
//! Change the 100 to 99, and the test fails with a case of one harvester and one action.

use dune_verify::Turn;
use dune_verify::engine::{Action, UnitKind};

/// One step: a harvester on spice gains a unit of load half of the time, and thins the spice once in 32.
pub fn harvest(turn: &mut Turn) {
    let Action::Harvest { unit } = *turn.action() else { return };
    let [kind, load, x, y] =
        ["kind", "load", "x", "y"].map(|name| turn.get(&format!("unit.{unit}.{name}")));
    let [ground, overlay, built_on] = ["ground", "overlay", "has_structure"]
        .map(|name| turn.get(&format!("tile.{},{}.{name}", x / 256, y / 256)));
    let is_on_spice = (176..208).contains(&ground) && overlay != 33 && built_on == 0;
    if kind != UnitKind::Harvester as i32 || load >= 100 || !is_on_spice {
        return turn.reply(0);
    }
    let gain = turn.draw_byte() % 2;
    turn.set(&format!("unit.{unit}.load"), load + i32::from(gain));
    let thins = turn.draw_byte().is_multiple_of(32);
    turn.reply((!thins).into());
}

#[cfg(test)]
mod tests {
    use dune_verify::{Engine, Partial, cases, check};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        // Leave this line out for fresh cases on each run.
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn harvesting_follows_the_game(case in cases("harvest")) {
            let fields = ["reply", "unit.load", "random.bytes"];
            let mut mine = Partial::new(&["harvest"], &fields, super::harvest).unwrap();
            check(&mut mine, &mut Engine::default(), &case)?;
        }
    }
}
