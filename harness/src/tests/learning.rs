//! What `fuzz` keeps and varies, with the engine on both sides.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use dune_core::campaign::{Campaign, Learning};
use dune_core::cases::CaseFile;
use dune_core::rules::{Batch, Experience, Rule, Source};
use dune_core::sides::Engine;
use tempfile::TempDir;

use crate::input::case_file::read_case;
use crate::input::corpus;
use crate::input::typed::TypedFile;

/// Returns how many cases were replayed, how many features were seen, and how many cases were added.
fn fuzz(corpus: &Path, cases: u64) -> (u64, u32, usize) {
    let (rule, mut learning) = (Rule::named("capture").unwrap(), Learning::new(true));
    corpus::read(corpus).unwrap().iter().for_each(|file| learning.give(rule, file.case()));
    let batches = vec![learning.replay_of(rule), Batch::new(rule, Source::Seed(1), cases)];
    let mut campaign = Campaign::new(
        super::campaigns::sides(Engine::default, Engine::default),
        batches,
        1,
        corpus,
    );
    campaign.learning = Some(learning.into());
    let (results, _) = campaign.run().unwrap();
    let learned = campaign.learned().unwrap();
    (
        results[0].fixed.compared(),
        learned.reach().features,
        corpus::add(corpus, learned.finds()).unwrap(),
    )
}

#[test]
fn a_corpus_carries_what_one_run_found_to_the_next() {
    let corpus = TempDir::new().unwrap();
    fs::write(corpus.path().join("notes.txt"), "mine").unwrap();
    let (replayed, features, added) = fuzz(corpus.path(), 60);
    assert!(replayed == 0 && features > 100 && added > 10, "{features} {added}");
    assert_eq!(fuzz(corpus.path(), 0), (added as u64, features, 0));
    assert_eq!(fuzz(corpus.path(), 60), (added as u64, features, 0));
    assert_eq!(fs::read_to_string(corpus.path().join("notes.txt")).unwrap(), "mine");

    fs::write(corpus.path().join("broken.toml"), "format = 1\nactions = 3").unwrap();
    let error = corpus::read(corpus.path()).unwrap_err();
    assert!(error.to_string().contains("broken.toml:2"), "{error}");
}

#[test]
fn a_variation_is_a_new_case_that_replays_from_its_file() {
    for name in ["fire", "natives", "whole-format"] {
        let fresh = Batch::new(Rule::named(name).unwrap(), Source::Seed(2), 200);
        let kept = Vec::from_iter((1000..1005).map(|index| fresh.case(index)));
        let mut digests: HashSet<_> = kept.iter().map(|case| case.digest().0).collect();
        let experience = Some(Experience { kept, ..Experience::default() });
        let varied = Batch { experience, ..fresh.clone() };
        for index in fresh.indices().filter(|&index| varied.case(index) != fresh.case(index)) {
            let case = varied.case(index);
            let text = CaseFile::new(Some(name), &case).to_toml();
            let file = TypedFile::new(Path::new("saved.toml"), text.into_bytes()).unwrap();
            assert!(
                read_case(&file, None).unwrap().case() == case && digests.insert(case.digest().0)
            );
        }
        assert!((20..70).contains(&digests.len()), "{name}: {}", digests.len());
    }
}

#[test]
fn a_thinned_sweep_still_varies_its_first_input() {
    let rule = Rule::named("refine").unwrap();
    for (mut batch, sweep) in Batch::sweeps(rule).zip(rule.sweeps) {
        batch.thin_out(200);
        let values = HashSet::<_>::from_iter(batch.indices().map(|index| index % sweep.sizes[0]));
        assert!(batch.count() <= 200, "{}", sweep.name);
        assert_eq!(values.len() as u64, sweep.sizes[0].min(batch.count()), "{}", sweep.name);
    }
}
