//! What a family of games lacks, and the cases that are fitted to it.

use dune_core::cases::{Symptom, lack_in_action, lack_in_world};
use dune_core::rules::{Batch, RULES, Rule, Source};
use dune_core::sides::Scope;
use dune_engine::internal::Verb;
use dune_engine::{Mode, World};
use opendune_ffi::Family;
use strum::VariantNames;

use crate::causes::Expected;
use crate::input::typed::TypedFile;

const DYNASTY: Family = Family::Dynasty;

#[test]
fn a_description_names_only_what_there_is() {
    let lacks = &DYNASTY.lacks;
    assert!(lacks.rules.iter().all(|name| Rule::named(name).is_ok()));
    assert!(lacks.actions.iter().all(|name| Verb::VARIANTS.contains(name)));
    assert!(lacks.modes.iter().all(|name| Mode::NAMES.contains(name)));
    for name in lacks.fields.iter().chain(DYNASTY.unlike_fields) {
        Symptom::check_name(name).unwrap();
    }
    let has_events =
        |is_beside_opendune| Scope::of_family(DYNASTY, is_beside_opendune).has("event");
    assert!(has_events(false) && !has_events(true));
}

#[test]
fn a_fitted_case_needs_nothing_that_is_lacking_and_counts_what_it_lost() {
    let mut all_left_out = 0;
    for &rule in RULES {
        let whole = Batch::new(rule, Source::Seed(1), 3);
        let fitted = Batch { family: DYNASTY, ..whole.clone() };
        for index in whole.indices() {
            let ((case, left_out), actions) =
                (fitted.fitted_case(index), whole.case(index).actions);
            assert_eq!(lack_in_world(DYNASTY, &case.world), None);
            assert!(case.actions.iter().all(|it| lack_in_action(DYNASTY, it).is_none()));
            assert!(World::new(&case.world).is_ok(), "{}", rule.name);
            assert_eq!(case.actions.len(), (actions.len() - left_out as usize).max(1));
            assert_eq!(whole.fitted_case(index).1, 0);
            all_left_out += left_out;
        }
    }
    assert!(all_left_out > 0);
}

#[test]
fn the_catalogue_of_dune_dynasty_names_a_line_for_each_difference() {
    let text = include_str!("../../../vendor/dynasty.expected.toml").to_owned();
    let expected = Expected::parse(&TypedFile { name: "the catalogue".into(), text }).unwrap();
    assert!(expected.entries.len() > 50);
    for entry in &expected.entries {
        assert!(entry.reason.contains(".c:"), "{}", entry.reason);
    }
}
