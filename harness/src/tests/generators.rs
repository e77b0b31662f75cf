use std::collections::HashSet;

use dune_core::rules::{Batch, RULES, Rule, Source};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

#[test]
fn every_generator_makes_consistent_worlds() {
    for rule in RULES {
        let config = Config {
            cases: 300,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let result = TestRunner::new(config).run(&crate::cases(rule.name), |case| {
            prop_assert_eq!(case.check(), Ok(()));
            Ok(())
        });
        assert!(result.is_ok(), "{}: {result:?}", rule.name);
    }
}

#[test]
fn a_seed_fixes_the_cases_and_another_changes_them() {
    let rule = Rule::named("explosion").unwrap();
    assert_eq!(rule.case(7, 3), rule.case(7, 3));
    let all: HashSet<_> = (0..40)
        .flat_map(|seed| (0..40).map(move |index| rule.case(seed, index).digest()))
        .collect();
    assert_eq!(all.len(), 40 * 40);
}

#[test]
fn shards_cut_into_batches_cover_each_case_once() {
    let whole = Batch::new(RULES[0], Source::Seed(1), 1000);
    let mut indices = Vec::new();
    for first in 0..3 {
        let mut shard = Batch { first, stride: 3, ..whole.clone() };
        while let Some(batch) = shard.take(7) {
            assert_eq!(batch.count(), batch.indices().count() as u64);
            indices.extend(batch.indices());
        }
    }
    indices.sort_unstable();
    assert!(indices.into_iter().eq(0..1000));
}

fn keys_in(value: &Value, found: &mut HashSet<String>) {
    match value {
        Value::Object(fields) => {
            found.extend(fields.iter().filter(|(_, it)| !it.is_null()).map(|(key, _)| key.clone()));
            fields.values().for_each(|field| keys_in(field, found));
        }
        Value::Array(items) => items.iter().for_each(|item| keys_in(item, found)),
        _ => {}
    }
}

fn properties_in(schema: &Value) -> Vec<&String> {
    let own = schema["properties"].as_object().into_iter().flat_map(|it| it.keys());
    let fields = schema.as_object().into_iter().flat_map(|it| it.values());
    own.chain(fields.chain(schema.as_array().into_iter().flatten()).flat_map(properties_in))
        .collect()
}

#[test]
fn the_whole_format_generator_uses_every_key_of_the_format() {
    let (rule, mut used) = (Rule::named("whole-format").unwrap(), HashSet::new());
    (0..3000).for_each(|index| keys_in(&json!(rule.case(1, index)), &mut used));
    let schema = crate::report::vectors::schema();
    let mut keys = properties_in(&schema["$defs"]);
    assert!(keys.len() > 100);
    // `data` names a user's own files, which no generator has.
    keys.retain(|key| !used.contains(*key) && *key != "data");
    assert!(keys.is_empty(), "{keys:?}");
}

#[test]
fn no_generator_has_changed_since_its_boundaries_were_found() {
    let stale =
        Vec::from_iter(RULES.iter().filter(|it| it.has_stale_boundaries()).map(|it| it.name));
    assert!(stale.is_empty(), "run `cargo xtask boundaries`, for {stale:?}");
}
