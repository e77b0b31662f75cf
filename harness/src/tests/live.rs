//! Run with `OPENDUNE_DIR=... cargo test --workspace -- --ignored`.

use std::path::{Path, PathBuf};
use std::process::Command;

use dune_engine::observe::{Change, Field, Part};
use dune_engine::{Action, Blast, House, StructureKind, Tile, UnitKind};
use opendune_ffi::Build;

use super::wild;
use crate::campaign::{Batch, Campaign, Contest, Source};
use crate::case::{Case, CaseFile};
use crate::compare::{Difference, Verdict, judge};
use crate::outcome::{Digest, Outcome, State, Step};
use crate::rules::{RULES, Rule};
use crate::side::{Answer, Engine, Remote, Request};

fn checkout() -> PathBuf {
    std::env::var_os("OPENDUNE_DIR")
        .expect("set OPENDUNE_DIR to the full path of a built checkout")
        .into()
}

fn build() -> Build {
    Build::prepare(&checkout()).unwrap()
}

#[test]
#[ignore = "needs OpenDUNE"]
fn every_field_altered_in_the_games_memory_is_reported() {
    let mut case = Case::default();
    case.world.add_structure(StructureKind::Silo, House::Ordos, Tile::new(30, 30));
    case.world.add_unit(UnitKind::Tank, House::Ordos, Tile::new(33, 30));
    let blast = Action::Explode {
        kind: Blast::LargeImpact,
        at: Tile::new(9, 9),
        offset: [0, 0],
        damage: 0,
        by: None,
    };
    case.actions = vec![blast, Action::wait(0)];
    let honest = Engine::outcome(&case).unwrap();
    let state = State::after(&honest.steps);
    let records = [
        (Part::Game, 0),
        (Part::Tile, Tile::new(62, 61).index()),
        (Part::House, 4),
        (Part::Structure, 0),
        (Part::Structure, 70),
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
    ];
    let mut oracle = Remote::new(&build());
    for (part, index) in records {
        for field in (0..part.fields().len()).map(|number| Field::new(part, index, number as u8)) {
            let change = Change { field, value: state.value(field) ^ 1 };
            let step: Step =
                oracle.demand(&Request::Tamper(case.clone().into(), vec![change])).unwrap();
            let tampered = Outcome {
                steps: [&honest.steps[..2], &[Step { reply: Some(0), ..step }]].concat(),
            };
            let difference = Difference::between(
                &case,
                &Answer::Outcome(honest.clone()),
                &Answer::Outcome(tampered),
            );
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
        Remote::new(&build).demand::<Vec<Digest>>(&Request::Digest(cases.to_vec())).unwrap()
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
    let (mut oracle, mut compared) = (Remote::new(&build()), 0);
    for case in wild::cases(2, 2000).filter(|case| case.check().is_ok()) {
        match judge(&case, &mut Engine, &mut oracle).unwrap() {
            Verdict::Same(_) => compared += 1,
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
fn a_seed_gives_the_same_tally_whatever_the_jobs_and_the_other_rules() {
    let out = tempfile::tempdir().unwrap();
    let tally = |jobs, rules: &[&str]| {
        let batches = rules
            .iter()
            .map(|name| Batch::new(Rule::named(name).unwrap(), Source::Seed(5), 6000))
            .collect();
        let campaign = Campaign::new(Contest::of_engine(build()), batches, jobs, out.path());
        let (mut rules, _) = campaign.run().unwrap();
        rules.pop().unwrap().tally.kinds
    };
    assert_eq!(tally(1, &["explosion"]), tally(3, &["rng", "explosion"]));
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
