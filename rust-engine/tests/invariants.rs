//! What must hold of the engine whatever it is given.

use dune_engine::mission::{BUNDLED, Mission};
use dune_engine::{
    Action, Item, Order, Pictures, Program, Role, Setup, Target, Tile, UnitKind, World, pak,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn any_order() -> impl Strategy<Value = Action> {
    let tile = || (1..63u8, 1..63u8).prop_map(|(x, y)| Tile::new(x, y));
    let unit = (22..40u8, select(&[Order::Move, Order::Attack][..]), tile());
    prop_oneof![
    4 => unit.prop_map(|(unit, order, at)| Action::Order { unit, order, target: Some(Target::Tile(at)) }),
    1 => (0..6u8, select(Vec::from_iter(Item::all()))).prop_map(|(structure, item)| Action::OrderBuild { structure, item }),
    1 => (0..6u8).prop_map(|structure| Action::OrderRepair { structure }),
    ]
}

fn check_who_stands_where(world: &World) -> Result<(), TestCaseError> {
    for structure in world.structures() {
        let (width, height) = structure.kind.size();
        for (dx, dy) in (0..width).flat_map(|dx| (0..height).map(move |dy| (dx, dy))) {
            prop_assert_eq!(
                world.tile(structure.at.beside(dx.into(), dy.into()).unwrap()).structure,
                Some(structure.number)
            );
        }
    }
    for (tile, view) in Tile::all().map(|tile| (tile, world.tile(tile))) {
        // A unit that is moving also holds the tile that it is going to.
        let is_near = |number| {
            world
                .units()
                .any(|it| it.number == number && it.position.distance(tile.centre()) < 2 * 256)
        };
        prop_assert!(view.unit.is_none_or(is_near), "{tile} names a unit that is elsewhere");
        prop_assert!(
            view.structure.is_none_or(|number| world.structures().any(|it| it.number == number)),
            "{tile} names no structure"
        );
    }
    for unit in world.units().filter(|it| !it.kind.flies() && it.kind != UnitKind::Sandworm) {
        let around = (0..9).filter_map(|n| unit.position.tile().beside(n % 3 - 1, n / 3 - 1));
        let is_at_rest =
            matches!(unit.order, Order::Guard) && unit.position == unit.position.tile().centre();
        prop_assert!(
            !is_at_rest || around.map(|tile| world.tile(tile).unit).any(|it| it.is_some()),
            "{unit:?} holds no tile"
        );
    }
    Ok(())
}

/// A file with some of its bytes replaced, and cut somewhere.
fn damaged(file: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    (
        vec((any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9']), 0..8),
        any::<Index>(),
        any::<bool>(),
    )
        .prop_map(move |(bytes, end, is_cut)| {
            let mut file = file.clone();
            bytes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file) = byte);
            file.truncate(if is_cut { end.index(file.len()) } else { file.len() });
            file
        })
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn tiles_and_objects_agree_on_who_stands_where(bundled in select(BUNDLED), orders in vec(any_order(), 30)) {
        let mut mission = bundled.begin().unwrap();
        for order in orders {
            mission.step([order]).unwrap();
            (0..150).for_each(|_| drop(mission.step([]).unwrap()));
            check_who_stands_where(mission.world())?;
        }
    }

    #[test]
    fn stepping_is_applying_and_looking_changes_nothing(orders in vec(any_order(), 1..6)) {
        let mut mission = BUNDLED[0].begin().unwrap();
        let (start, mut applied) = (mission.world().clone(), mission.world().clone());
        orders.iter().for_each(|order| _ = applied.apply(order));
        applied.apply(&Action::play(60 - applied.clock())).unwrap();
        applied.collect_changes(&mut Vec::new());
        let mut told = mission.step(orders).unwrap();
        (1..60).for_each(|_| told.extend(mission.step([]).unwrap()));
        prop_assert_eq!(told, applied.take_events());
        prop_assert!(*mission.world() == applied && applied != start);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_damaged_scenario_is_refused_or_played(text in damaged(BUNDLED[2].text.into())) {
        if let Ok(mut mission) = Mission::begin(&Setup::default(), text.into(), None) {
            let frames = (0..20).take_while(|_| mission.step([]).is_ok()).count() as u32;
            prop_assert!((frames..=frames + 1).contains(&mission.world().clock()));
        }
    }

    #[test]
    fn a_damaged_archive_lists_only_what_lies_within_it(file in damaged(b"\x10\0\0\0A\0\x12\0\0\0B\0\0\0\0\0one two".to_vec())) {
        let listed = pak::list(&file, file.len() as u64).unwrap_or_default();
        prop_assert!(listed.iter().all(|(_, place)| place.start <= place.end && place.end <= file.len() as u64));
    }

    #[test]
    fn any_program_that_can_be_read_can_be_run(
        file in damaged(Program::assemble(Role::Units, &dune_engine::Programs::stand_in().units.0).unwrap().to_emc()),
    ) {
        let idle = |role| Program::assemble(role, &[""]).unwrap().to_emc();
        let files = [file, idle(Role::Structures), idle(Role::Teams), Pictures::default().to_icon_map()];
        if let Ok(data) = dune_engine::GameData::read("0".to_owned(), files) {
            let mut setup = Setup::default();
            setup.scripts = dune_engine::Scripts::Data("0".to_owned());
            let mut mission = Mission::begin(&setup, BUNDLED[3].scenario(), Some(&data)).unwrap();
            let frames = (0..100).take_while(|_| mission.step([]).is_ok()).count();
            prop_assert!(frames == 100 || mission.step([]).is_err(), "a refusal is for good");
        }
    }
}
