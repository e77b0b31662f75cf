//! Compares the engine with a recording.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::{ChunkDigest, REMEDY, Recording, RuleRecording, chunks, digest_of};
use crate::campaign::{Batch, Source, Survey};
use crate::case::{Case, Shipped};
use crate::compare::Difference;
use crate::outcome::Outcome;
use crate::report::{Finding, RuleReport};
use crate::rules::Rule;
use crate::side::{Answer, Engine};

impl Recording {
    /// A rule's report, and its smallest failing case if there is one.
    pub fn replay(
        &self,
        rule: &'static Rule,
        regressions: &[Shipped],
    ) -> Result<(RuleReport, Option<Finding>)> {
        let started = Instant::now();
        let recorded = self.of_rule(rule)?;
        let mut report = RuleReport::new(rule);
        let mut failures = Vec::new();
        for (case, expected) in &recorded.corpus {
            match Engine::answer(case) {
                Answer::Outcome(outcome) if outcome == *expected => {
                    report.tally.count_same(rule, case, expected)
                }
                answer => {
                    report.tally.count_diverged(1);
                    failures.push(up_to_difference(case, &answer, expected));
                }
            }
        }
        for regression in regressions.iter().filter(|regression| regression.belongs_to(rule)) {
            replay_unrecorded(regression, &recorded, &mut report, &mut failures)?;
        }
        report.seconds = started.elapsed().as_secs_f64();
        // Digests can only say that something differs, which is known already.
        if failures.is_empty() {
            failures.extend(replay_digests(&recorded, &mut report)?);
        }
        let count = report.tally.diverged + report.fixed_diverged;
        let smallest = failures
            .into_iter()
            .min_by_key(|(case, _)| serde_json::to_vec(case).map_or(0, |json| json.len()));
        Ok((report, smallest.map(|(case, difference)| Finding::new(rule, case, difference, count))))
    }
}

/// Drops the actions after the first that differs, which needs no new answer.
fn up_to_difference(case: &Case, answer: &Answer, expected: &Outcome) -> (Case, Difference) {
    let (mut case, mut expected) = (case.clone(), expected.clone());
    if let Some(last) =
        Difference::between(&case, answer, &Answer::Outcome(expected.clone())).action
    {
        case.actions.truncate(last.max(1));
        expected.steps.truncate(case.actions.len() + 1);
    }
    let difference = Difference::between(&case, &Engine::answer(&case), &Answer::Outcome(expected));
    (case, difference)
}

/// A regression added since the last `record` is checked by the digest that was saved with it.
fn replay_unrecorded(
    regression: &Shipped,
    recorded: &RuleRecording,
    report: &mut RuleReport,
    failures: &mut Vec<(Case, Difference)>,
) -> Result<()> {
    let case = regression.file.case();
    if recorded.outcome_of(&case).is_some() {
        return Ok(());
    }
    let answer = Engine::answer(&case);
    let Some(saved) = regression.file.opendune_answer else {
        // A case that crashed OpenDUNE has no answer, and is mended by being refused.
        if let Answer::Refused(_) = answer {
            return Ok(());
        }
        bail!(
            "the regression {} has no answer from OpenDUNE yet. Run `record` with a built OpenDUNE.",
            regression.name
        );
    };
    report.fixed += 1;
    if let Some(difference) = Difference::from_saved(&case, &answer, saved) {
        report.fixed_diverged += 1;
        failures.push((case, difference));
    }
    Ok(())
}

fn replay_digests(
    recorded: &RuleRecording,
    report: &mut RuleReport,
) -> Result<Option<(Case, Difference)>> {
    let (rule, chunks) = (report.rule, chunks(report.rule));
    let stale = || {
        format!(
            "the recording of `{}` is of other cases than its generator or sweeps now make. {REMEDY}.",
            rule.name
        )
    };
    ensure!(chunks.len() == recorded.digests.len(), stale());
    let replay = |(chunk, expected): (&Batch, &ChunkDigest)| {
        let started = Instant::now();
        ensure!(chunk.case(chunk.first).digest() == expected.first_case, stale());
        let Survey(outcomes, tally) = chunk.survey(|case| Engine::answer(case).outcome());
        Ok((digest_of(&outcomes), tally, started.elapsed()))
    };
    let results: Vec<_> =
        chunks.par_iter().zip(&recorded.digests).map(replay).collect::<Result<_>>()?;
    let mut failure = None;
    for ((chunk, expected), (digest, mut tally, time)) in
        chunks.iter().zip(&recorded.digests).zip(results)
    {
        if digest != expected.outcomes {
            tally.diverged = 1;
            failure.get_or_insert_with(|| (chunk.case(chunk.first), digest_difference(chunk)));
        }
        report.add(chunk.source, &tally, time);
    }
    Ok(failure)
}

fn digest_difference(chunk: &Batch) -> Difference {
    let of =
        if let Source::Sweep(n) = chunk.source { chunk.rule.sweeps[n].name } else { "the sample" };
    let cases = format!("differs on one of the {} cases from this one, in {of}", chunk.count());
    Difference::whole("digest", [cases, "a live run finds which".to_owned()])
}
