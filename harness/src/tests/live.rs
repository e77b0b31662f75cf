//! Run with `OPENDUNE_DIR=... cargo test --workspace -- --ignored`.

use std::path::{Path, PathBuf};
use std::process::Command;

use dune_core::cases::{Case, CaseFile, Difference, Digest, State, Step};
use dune_core::rules::RULES;
use dune_core::sides::{
    Engine, GameRequest, Launch, Pair, Remote, Request, Side, Stepper, Verdict, outcome,
};
use dune_engine::observe::{Change, Field, Part};
use dune_engine::{Action, Blast, House, Setup, StructureKind, Tile, UnitKind};
use opendune_ffi::Build;

use super::scrambled;
use crate::input::shipped;

fn checkout() -> PathBuf {
    std::env::var_os("OPENDUNE_DIR")
        .expect("set OPENDUNE_DIR to the full path of a built checkout")
        .into()
}

/// A unit test runs from `deps`, one folder below the program that serves as the worker.
pub fn start(build: &Build) -> Remote {
    let program = std::env::current_exe().unwrap().with_file_name("../dune-verify");
    Remote::launch(build, Launch { program, ..Launch::default() })
}

pub fn build() -> Build {
    Build::prepare(&checkout()).unwrap()
}

/// It writes through the adapter's own list. The `places` test of `opendune-ffi` checks that list.
#[test]
#[ignore = "needs OpenDUNE"]
fn every_field_altered_in_the_games_memory_is_reported() {
    let mut case = Case::default();
    for y in [30, 32, 34] {
        case.world.add_structure(StructureKind::Silo, House::Ordos, Tile::new(30, y));
    }
    case.world.add_unit(UnitKind::Tank, House::Ordos, Tile::new(33, 30));
    let blast = Action::Explode {
        kind: Blast::LargeImpact,
        at: Tile::new(9, 9),
        offset: [0, 0],
        damage: 0,
        by: None,
    };
    (case.world.main_loop, case.world.real_time, case.actions) = (true, true, vec![blast]);
    let honest = outcome(&mut Engine::default(), &case).unwrap();
    let state = State::after(&honest.steps);
    let records = [
        (Part::Game, 0),
        (Part::Interface, 0),
        (Part::Screen, 0),
        (Part::Tile, Tile::new(62, 61).index()),
        (Part::House, 4),
        (Part::Structure, 0),
        (Part::Structure, 70),
        (Part::StructureOrder, 1),
        (Part::Unit, 22),
        (Part::Unit, 101),
        (Part::UnitOrder, 0),
        (Part::Explosion, 0),
        (Part::Catalogue, 30),
        (Part::Scenario, 0),
        (Part::Pictures, 0),
        (Part::Team, 3),
        (Part::Reinforcement, 15),
        (Part::IniAnswer, 5),
        (Part::Saved, 5),
    ];
    let mut oracle = start(&build());
    for (part, index) in records {
        for field in (0..part.fields().len()).map(|number| Field::new(part, index, number as u8)) {
            // The panel's widgets are numbered from 3.
            let bit = if field.name() == "buttons" { 8 } else { 1 };
            let change = Change { field, value: state.value(field) ^ bit };
            outcome(&mut oracle, &case).unwrap();
            let tampered: Step =
                oracle.demand(&Request::Game(GameRequest::Tamper(vec![change]))).unwrap();
            let untouched = Step { changes: Vec::new(), ..tampered.clone() };
            let difference = Difference::of_steps(&state, [&untouched, &tampered]);
            assert!(
                difference.values.iter().any(|value| value.field == field.to_string()),
                "{field}: {difference:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs OpenDUNE"]
fn an_outcome_does_not_depend_on_the_cases_before_it() {
    let build = build();
    let cases = (0..100).flat_map(|index| RULES.iter().map(move |rule| rule.case(3, index)));
    let mut cases: Vec<_> = cases.filter(|case| !Engine::refuses(case)).collect();
    let run = |cases: &[Case]| {
        start(&build).demand::<Vec<Digest>>(&Request::Digest(cases.to_vec())).unwrap()
    };
    let forward = run(&cases);
    for (n, case) in cases.iter().enumerate().rev().take(RULES.len()) {
        assert_eq!(run(std::slice::from_ref(case)), [forward[n]], "alone in a fresh process");
    }
    cases.reverse();
    assert!(run(&cases).into_iter().rev().eq(forward));
}

#[test]
#[ignore = "needs OpenDUNE"]
fn scrambled_cases_agree_or_are_refused() {
    let (mut oracle, mut compared) = (start(&build()), 0);
    for case in scrambled::cases(2, 2000).filter(|case| case.check().is_ok()) {
        match (Pair { subject: &mut Engine::default(), oracle: &mut oracle })
            .compare(&case)
            .unwrap()
        {
            Verdict::Same => compared += 1,
            Verdict::Undefined => {}
            Verdict::Different(difference) => {
                panic!("{difference:?}\n{}", CaseFile::new(None, &case).to_toml())
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn the_adapter_compiles_without_a_warning() {
    let adapter = Path::new(env!("CARGO_MANIFEST_DIR")).join("../opendune-ffi/adapter");
    let files = std::fs::read_dir(adapter).unwrap().map(|file| file.unwrap().path());
    let mut compile = Command::new("cc");
    compile.args(["-std=gnu11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-DUNIX"]);
    compile
        .arg("-iquote")
        .arg(checkout().join("src"))
        .arg("-iquote")
        .arg(checkout().join("include"));
    assert!(
        compile
            .args(files.filter(|file| file.extension().is_some_and(|ending| ending == "c")))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[ignore = "needs OpenDUNE"]
fn an_op_that_is_out_of_range_ends_the_worker_before_it_writes() {
    let mut oracle = start(&build());
    for field in [
        Field::new(Part::Unit, 102, 5),
        Field::new(Part::House, 0, 200),
        Field::from_code(99 << 24),
    ] {
        oracle.set_up(&Setup::default()).unwrap();
        let request = Request::Game(GameRequest::Tamper(vec![Change { field, value: 1 }]));
        let death = oracle.ask::<Step>(&request).unwrap_err().to_string();
        assert!(death.contains("SIGABRT"), "{field}: {death}");
    }
}

#[test]
#[ignore = "needs OpenDUNE"]
fn the_interfaces_refusals_end_the_game() {
    let (mut game, examples) = (start(&build()), shipped::refused().unwrap());
    for name in ["menu-size", "missile-lost"] {
        let example = examples.iter().find(|it| it.name == name).unwrap();
        let answer =
            Stepper::unguarded(&mut game).run(&example.file.case(), &mut ()).map_err(Into::into);
        assert!(matches!(answer, Err(dune_core::sides::NoAnswer::Died(_))), "{name}");
    }
}
