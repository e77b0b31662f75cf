//! Makes a recording. Every outcome in it comes from the live oracle.

use std::collections::HashSet;
use std::mem::discriminant;

use anyhow::{Context, Result};
use dune_engine::Event;
use indicatif::ProgressBar;
use opendune_ffi::Build;
use rayon::prelude::*;

use super::recording::{ChunkDigest, RuleRecording, chunks};
use super::{Files, Recording, missions};
use crate::cases::{Case, Digest, Outcome};
use crate::rules::{Batch, BatchDigests, RULES, Rule, Shipped, without_record};
use crate::sides::{Engine, Remote, Request, outcome};
use crate::support::json::to_json;

/// The JSON that a rule's generated corpus may take up, before it is compressed to about a tenth.
const CORPUS_BYTES: usize = 700_000;

/// Records every rule. `describe` words an example's outcome for its snapshot.
pub fn make(
    build: &Build,
    [examples, regressions]: [Vec<Shipped>; 2],
    describe: fn(&Case, &Outcome) -> String,
) -> Result<Recording> {
    let progress = ProgressBar::new(RULES.len() as u64);
    let record_rule = |rule: &'static Rule| {
        let (mut oracle, mut part) = (Remote::opendune(build), Recording::of(build));
        let mut corpus = Vec::new();
        for (n, shipped) in examples.iter().chain(&regressions).enumerate() {
            let (name, case) = (&shipped.name, shipped.file.case());
            if shipped.belongs_to(rule) && !Engine::refuses(&case) {
                let outcome = answer(&mut oracle, &case)?;
                if n < examples.len() {
                    let told = describe(&case, &outcome);
                    let snapshot =
                        format!("---\nsource: harness/examples/{name}.toml\n---\n{told}");
                    part.files.insert(format!("{name}.snap"), snapshot.into_bytes().into());
                }
                corpus.push((case, outcome));
            }
        }
        corpus.extend(novel_samples(rule, &mut oracle)?);
        let digest = |chunk: Batch| {
            let first_case = chunk.case(chunk.first).digest();
            let BatchDigests { outcomes, .. } = oracle.demand(&Request::DigestBatch(chunk))?;
            Ok(ChunkDigest { first_case, outcomes: Digest::of_all(outcomes) })
        };
        let digests = chunks(rule).into_iter().map(digest).collect::<Result<_>>()?;
        part.write(rule.name, &RuleRecording { corpus, digests })?;
        progress.inc(1);
        Ok(part.files)
    };
    let files: Result<Vec<Files>> = RULES.par_iter().copied().map(record_rule).collect();
    progress.finish_and_clear();
    let mut recording = Recording::of(build);
    recording.files.extend(files?.into_iter().flatten());
    recording.write(missions::FILE, &missions::record(build)?).map(|()| recording)
}

fn answer(oracle: &mut Remote, case: &Case) -> Result<Outcome> {
    outcome(oracle, case).context("OpenDUNE gave no answer; `verify` will find the case")
}

/// Goes through samples from the smallest, and keeps each that does something new: a recorded
/// failure can't be shrunk, so it should be small to begin with.
fn novel_samples(rule: &Rule, oracle: &mut Remote) -> Result<Vec<(Case, Outcome)>> {
    let samples = (0..rule.full_run / 8).map(|index| rule.sample(index));
    let mut samples: Vec<_> = samples.filter(|case| !Engine::refuses(case)).collect();
    samples.sort_by_cached_key(|case| to_json(case).len());
    let (mut seen, mut kept, mut bytes) = (HashSet::new(), Vec::new(), 0);
    for case in samples {
        let outcome = answer(oracle, &case)?;
        let before = seen.len();
        for (action, step) in case.actions.iter().zip(&outcome.steps[1..]) {
            let context = (discriminant(action), case.world.mode(), step.reply.map(i32::signum));
            let fields =
                step.changes.iter().map(|it| (without_record(it.field), it.value.signum()));
            let sort = |event: &Event| event.message().map_or(-event.code()[0], |it| it as i32);
            let events = step.events.iter().map(|event| (u32::MAX, sort(event)));
            seen.extend(fields.chain(events).chain([(0, 9)]).map(|feature| (context, feature)));
        }
        if seen.len() > before || kept.len() < 40 {
            bytes += to_json(&outcome).len();
            kept.push((case, outcome));
        }
        if bytes > CORPUS_BYTES {
            break;
        }
    }
    Ok(kept)
}
