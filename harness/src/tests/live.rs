//! Run with `OPENDUNE_DIR=... DYNASTY_DIR=... cargo test --workspace -- --ignored`.

use std::path::{Path, PathBuf};
use std::process::Command;

use dune_core::cases::{Case, CaseFile, Difference, Digest, State, Step};
use dune_core::rules::{Batch, RULES, Source};
use dune_core::sides::{
    Engine, GameRequest, Launch, Pair, Remote, Request, Side, Stepper, Verdict, outcome,
};
use dune_engine::observe::{Change, Field, Part};
use dune_engine::{Action, Blast, House, Setup, StructureKind, Tile, UnitKind};
use opendune_ffi::Build;

use super::scrambled;
use crate::input::shipped;

fn checkout(variable: &str) -> PathBuf {
    let path = std::env::var_os(variable);
    path.unwrap_or_else(|| panic!("set {variable} to the full path of a built checkout")).into()
}

/// A unit test runs from `deps`, one folder below the program that serves as the worker.
pub fn start(build: &Build) -> Remote {
    let program = std::env::current_exe().unwrap().with_file_name("../dune-verify");
    Remote::launch(build, Launch { program, ..Launch::default() })
}

pub fn build() -> Build {
    Build::prepare(&checkout("OPENDUNE_DIR")).unwrap()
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
    check_independence(&build());
}

#[test]
#[ignore = "needs Dune Dynasty"]
fn an_outcome_of_dune_dynasty_does_not_depend_on_the_cases_before_it() {
    check_independence(&Build::prepare(&checkout("DYNASTY_DIR")).unwrap());
}

fn check_independence(build: &Build) {
    let family = build.identity().family;
    let batch = |&rule| Batch { family, ..Batch::new(rule, Source::Seed(3), 100) };
    let batches = Vec::from_iter(RULES.iter().map(batch));
    let cases = (0..100).flat_map(|index| batches.iter().map(move |it| it.case(index)));
    let mut game = start(build);
    let is_answered = |case: &Case| {
        !Engine::refuses(case)
            && (family.is_followed()
                || game.ask::<Vec<Digest>>(&Request::Digest(vec![case.clone()])).is_ok())
    };
    let mut cases = Vec::from_iter(cases.filter(is_answered));
    assert!(cases.len() > 95 * RULES.len(), "{}", cases.len());
    let run = |cases: &[Case]| {
        start(build).demand::<Vec<Digest>>(&Request::Digest(cases.to_vec())).unwrap()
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
    check_warnings("opendune", &checkout("OPENDUNE_DIR"));
}

#[test]
#[ignore = "needs Dune Dynasty"]
fn the_adapter_compiles_without_a_warning_for_dune_dynasty() {
    check_warnings("dynasty", &checkout("DYNASTY_DIR"));
}

fn check_warnings(family: &str, checkout: &Path) {
    let adapter = Path::new(env!("CARGO_MANIFEST_DIR")).join("../opendune-ffi/adapter");
    let folders = [adapter.join(family), adapter, checkout.join("src"), checkout.join("include")];
    let mut compile = Command::new("cc");
    compile.args(["-std=gnu11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"]);
    compile.args(["-DUNIX", "-DSWITCHES="]);
    folders.iter().for_each(|folder| _ = compile.arg("-iquote").arg(folder));
    let files = folders[..2].iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let files = files.map(|file| file.unwrap().path());
    compile.args(files.filter(|file| file.extension().is_some_and(|ending| ending == "c")));
    assert!(compile.status().unwrap().success());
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
