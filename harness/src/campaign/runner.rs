//! Shares the batches among the jobs, and keeps what differs.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use opendune_ffi::Build;

use super::failure::Failure;
use super::interrupt::interrupted;
use super::rule_result::RuleResult;
use super::shrink::shrink;
use crate::model::{Case, Difference};
use crate::rules::{Batch, BatchResult, FailingCases, Rule, Shipped, Source};
use crate::sides::{Comparison, Engine, Pair, Remote, Side};
use crate::support::files::remark;

/// One fault often shows in many fields. After this long, a rule's other failures are saved as they are.
const SHRINKING_PER_RULE: Duration = Duration::from_secs(4);

/// Makes the two sides, as each job needs its own.
pub struct Sides {
    pub subject: Box<dyn Fn() -> Box<dyn Side> + Sync>,
    pub oracle: Box<dyn Fn() -> Box<dyn Side> + Sync>,
}

impl Sides {
    pub fn new<Subject: Side + 'static, Oracle: Side + 'static>(
        subject: impl Fn() -> Subject + Sync + 'static,
        oracle: impl Fn() -> Oracle + Sync + 'static,
    ) -> Self {
        Self {
            subject: Box::new(move || Box::new(subject())),
            oracle: Box::new(move || Box::new(oracle())),
        }
    }

    pub fn engine_against(build: Build) -> Self {
        Self::new(Engine::default, move || Remote::opendune(&build))
    }
}

pub struct Campaign {
    pub sides: Sides,
    pub batches: Vec<Batch>,
    /// Cases to run besides the batches.
    pub shipped: Vec<Shipped>,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub out: PathBuf,
    /// Whether a rule goes on after a difference, and each is announced when it is found.
    pub persistent: bool,
}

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
    progress: ProgressBar,
}

impl Campaign {
    /// One that runs its batches to their end, or to a rule's first difference.
    pub fn new(sides: Sides, batches: Vec<Batch>, jobs: usize, out: &Path) -> Self {
        let (shipped, out) = (Vec::new(), out.to_owned());
        Self { sides, batches, shipped, jobs, time: None, out, persistent: false }
    }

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
        let Sides { subject, oracle } = &self.campaign.sides;
        let (mut subject, mut oracle) = (subject(), oracle());
        let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
        let mut work = || {
            if number == 0 {
                self.run_shipped(&mut pair)?;
            }
            while let Some(batch) = self.next_batch() {
                self.run_batch(&mut pair, &batch)?;
            }
            Ok(())
        };
        work().inspect_err(|_| self.results().broken = true)
    }

    fn must_stop(&self) -> bool {
        interrupted() || self.campaign.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// The rule that has had the least time goes next.
    fn next_batch(&self) -> Option<Batch> {
        let Results { waiting, rules, broken, .. } = &mut *self.results();
        let report =
            |batch: &Batch| rules.iter().find(|report| report.rule.name == batch.rule.name);
        let seconds = |batch: &Batch| report(batch).map_or(0.0, |report| report.seconds);
        let settled = |batch: &Batch| {
            !self.campaign.persistent && report(batch).is_some_and(RuleResult::has_failed)
        };
        let open = waiting.iter_mut().filter(|batch| batch.count() > 0 && !settled(batch));
        let next = open
            .min_by(|a, b| seconds(a).total_cmp(&seconds(b)))
            .filter(|_| !*broken && !self.must_stop())?;
        let size = match next.source {
            Source::Sweep(_) => next.end.div_ceil(32),
            // Every rule gets a turn, however short the time.
            _ if self.campaign.time.is_some() && seconds(next) == 0.0 => next.rule.full_run / 500,
            _ => next.rule.full_run / 20,
        };
        next.take(size.max(1))
    }

    fn run_shipped(&self, pair: &mut Pair) -> Result<()> {
        let rules: Vec<_> = self.results().rules.iter().map(|report| report.rule).collect();
        for shipped in &self.campaign.shipped {
            let Some(&rule) = rules.iter().find(|rule| shipped.belongs_to(rule)) else { continue };
            let case = shipped.file.case();
            let comparison = pair.compare(&case)?;
            self.results().rule(rule).fixed +=
                u64::from(!matches!(comparison, Comparison::Undefined));
            if let Comparison::Different(difference) = comparison {
                self.results().rule(rule).fixed_diverged += 1;
                self.keep(pair, rule, case, difference, 1)?;
            }
        }
        Ok(())
    }

    fn run_batch(&self, pair: &mut Pair, batch: &Batch) -> Result<()> {
        let started = Instant::now();
        let result = pair.compare_batch(batch)?;
        let BatchResult { tally, failing } =
            result.map_or_else(|| self.one_by_one(pair, batch), Ok)?;
        self.results().rule(batch.rule).add(batch.source, &tally, started.elapsed());
        self.progress.inc(tally.cases);
        for FailingCases { field, index, count } in failing {
            if self.count_if_known(batch.rule, &field, count) {
                continue;
            }
            let case = batch.case(index);
            let difference = match pair.compare(&case)? {
                Comparison::Different(difference) => difference,
                _ => Difference::whole(
                    "unstable",
                    [format!("differed in {field}"), "then agreed".to_owned()],
                ),
            };
            self.keep(pair, batch.rule, case, difference, count)?;
        }
        Ok(())
    }

    /// Finds the case that a worker died of, or that two workers' digests differ on.
    fn one_by_one(&self, pair: &mut Pair, batch: &Batch) -> Result<BatchResult> {
        // Running out of time is no reason to leave the case unfound.
        let enough = |so_far: &BatchResult| {
            interrupted()
                || (so_far.tally.diverged > 0 && (!self.campaign.persistent || self.must_stop()))
        };
        let mut result = pair.compare_each(batch, enough)?;
        if result.failing.is_empty() {
            // The fault did not come back, or Ctrl-C came first. Neither makes the batch a pass.
            result.tally.diverged = 1;
            let field = "a batch that failed only once".to_owned();
            result.failing.push(FailingCases { field, index: batch.first, count: 1 });
        }
        Ok(result)
    }

    fn count_if_known(&self, rule: &Rule, field: &str, count: u64) -> bool {
        self.results()
            .failures
            .iter_mut()
            .find(|known| known.is(rule, field))
            .map(|known| known.count += count)
            .is_some()
    }

    /// Saves a case at once, and again when it has been shrunk.
    fn keep(
        &self,
        pair: &mut Pair,
        rule: &'static Rule,
        case: Case,
        difference: Difference,
        count: u64,
    ) -> Result<()> {
        let (case, difference) = pair.cut_at(case, difference)?;
        let mut failure = Failure::new(rule, case, difference, count);
        let place = {
            let failures = &mut self.results().failures;
            if let Some(known) =
                failures.iter_mut().find(|known| known.is(rule, &failure.difference.field))
            {
                known.count += count;
                return Ok(());
            }
            failure.save(&self.campaign.out);
            failures.push(failure.clone());
            failures.len() - 1
        };
        if self.campaign.persistent {
            self.progress.suspend(|| remark!("{}", failure.announcement()));
            self.progress.set_message(format!("{} found", place + 1));
        }
        if self.campaign.persistent || self.results().rule(rule).shrinking < SHRINKING_PER_RULE {
            let started = Instant::now();
            let field = Some(failure.difference.field.clone());
            let smallest = shrink(failure.case.clone(), |smaller| {
                Ok(!interrupted() && pair.first_differing_field(smaller)? == field)
            })?;
            if let Comparison::Different(difference) = pair.compare(&smallest)? {
                (failure.case, failure.difference) = pair.cut_at(smallest, difference)?;
            }
            failure.save(&self.campaign.out);
            self.results().rule(rule).shrinking += started.elapsed();
            let known = &mut self.results().failures[place];
            failure.count = known.count;
            *known = failure;
        }
        Ok(())
    }
}
