use std::path::Path;

use dune_core::campaign::{Failure, Steering};
use dune_core::cases::{Difference, SEVERAL_LOOPS, Symptom};
use dune_core::rules::Rule;
use dune_engine::Mode;

use super::cause::group;
use super::{Cause, Expected};
use crate::input::typed::TypedFile;

fn rule(name: &str) -> &'static Rule {
    Rule::named(name).unwrap()
}

pub fn expected(entries: &str) -> anyhow::Result<Expected> {
    Expected::parse(&TypedFile::new(
        Path::new("e.toml"),
        format!("format = 1\nexpected = [{entries}]").into(),
    )?)
}

#[test]
fn an_expected_difference_hides_no_other_field_rule_or_mode() {
    let expected = expected("{ rule = 'refine', mode = 'enhanced', field = 'house.*', reason = 'more pay' }, { field = 'unit.load', reason = 'idle' }").unwrap();
    let classify = |name, mode, fields: &[&str]| {
        expected.classify(
            rule(name),
            &Symptom {
                mode,
                fields: fields.iter().map(|&it| it.to_owned()).collect(),
                function: String::new(),
            },
            1,
        )
    };
    assert_eq!(classify("refine", Mode::Enhanced, &["house.credits"]), None);
    assert_eq!(classify("refine", Mode::Enhanced, &["house.credits", "event"]).unwrap(), "event");
    assert!(
        classify("refine", Mode::Original, &["house.credits"])
            .and(classify("decay", Mode::Enhanced, &["house.credits"]))
            .is_some()
    );
    assert_eq!(Vec::from_iter(expected.unmatched().map(ToString::to_string)), ["unit.load"]);
}

#[test]
fn a_slip_among_the_expected_differences_is_named() {
    for (entry, said) in [
        ("{ field = 'house.credit', reason = 'x' }", "`house.credits`"),
        ("{ rule = 'refin', field = 'event', reason = 'x' }", "`refine`"),
        ("{ field = 'event', reason = ' ' }", "say why"),
        ("{ reason = 'x' }", "one of"),
        ("{ refusal = 'zero-figur', reason = 'x' }", "`zero-figure`"),
        ("{ field = 'event', reason = 'x', cases = 1 }", "cases"),
    ] {
        let error = expected(entry).err().unwrap().to_string();
        assert!(error.starts_with("e.toml:2") && error.contains(said), "{error}");
    }
}

fn failure(edits: &[usize], fields: &[&str]) -> Cause {
    let difference = Difference::whole(fields[0], ["1", "2"].map(str::to_owned));
    Cause::new(
        Failure::new(rule("rng"), rule("rng").case(1, 1), difference, 1),
        edits.iter().copied().collect(),
        fields.iter().map(|&it| it.to_owned()).collect(),
    )
}

#[test]
fn there_are_no_more_causes_than_places_that_changed() {
    let count = |hunks: &[usize], failures| group(failures, hunks).len();
    let three_fields = || {
        vec![
            failure(&[0], &["a", "b"]),
            failure(&[0], &["b"]),
            failure(&[0], &["c"]),
            failure(&[0], &["d"]),
        ]
    };
    assert_eq!(
        [count(&[1], three_fields()), count(&[2], three_fields()), count(&[9], three_fields())],
        [1, 2, 3]
    );
    // An edit that runs only after another still shows, and running both is no third cause.
    assert_eq!(count(&[1, 1], vec![failure(&[0], &["a"]), failure(&[0, 1], &["a"])]), 2);
    assert_eq!(
        count(
            &[1, 1],
            vec![failure(&[0], &["a"]), failure(&[1], &["a"]), failure(&[0, 1], &["z"])]
        ),
        2
    );
}

#[test]
fn without_edits_a_cause_is_a_function_and_its_fields() {
    let count = |failures: &[(&str, &[&str])]| {
        let in_function = |&(function, fields): &(&str, &[&str])| {
            let mut cause = failure(&[], fields);
            cause.failure.difference.function = function.to_owned();
            cause
        };
        group(failures.iter().map(in_function).collect(), &[]).len()
    };
    let hurt = ("Unit_Damage", &["unit.hitpoints"][..]);
    assert_eq!(count(&[hurt, ("Unit_Damage", &["reply", "unit.hitpoints"])]), 1);
    assert_eq!(count(&[hurt, ("Unit_Damage", &["unit.smoking"])]), 2);
    assert_eq!(count(&[hurt, ("Map_MakeExplosion", &["unit.hitpoints"])]), 2);
    // A frame may call anything, but nearly any fault upsets the random numbers.
    assert_eq!(count(&[hurt, (SEVERAL_LOOPS, &["unit.x", "unit.hitpoints"])]), 1);
    assert_eq!(count(&[("Unit_Damage", &["random.bytes"]), (SEVERAL_LOOPS, &["random.bytes"])]), 2);
}

#[test]
fn what_is_no_field_is_not_written_as_expected() {
    let nothing = Expected::default();
    for field in [Symptom::SHARED_CRASH, "unstable", "event"] {
        let fields = vec![field.to_owned()];
        let symptom = Symptom { mode: Mode::Enhanced, fields, function: String::new() };
        nothing.classify(rule("rng"), &symptom, 1);
    }
    let file = TypedFile { name: String::new(), text: nothing.additions(&[], true, 1) };
    assert_eq!(Expected::parse(&file).unwrap().entries.len(), 1);
}
