//! Compares the engine with a recording.

use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};
use dune_engine::{Action, Setup};
use rayon::prelude::*;

use super::Recording;
use super::recording::{ChunkDigest, REMEDY, RuleRecording, chunks};
use crate::campaign::{Failure, RuleResult};
use crate::cases::{Case, Difference, Digest, Outcome, Step};
use crate::rules::{Batch, BatchDigests, KindsSeen, Rule, Shipped, Source};
use crate::sides::{
    Answer, EachMoment, Engine, Moment, NoAnswer, Pair, Side, Summing, Verdict, compare_with_saved,
    digest_each,
};
use crate::support::json::to_json;

/// A side that gives one recorded outcome, whatever it is asked.
pub struct RecordedSide<'a> {
    outcome: &'a Outcome,
    next: usize,
}

impl<'a> RecordedSide<'a> {
    pub fn new(outcome: &'a Outcome) -> Self {
        Self { outcome, next: 0 }
    }

    fn next_step(&mut self) -> Answer<Step> {
        let step = self.outcome.steps.get(self.next).cloned();
        self.next += 1;
        step.ok_or_else(|| {
            NoAnswer::Unusable(anyhow!("a recorded outcome is cut short. {REMEDY}."))
        })
    }
}

impl Side for RecordedSide<'_> {
    fn set_up(&mut self, _: &Setup) -> Answer<Step> {
        self.next = 0;
        self.next_step()
    }

    fn act(&mut self, _: &Action) -> Answer<Step> {
        self.next_step()
    }

    fn as_summing(&mut self) -> Option<&mut dyn Summing> {
        Some(self)
    }
}

impl Summing for RecordedSide<'_> {
    fn act_whole(&mut self, _: &Action) -> Answer<Step> {
        self.next_step()
    }

    fn has_frames(&self) -> bool {
        false
    }
}

impl Recording {
    /// A rule's report, and its smallest failing case if there is one.
    pub fn replay(
        &self,
        rule: &'static Rule,
        regressions: &[Shipped],
    ) -> Result<(RuleResult, Option<Failure>)> {
        let started = Instant::now();
        let recorded = self.of_rule(rule)?;
        let mut report = RuleResult::new(rule);
        let mut failures = Vec::new();
        for (case, expected) in &recorded.corpus {
            let (mut engine, mut oracle) = (Engine::default(), RecordedSide::new(expected));
            let mut pair = Pair { subject: &mut engine, oracle: &mut oracle };
            let mut seen = KindsSeen::default();
            let mut kinds = EachMoment(|it: &Moment| seen.note(rule, it.action, it.step));
            let difference = match pair.compare_observed(case, &mut kinds)? {
                Verdict::Same => {
                    report.tally.count_same(rule, case, seen);
                    continue;
                }
                Verdict::Undefined => {
                    Difference::whole("answer", ["refused", "answered"].map(str::to_owned))
                }
                Verdict::Different(difference) => difference,
            };
            report.tally.count_diverged(1);
            failures.push(pair.cut_at(case.clone(), difference)?);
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
        let smallest = failures.into_iter().min_by_key(|(case, _)| to_json(case).len());
        Ok((report, smallest.map(|(case, difference)| Failure::new(rule, case, difference, count))))
    }
}

/// A regression added since the last `record` is checked by the digest that was saved with it.
fn replay_unrecorded(
    regression: &Shipped,
    recorded: &RuleRecording,
    report: &mut RuleResult,
    failures: &mut Vec<(Case, Difference)>,
) -> Result<()> {
    let case = regression.file.case();
    if recorded.outcome_of(&case).is_some() {
        return Ok(());
    }
    let Some(saved) = regression.file.opendune_answer else {
        // A case that crashed OpenDUNE has no answer, and is mended by being refused.
        if Engine::refuses(&case) {
            return Ok(());
        }
        bail!(
            "the regression {} has no answer from OpenDUNE yet. Run `record` with a built OpenDUNE.",
            regression.name
        );
    };
    report.fixed += 1;
    if let Some(difference) = compare_with_saved(&case, saved) {
        report.fixed_diverged += 1;
        failures.push((case, difference));
    }
    Ok(())
}

fn replay_digests(
    recorded: &RuleRecording,
    report: &mut RuleResult,
) -> Result<Option<(Case, Difference)>> {
    let (rule, chunks) = (report.rule, chunks(report.rule));
    let stale = || {
        format!(
            "the recording of `{}` is of other cases than its generator or sweeps now make. The orders of `mission` follow the engine, so a live `verify` should come first. {REMEDY}.",
            rule.name
        )
    };
    ensure!(chunks.len() == recorded.digests.len(), stale());
    let replay = |(chunk, expected): (&Batch, &ChunkDigest)| {
        let started = Instant::now();
        ensure!(chunk.case(chunk.first).digest() == expected.first_case, stale());
        // If the engine panics, no outcomes at all differ from the recorded ones too.
        let BatchDigests { outcomes, tally } =
            digest_each(&mut Engine::default(), chunk).unwrap_or_default();
        Ok((Digest::of_all(outcomes), tally, started.elapsed()))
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
