use anyhow::Result;
use dune_core::campaign::Failure;
use dune_core::cases::Digest;
use dune_core::recorded::recording::{MANIFEST, RuleRecording};
use dune_core::recorded::{Files, MissionTrace, Recording};
use dune_core::rules::{Player, RULES, Rule, Shipped};
use dune_core::sides::{Engine, compare_with_saved, outcome};
use dune_engine::internal::Verb;
use rayon::prelude::*;
use strum::VariantNames;

use crate::input::shipped;
use crate::report::snapshot_of;

fn files() -> Files {
    shipped::recording().unwrap().into_files().unwrap()
}

#[test]
fn the_engine_tells_each_example_as_opendune_did() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../../fixtures/recorded");
    settings.set_prepend_module_to_snapshot(false);
    for example in shipped::examples().unwrap() {
        let case = example.file.case();
        let told = snapshot_of(&case, &outcome(&mut Engine::default(), &case).unwrap());
        settings.bind(|| insta::assert_snapshot!(example.name, told));
    }
}

#[test]
fn an_accepted_snapshot_or_any_other_edit_is_damage() {
    for name in ["flight.snap", "refine.json.gz", MANIFEST] {
        let (mut edited, mut missing) = (files(), files());
        edited.get_mut(name).unwrap().to_mut().push(b'!');
        missing.remove(name);
        for files in [edited, missing] {
            let error = Recording::open(files).err().unwrap().to_string();
            assert!(
                error.contains("damaged") && error.contains(name) && error.contains("`record`"),
                "{error}"
            );
        }
    }
}

fn replay_edited(edit: impl FnOnce(&mut RuleRecording)) -> Result<Option<Failure>> {
    let (mut recording, rule) = (shipped::recording()?, Rule::named("tables")?);
    let mut recorded = recording.of_rule(rule)?;
    edit(&mut recorded);
    recording.write("tables", &recorded)?;
    let (report, failure) = recording.replay(rule, &[])?;
    assert_eq!(report.has_failed(), failure.is_some());
    Ok(failure)
}

#[test]
fn a_recorded_field_that_the_engine_does_not_match_is_named() {
    let failure = replay_edited(|recorded| recorded.corpus[0].1.steps[1].changes[0].value += 1)
        .unwrap()
        .unwrap();
    let [difference] = &failure.difference.values[..] else { panic!("one field was edited") };
    assert_eq!(
        (&*difference.field, &*difference.left, &*difference.right),
        ("structure-table.slab.cost", "5", "6")
    );
}

#[test]
fn a_changed_answer_is_a_difference_and_a_changed_generator_an_error() {
    let failure = replay_edited(|recorded| recorded.digests[1].outcomes.0 ^= 1).unwrap().unwrap();
    assert_eq!(failure.difference.field, "digest");
    let error = replay_edited(|recorded| recorded.digests[1].first_case.0 ^= 1).err().unwrap();
    assert!(error.to_string().contains("other cases"), "{error}");
}

/// The judge of `cargo xtask mutants`.
#[test]
fn the_engine_matches_every_recording() {
    let (recording, regressions) =
        (shipped::recording().unwrap(), shipped::regressions(RULES).unwrap());
    let differing = RULES.par_iter().find_any(|rule| {
        let (report, failure) = recording.replay(rule, &regressions).unwrap();
        report.tally.cases == 0 || failure.is_some()
    });
    assert_eq!(differing.map(|rule| rule.name), None, "`verify RULE` will say how it differs");
}

/// Users keep such files, so no change to a case's fields or to their numbers may alter the digest.
#[test]
fn a_saved_answer_is_still_the_digest_of_what_opendune_answers() {
    let (recording, mut verbs) = (shipped::recording().unwrap(), std::collections::HashSet::new());
    let regressions = shipped::regressions(RULES).unwrap();
    for rule in RULES {
        let recorded = recording.of_rule(rule).unwrap();
        for regression in regressions.iter().filter(|regression| regression.belongs_to(rule)) {
            let case = regression.file.case();
            let answers = regression.file.opendune_answer.zip(recorded.outcome_of(&case));
            let Some((saved, recorded)) = answers else { continue };
            // A recording's digest of frames is of the newest version only, so the engine stands in.
            assert!(
                outcome(&mut Engine::default(), &case).unwrap() == recorded,
                "{}",
                regression.name
            );
            assert!(compare_with_saved(&case, saved).is_none(), "{}", regression.name);
            verbs.extend(case.actions.iter().map(|action| Verb::from(action) as usize));
        }
    }
    assert_eq!(
        verbs.len(),
        Verb::VARIANTS.len(),
        "every action needs a regression with a saved answer"
    );
}

#[test]
fn a_difference_that_no_byte_shows_is_found_by_a_check() {
    let trace = Vec::from_iter((0..600).map(|n: u64| Digest::of(&n.to_le_bytes()).0));
    let recorded = MissionTrace::new(Digest(0), Player::None, &trace);
    for (from, steps, found) in [(599, 600, 599), (300, 301, 511), (0, 1, 255)] {
        let mut other = trace.clone();
        other[from..].iter_mut().for_each(|digest| *digest ^= 0x100);
        assert_eq!(recorded.first_difference(&trace, steps), None);
        assert_eq!(recorded.first_difference(&other, steps), Some(found));
    }
}

#[test]
fn a_rule_gets_all_of_its_regressions_when_it_is_chosen_alone() {
    let all = shipped::regressions(RULES).unwrap();
    for rule in RULES {
        let count = |list: &[Shipped]| list.iter().filter(|it| it.belongs_to(rule)).count();
        assert_eq!(count(&shipped::regressions(&[rule]).unwrap()), count(&all), "{}", rule.name);
    }
    assert_eq!(all.len(), dune_fixtures::files("regressions").count() - ["README.md"].len());
}
