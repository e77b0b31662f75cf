//! Compares the engine with a recording.

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use dune_engine::{Action, Setup};
use rayon::prelude::*;

use super::Recording;
use super::recording::{ChunkDigest, REMEDY, chunks};
use crate::campaign::{Failure, RuleResult};
use crate::cases::{Case, Difference, Digest, Outcome, Step};
use crate::rules::{Batch, KindsSeen, Rule, Shipped, Source};
use crate::sides::{
    Answer, EachMoment, Engine, Moment, NoAnswer, Pair, Side, Summing, Verdict, compare_with_saved,
    digest_each,
};
use crate::support::json::to_json;

/// A case that differs, and how.
type Found = (Case, Difference);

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
        self.next += 1;
        let cut_short = || anyhow!("a recorded outcome is cut short. {REMEDY}.");
        self.outcome
            .steps
            .get(self.next - 1)
            .cloned()
            .ok_or_else(|| NoAnswer::Unusable(cut_short()))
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
            if recorded.outcome_of(&regression.file.case()).is_none() {
                failures.extend(replay_unrecorded(regression, &mut report)?);
            }
        }
        report.seconds = started.elapsed().as_secs_f64();
        // Digests can only say that something differs, which is known already.
        if failures.is_empty() {
            failures.extend(replay_digests(&recorded.digests, &mut report)?);
        }
        let count = report.tally.diverged + report.fixed.diverged;
        let smallest = failures.into_iter().min_by_key(|(case, _)| to_json(case).len());
        Ok((report, smallest.map(|(case, difference)| Failure::new(rule, case, difference, count))))
    }
}

/// A regression added since the last `record` is checked by the digest that was saved with it.
fn replay_unrecorded(regression: &Shipped, report: &mut RuleResult) -> Result<Option<Found>> {
    let (name, case) = (&regression.name, regression.file.case());
    let Some(saved) = regression.file.opendune_answer else {
        // A case that crashed OpenDUNE has no answer, and is mended by being refused.
        ensure!(
            Engine::refuses(&case),
            "the regression {name} has no answer from OpenDUNE yet. Run `record` with a built OpenDUNE."
        );
        return Ok(None);
    };
    let difference = compare_with_saved(&case, saved);
    report.fixed.cases += 1;
    report.fixed.diverged += u64::from(difference.is_some());
    Ok(difference.map(|difference| (case, difference)))
}

fn replay_digests(digests: &[ChunkDigest], report: &mut RuleResult) -> Result<Option<Found>> {
    let (name, chunks) = (report.rule.name, chunks(report.rule));
    let stale = format!(
        "the recording of `{name}` is of other cases than its generator or sweeps now make. The orders of `mission` follow the engine, so a live `verify` should come first. {REMEDY}."
    );
    ensure!(chunks.len() == digests.len(), "{stale}");
    let replay = |(chunk, expected): (&Batch, &ChunkDigest)| {
        let started = Instant::now();
        ensure!(chunk.case(chunk.first).digest() == expected.first_case, "{stale}");
        // If the engine panics, no outcomes at all differ from the recorded ones too.
        let mut own = digest_each(&mut Engine::default(), chunk).unwrap_or_default();
        own.tally.diverged = u64::from(Digest::of_all(own.outcomes) != expected.outcomes);
        Ok((own.tally, started.elapsed()))
    };
    let results: Vec<_> = chunks.par_iter().zip(digests).map(replay).collect::<Result<_>>()?;
    let mut results = chunks.iter().zip(&results);
    results.clone().for_each(|(chunk, (tally, time))| report.add(chunk.source, tally, *time));
    let differing = results.find(|(_, (tally, _))| tally.diverged > 0);
    Ok(differing.map(|(chunk, _)| (chunk.case(chunk.first), digest_difference(chunk))))
}

fn digest_difference(chunk: &Batch) -> Difference {
    let of = match chunk.source {
        Source::Sweep(n) => chunk.rule.sweeps[n].name,
        Source::Boundaries => "the boundaries",
        _ => "the sample",
    };
    let cases = format!("differs on one of the {} cases from this one, in {of}", chunk.count());
    Difference::whole("digest", [cases, "a live run finds which".to_owned()])
}
