//! Runs a campaign's batches, shared among its jobs.

mod keep;
mod schedule;

use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use dune_engine::Mode;
use indicatif::ProgressBar;

use super::failure::Failure;
use super::interrupt::interrupted;
use super::plan::Campaign;
use super::rule_result::RuleResult;
use crate::cases::Symptom;
use crate::rules::{Batch, BatchResult, FailingCases, Rule};
use crate::sides::{MissingFunction, Pair};
use crate::support::terminal::progress_bar;

/// Each costs a new worker, so after this many the rest of a batch is left out. A port is an unfinished
/// program, and one case that kills it should not cost others, so it has no such limit.
const MOST_DEATHS_PER_BATCH: u64 = 3;

/// What the jobs share.
#[derive(Default)]
struct Results {
    waiting: Vec<Batch>,
    rules: Vec<RuleResult>,
    failures: Vec<Failure>,
    /// Whether the failures of each mode and function are kept apart.
    is_steered: bool,
    broken: bool,
}

impl Results {
    fn rule(&mut self, rule: &Rule) -> &mut RuleResult {
        self.rules.iter_mut().find(|it| it.rule.name == rule.name).expect("each rule has a result")
    }

    /// Adds cases to the failure that is like them, if there is one.
    fn count_if_known(&mut self, rule: &Rule, symptom: &Symptom, field: &str, count: u64) -> bool {
        let is_alike = |Failure { rule: own, case, difference, .. }: &&mut Failure| {
            let place = (case.world.mode(), &difference.function);
            (own.name, &*difference.field) == (rule.name, field)
                && (!self.is_steered || place == (symptom.mode, &symptom.function))
        };
        self.failures.iter_mut().find(is_alike).map(|known| known.count += count).is_some()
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
        let rules = self.rules().into_iter().map(RuleResult::new).collect();
        let (waiting, is_steered) = (self.batches.clone(), self.steering.is_some());
        let run = Runner {
            campaign: self,
            results: Results { waiting, rules, is_steered, ..Results::default() }.into(),
            started: Instant::now(),
            first_failure: OnceLock::new(),
            progress: self.progress_bar(),
        };
        let done = thread::scope(|scope| {
            let jobs = Vec::from_iter((0..self.jobs).map(|_| scope.spawn(|| run.job())));
            jobs.into_iter().try_for_each(|job| job.join().expect("a job does not panic"))
        });
        run.progress.finish_and_clear();
        let results = run.results.into_inner().expect("a job does not panic");
        done.map(|()| (results.rules, results.failures))
    }

    fn progress_bar(&self) -> ProgressBar {
        let total = self.batches.iter().try_fold(0u64, |sum, batch| sum.checked_add(batch.count()));
        let template = match (total, self.time) {
            (Some(total), None) if total < u64::MAX => {
                "{bar:30} {human_pos} of {human_len} cases, {eta} left  {msg}"
            }
            _ => "{spinner} {elapsed_precise}  {human_pos} cases, {per_sec:0}  {msg}",
        };
        progress_bar(total.unwrap_or(u64::MAX), template)
    }
}

impl Runner<'_> {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().expect("a job does not panic")
    }

    fn job(&self) -> Result<()> {
        let [mut subject, mut oracle] = (self.campaign.sides)();
        let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
        let mut work = || {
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

    fn run_batch(&self, pair: &mut Pair, batch: &Batch) -> Result<()> {
        let started = Instant::now();
        let BatchResult { tally, failing, discoveries, touched } =
            self.compare_batch(pair, batch)?;
        self.results().rule(batch.rule).add(batch.source, &tally, started.elapsed());
        if let Some(mut learning) = self.campaign.learned() {
            learning.absorb(batch, discoveries, &touched);
        }
        self.progress.inc(tally.cases);
        failing.into_iter().try_for_each(|cases| self.triage(pair, batch, cases))
    }

    /// Whether to leave out the rest of a batch. Running out of time is no reason to leave a failure unfound.
    fn has_seen_enough(&self, so_far: &BatchResult, most_deaths: u64) -> bool {
        let deaths = so_far.failing.iter().filter(|it| Symptom::is_death(&it.symptom.fields[0]));
        interrupted()
            || deaths.map(|it| it.count).sum::<u64>() >= most_deaths
            || (so_far.tally.diverged > 0 && (!self.campaign.persistent || self.must_stop()))
    }

    fn compare_batch(&self, pair: &mut Pair, batch: &Batch) -> Result<BatchResult> {
        let enough = |deaths| move |so_far: &BatchResult| self.has_seen_enough(so_far, deaths);
        let is_port = pair.subject.as_follower().is_some();
        let most_deaths = if is_port { u64::MAX } else { MOST_DEATHS_PER_BATCH };
        if let Some(result) = pair.compare_batch(batch, enough(most_deaths))? {
            return Ok(result);
        }
        // This finds the case that a worker died of, or that two workers' digests differ on.
        let mut result = pair.compare_each(batch, enough(MOST_DEATHS_PER_BATCH))?;
        if result.failing.is_empty() {
            // The fault did not come back, or Ctrl-C came first. Neither makes the batch a pass.
            result.tally.diverged = 1;
            let fields = vec!["a batch that failed only once".to_owned()];
            let symptom = Symptom { mode: Mode::Enhanced, fields, function: String::new() };
            result.failing.push(FailingCases { symptom, index: batch.first, count: 1 });
        }
        Ok(result)
    }
}
