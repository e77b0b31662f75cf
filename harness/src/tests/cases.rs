use std::path::Path;
use std::time::Duration;

use dune_core::campaign::shrink;
use dune_core::cases::{Case, CaseFile, Step, field};
use dune_core::rules::{RULES, Rule};
use dune_core::sides::{Engine, NoAnswer, outcome};
use dune_engine::{Action, Refusal, UnitKind};

use crate::input::case_file::read_case;
use crate::input::shipped;
use crate::input::typed::TypedFile;

pub(super) fn parse(text: &str) -> anyhow::Result<CaseFile> {
    read_case(&TypedFile::new(Path::new("case.toml"), text.into())?, None)
}

#[test]
fn every_generated_case_survives_being_saved() {
    for case in RULES.iter().flat_map(|rule| (0..20).map(|index| rule.case(1, index))) {
        let text = CaseFile::new(None, &case).to_toml();
        assert_eq!(parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}")).case(), case);
    }
}

#[test]
fn a_bad_case_is_blamed_on_its_line() {
    const ACT: &str = "actions = [{ do = \"draw-byte\" }]";
    let world = |line: &str| format!("format = 1\n{ACT}\n{line}");
    let action = |lines: &str| format!("format = 1\n[[actions]]\n{lines}");
    let bad = [
        (ACT.to_owned(), ":1: the file must start with its version"),
        ("format = 3\nlater = true".to_owned(), ":1: this release reads `format = 2`"),
        (world("world.mision = 2"), ":3: unknown field `mision`. Did you mean `mission`?"),
        (world("world.mission = 10"), ":3: 10 is not a mission"),
        (world("world.player = \"Ordos\""), ":3: unknown name `Ordos`. Did you mean `ordos`?"),
        (world("world.allowance = 70000"), "a whole number from 0 to 65535"),
        (world("rule = \"refining\""), ":3: unknown rule `refining`. Did you mean `refine`?"),
        (world("world.tiles = [{ at = [64, 0], ground = \"sand\" }]"), ":3: [64, 0] is not a tile"),
        (
            world(
                "world.units = [\n{ kind = \"tank\", at = [5, 5] },\n{ kind = \"quad\", at = [5, 5] }]",
            ),
            ":5: [5, 5] is occupied",
        ),
        (
            world("[[world.structures]]\nkind = \"wall\"\nat = [5, 5]"),
            ":4: list a wall under `tiles`",
        ),
        (
            action("do = \"explode\"\nat = [1, 1]\ndamge = 5"),
            ":5: unknown field `damge`. Did you mean `damage`?",
        ),
        (action("do = \"explode\"\nat = [1, 1]\ndamage = 70000"), ":5: invalid value"),
        (
            world("world.units = [{ kind = \"tank\", at = [5, 5], target = { structure = 0 } }]"),
            ":3: it names nothing that is listed",
        ),
        (action("do = \"die\"\nunit = 0"), ":2: there is no unit 0"),
        (action("do = \"advance\"\nticks = 4000000000"), ":4: a case runs at most"),
        (
            world("world.scripts.units = '''\non tank:\n  fier()\n'''"),
            ":5: line 2 of the program: units have no native `fier`",
        ),
        (
            world("world.scripts.teams = [\n'on normal:',\n'goto nowhere']"),
            ":5: line 2 of the program: there is no label `nowhere`",
        ),
        (action("do = 'call'\nteam = 0\nnative = 'fire'"), ":5: teams have no native `fire`"),
        (action("do = 'call'\nteam = 0\nnative = 'gather'"), ":2: `gather` takes 1 in `with`"),
        (world("world.mode = \"\\u001b[2J\""), "`\\u{1b}[2J`"),
    ];
    for (text, expected) in bad {
        let error = parse(&text).unwrap_err().to_string();
        assert!(
            error.starts_with("case.toml:") && error.contains(expected),
            "{expected} is not in: {error}"
        );
    }
}

#[test]
fn a_file_from_notepad_reads_like_a_clean_one() {
    for example in shipped::examples().unwrap() {
        let saved = format!("\u{feff}{}", example.text.replace('\n', "\r\n"));
        assert_eq!(parse(&saved).unwrap().case(), example.file.case());
    }
}

#[test]
fn every_rule_has_an_example_and_every_refusal_one_that_meets_it() {
    let examples = shipped::examples().unwrap();
    for rule in RULES {
        assert!(
            examples.iter().any(|example| example.name == rule.name && example.belongs_to(rule)),
            "{}",
            rule.name
        );
    }
    let named = Refusal::ALL.iter().map(|&refusal| (refusal, refusal.name()));
    let others = [
        (Refusal::EndlessSearch, "endless-search-team"),
        (Refusal::ReferencePastPool, "reference-past-pool-missile"),
    ];
    for (refusal, name) in named.chain(others) {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("examples/refused/{name}.toml"));
        let answer = outcome(
            &mut Engine::default(),
            &read_case(&TypedFile::read(&path).unwrap(), None).unwrap().case(),
        );
        assert!(matches!(answer, Err(NoAnswer::Refused(found)) if found == refusal), "{refusal}");
    }
}

#[test]
fn a_long_sequence_shrinks_to_the_action_and_the_unit_that_matter() {
    let loads = |case: &Case| {
        let outcome = outcome(&mut Engine::default(), case).unwrap_or_default();
        let gathers = |(action, step): (&Action, &Step)| {
            matches!(action, Action::Harvest { .. }) && step.alters(field!(Unit, load))
        };
        case.actions.iter().zip(outcome.steps.iter().skip(1)).any(gathers)
    };
    let mut cases = (0..).map(|index| Rule::named("sequence").unwrap().case(1, index));
    let long = cases.find(|case| case.actions.len() > 20 && loads(case)).unwrap();
    let small = shrink(Duration::MAX, long, |case| Ok(loads(case))).unwrap();
    assert!(
        loads(&small) && small.actions.len() <= 2 && small.world.structures.is_empty(),
        "{small:?}"
    );
    assert!(small.world.units.iter().all(|unit| unit.kind == UnitKind::Harvester), "{small:?}");
    assert_eq!(shrink(Duration::MAX, small.clone(), |_| Ok(false)).unwrap(), small);
}

#[test]
fn the_pin_is_the_same_everywhere() {
    let recorded = shipped::recording().unwrap().opendune;
    assert_eq!(recorded.commit.as_deref(), Some(opendune_ffi::PIN));
    let pin =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../vendor/pin.toml"))
            .unwrap();
    assert!(pin.contains(opendune_ffi::PIN));
}
