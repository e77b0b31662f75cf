//! A save survives the round trip, and no damage to one makes the engine panic.

use dune_engine::mission::BUNDLED;
use dune_engine::save::Save;
use dune_engine::{Action, Refusal, Scripts, Setup, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn empty_world(seed: u32) -> World {
    let mut setup = Setup::default();
    (setup.scripts, setup.seed) = (Scripts::StandIn, seed);
    World::new(&setup).unwrap()
}

fn any_save() -> impl Strategy<Value = Vec<u8>> {
    (0..BUNDLED.len(), any::<u32>(), 0..400_u32).prop_map(|(mission, seed, ticks)| {
        let mut world = empty_world(seed);
        world
            .apply(&Action::LoadScenario { unprepared: false, text: BUNDLED[mission].scenario() })
            .unwrap();
        world.apply(&Action::play(ticks)).unwrap();
        world.save().to_bytes()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_save_is_read_whole_and_loads_alike_in_any_world(bytes in any_save()) {
        let save = Save::read(&bytes).unwrap();
        prop_assert!(save.to_bytes() == bytes && save.faults().is_empty(), "{:?}", save.faults());
        let [one, other] = [1, 2].map(|seed| {
            let mut world = empty_world(seed);
            world.apply(&Action::Load { bytes: bytes.clone() }).unwrap();
            world.save()
        });
        prop_assert!(one == other && one.elapsed() == save.elapsed());
    }

    #[test]
    fn a_damaged_save_is_refused_or_played(whole in any_save(), trials in vec((vec(any::<(Index, u8)>(), 1..4), any::<Option<Index>>()), 16)) {
        for (damage, cut) in trials {
            let mut bytes = whole.clone();
            damage.iter().for_each(|(at, byte)| bytes[at.index(whole.len())] = *byte);
            bytes.truncate(cut.map_or(whole.len(), |at| 1 + at.index(whole.len())));
            let (is_sound, mut world) = (Save::read(&bytes).is_ok_and(|it| it.is_loadable()), empty_world(0));
            prop_assert_eq!(world.apply(&Action::Load { bytes }) == Err(Refusal::BadSave), !is_sound);
            _ = world.apply(&Action::play(30));
        }
    }
}
