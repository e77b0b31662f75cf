//! The library, as a port in Rust uses it.

use dune_verify::engine::{Action, PictureGroup, Setup};
use dune_verify::{
    Case, Engine, NoAnswer, OpenDune, Partial, Side, Step, Turn, Verdict, cases, check, compare,
};
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner};

#[path = "../../examples/library.rs"]
mod example;

fn minimal(rule: &str, test: impl Fn(Case) -> TestCaseResult) -> Case {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    match TestRunner::new(config).run(&cases(rule), test) {
        Err(TestError::Fail(_, case)) => case,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_planted_bug_shrinks_to_one_unit_and_one_action() {
    let faulty = |turn: &mut Turn| match *turn.action() {
        Action::Harvest { unit } if turn.get(&format!("unit.{unit}.load")) == 99 => turn.reply(0),
        _ => example::harvest(turn),
    };
    let case = minimal("harvest", |case| {
        check(
            &mut Partial::new(&["harvest"], &["reply", "unit.load"], faulty).unwrap(),
            &mut Engine::default(),
            &case,
        )
    });
    assert!(
        case.world.units.len() + case.world.structures.len() == 1 && case.actions.len() <= 2,
        "{case:?}"
    );
    assert!(format!("{case:?}").contains("format = 2\n"));
}

#[test]
fn lists_of_numbers_shrink_too() {
    let has_high_picture =
        |world: &Setup| world.pictures.values().flatten().any(|&picture| picture >= 300);
    let case = minimal("playback", |case| {
        proptest::prop_assert!(!has_high_picture(&case.world));
        Ok(())
    });
    let pictures: Vec<(&PictureGroup, _)> = Vec::from_iter(&case.world.pictures);
    assert!(matches!(pictures[..], [(_, list)] if list[..] == [300]), "{case:?}");
}

/// A whole side of the user's own: the engine, but for one reply.
#[derive(Default)]
struct OffByOne(Engine);

impl Side for OffByOne {
    fn set_up(&mut self, world: &Setup) -> Result<Step, NoAnswer> {
        self.0.set_up(world)
    }

    fn act(&mut self, action: &Action) -> Result<Step, NoAnswer> {
        let mut step = self.0.act(action)?;
        step.reply = step.reply.map(|reply| reply + 1);
        Ok(step)
    }
}

fn one_draw() -> Case {
    let mut case = Case::default();
    case.actions.push(Action::DrawByte {});
    case
}

#[test]
fn any_side_can_be_compared_and_a_slip_is_named() {
    let Verdict::Different(found) =
        compare(&mut OffByOne::default(), &mut Engine::default(), &one_draw()).unwrap()
    else {
        panic!()
    };
    assert!(found.field() == "reply" && found.to_string().contains("after action 1 (draw-byte)"));
    let slip = |actions: &[&str], fields: &[&str]| {
        Partial::new(actions, fields, |_| {}).err().unwrap().to_string()
    };
    assert!(
        slip(&["harvets"], &["reply"]).contains("`harvest`")
            && slip(&["harvest"], &[]).contains("nothing")
    );
}

#[test]
#[ignore = "needs OpenDUNE"]
fn opendune_is_a_side() {
    // SAFETY: no other test of this program reads the environment through C.
    unsafe { std::env::set_var("DUNE_VERIFY", env!("CARGO_BIN_EXE_dune-verify")) };
    let mut game = OpenDune::load(std::env::var_os("OPENDUNE_DIR").unwrap()).unwrap();
    assert!(matches!(
        compare(&mut Engine::default(), &mut game, &one_draw()).unwrap(),
        Verdict::Same
    ));
    assert!(matches!(
        compare(&mut OffByOne::default(), &mut game, &one_draw()).unwrap(),
        Verdict::Different(_)
    ));
}
