//! Runs a campaign's batches, shared among its jobs.

mod keep;
mod schedule;

use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use dune_engine::Mode;
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Failure;
use super::interrupt::interrupted;
use super::plan::Campaign;
use super::rule_result::RuleResult;
use crate::cases::{Case, Difference, Symptom};
use crate::rules::{Batch, BatchResult, FailingCases, Rule};
use crate::sides::{MissingFunction, Pair, Verdict};

/// Each costs a new worker, so after this many the rest of a batch is left out. A port is an unfinished
/// program, and one case that kills it should not cost others, so it has no such limit.
const MOST_DEATHS_PER_BATCH: u64 = 3;

/// What the jobs share.
struct Results {
    waiting: Vec<Batch>,
    rules: Vec<RuleResult>,
    failures: Vec<Failure>,
    broken: bool,
}

impl Results {
    fn rule(&mut self, rule: &Rule) -> &mut RuleResult {
        self.rules
            .iter_mut()
            .find(|report| report.rule.name == rule.name)
            .expect("each rule has a report")
    }
}

struct Runner<'a> {
    campaign: &'a Campaign,
    results: Mutex<Results>,
    started: Instant,
    first_failure: OnceLock<Instant>,
    progress: ProgressBar,
}

impl Campaign {
    pub fn run(&self) -> Result<(Vec<RuleResult>, Vec<Failure>)> {
        let mut rules: Vec<_> =
            self.batches.iter().map(|batch| RuleResult::new(batch.rule)).collect();
        rules.dedup_by_key(|report| report.rule.name);
        let results =
            Results { waiting: self.batches.clone(), rules, failures: Vec::new(), broken: false };
        let run = Runner {
            campaign: self,
            results: results.into(),
            started: Instant::now(),
            first_failure: OnceLock::new(),
            progress: self.progress_bar()?,
        };
        let done = thread::scope(|scope| {
            let run = &run;
            let jobs: Vec<_> =
                (0..self.jobs).map(|job| scope.spawn(move || run.job(job))).collect();
            jobs.into_iter().try_for_each(|job| job.join().expect("a job does not panic"))
        });
        run.progress.finish_and_clear();
        let Results { rules, failures, .. } =
            run.results.into_inner().expect("a job does not panic");
        done.map(|()| (rules, failures))
    }

    fn progress_bar(&self) -> Result<ProgressBar> {
        let total = self.batches.iter().try_fold(0u64, |sum, batch| sum.checked_add(batch.count()));
        let template = match (total, self.time) {
            (Some(total), None) if total < u64::MAX => {
                "{bar:30} {human_pos} of {human_len} cases, {eta} left  {msg}"
            }
            _ => "{spinner} {elapsed_precise}  {human_pos} cases, {per_sec:0}  {msg}",
        };
        Ok(ProgressBar::new(total.unwrap_or(u64::MAX))
            .with_style(ProgressStyle::with_template(template)?))
    }
}

impl Runner<'_> {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().expect("a job does not panic")
    }

    fn job(&self, number: usize) -> Result<()> {
        let [mut subject, mut oracle] = (self.campaign.sides)();
        let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
        let mut work = || {
            if number == 0 {
                self.run_shipped(&mut pair)?;
            }
            while let Some(batch) = self.next_batch() {
                self.unless_missing(batch.rule, self.run_batch(&mut pair, &batch))?;
            }
            Ok(())
        };
        work().inspect_err(|_| self.results().broken = true)
    }

    /// A function that a build lacks costs only the rule that needs it.
    fn unless_missing(&self, rule: &Rule, done: Result<()>) -> Result<()> {
        let Err(error) = done else { return Ok(()) };
        self.results().rule(rule).missing = Some(error.downcast::<MissingFunction>()?);
        Ok(())
    }

    fn run_shipped(&self, pair: &mut Pair) -> Result<()> {
        let rules: Vec<_> = self.results().rules.iter().map(|report| report.rule).collect();
        for shipped in &self.campaign.shipped {
            let Some(&rule) = rules.iter().find(|rule| shipped.belongs_to(rule)) else { continue };
            self.unless_missing(rule, self.run_one(pair, rule, shipped.file.case()))?;
        }
        Ok(())
    }

    fn run_one(&self, pair: &mut Pair, rule: &'static Rule, case: Case) -> Result<()> {
        let comparison = pair.compare(&case)?;
        self.results().rule(rule).fixed += u64::from(!matches!(comparison, Verdict::Undefined));
        let Verdict::Different(difference) = comparison else { return Ok(()) };
        self.results().rule(rule).fixed_diverged += 1;
        self.keep(pair, rule, case, difference, 1)
    }

    fn run_batch(&self, pair: &mut Pair, batch: &Batch) -> Result<()> {
        let started = Instant::now();
        let most_deaths =
            if pair.subject.as_follower().is_some() { u64::MAX } else { MOST_DEATHS_PER_BATCH };
        let result =
            pair.compare_batch(batch, |so_far| self.has_seen_enough(so_far, most_deaths))?;
        let BatchResult { tally, failing, discoveries } =
            result.map_or_else(|| self.one_by_one(pair, batch), Ok)?;
        self.results().rule(batch.rule).add(batch.source, &tally, started.elapsed());
        if let Some(mut learning) = self.campaign.learned() {
            learning.absorb(batch, discoveries);
        }
        self.progress.inc(tally.cases);
        for FailingCases { symptom, index, count } in failing {
            let steered = self
                .campaign
                .steering
                .as_ref()
                .map(|steering| steering.classify(batch.rule, &symptom, count));
            let Some(field) = steered.unwrap_or_else(|| symptom.fields.first().cloned()) else {
                self.results().rule(batch.rule).expected += count;
                continue;
            };
            if self.count_if_known(&mut self.results(), batch.rule, symptom.mode, &field, count) {
                continue;
            }
            let case = batch.case(index);
            let difference = match pair.compare(&case)? {
                Verdict::Different(difference) if symptom.fields.len() > 1 => {
                    Difference { field, ..difference }
                }
                Verdict::Different(difference) => difference,
                _ => Difference::whole(
                    "unstable",
                    [format!("differed in {field}"), "then agreed".to_owned()],
                ),
            };
            self.keep(pair, batch.rule, case, difference, count)?;
        }
        Ok(())
    }

    /// Whether to leave out the rest of a batch. Running out of time is no reason to leave a failure unfound.
    fn has_seen_enough(&self, so_far: &BatchResult, most_deaths: u64) -> bool {
        let deaths = so_far
            .failing
            .iter()
            .filter(|it| it.symptom.fields[0] == Symptom::NO_ANSWER)
            .map(|it| it.count);
        interrupted()
            || deaths.sum::<u64>() >= most_deaths
            || (so_far.tally.diverged > 0 && (!self.campaign.persistent || self.must_stop()))
    }

    /// Finds the case that a worker died of, or that two workers' digests differ on.
    fn one_by_one(&self, pair: &mut Pair, batch: &Batch) -> Result<BatchResult> {
        let mut result =
            pair.compare_each(batch, |so_far| self.has_seen_enough(so_far, MOST_DEATHS_PER_BATCH))?;
        if result.failing.is_empty() {
            // The fault did not come back, or Ctrl-C came first. Neither makes the batch a pass.
            result.tally.diverged = 1;
            let symptom = Symptom {
                mode: Mode::Enhanced,
                fields: vec!["a batch that failed only once".to_owned()],
            };
            result.failing.push(FailingCases { symptom, index: batch.first, count: 1 });
        }
        Ok(result)
    }
}
