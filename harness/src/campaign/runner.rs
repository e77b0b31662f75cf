//! Shares the batches among the jobs, and keeps what differs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use dune_engine::Mode;
use indicatif::{ProgressBar, ProgressStyle};
use opendune_ffi::Build;

use super::failure::Failure;
use super::interrupt::interrupted;
use super::learning::Learning;
use super::rule_result::RuleResult;
use super::shrink::shrink;
use super::steering::Steering;
use crate::model::{Case, Difference, Symptom};
use crate::rules::{Batch, BatchResult, FailingCases, Rule, Shipped, Source};
use crate::sides::{Comparison, Engine, MissingFunction, Pair, Remote, Side};
use crate::support::files::remark;

/// One fault often shows in many fields. After this long, a rule's other failures are saved as they are.
const SHRINKING_PER_RULE: Duration = Duration::from_secs(4);

/// Each costs a new worker, so after this many the rest of a batch is left out. A port is an unfinished
/// program, and one case that kills it should not cost others, so it has no such limit.
const MOST_DEATHS_PER_BATCH: u64 = 3;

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
    pub steering: Option<Arc<dyn Steering>>,
    pub learning: Option<Mutex<Learning>>,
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
    first_failure: OnceLock<Instant>,
    progress: ProgressBar,
}

impl Campaign {
    /// One that runs its batches to their end, or to a rule's first difference.
    pub fn new(sides: Sides, batches: Vec<Batch>, jobs: usize, out: &Path) -> Self {
        let (shipped, out) = (Vec::new(), out.to_owned());
        Self {
            sides,
            batches,
            shipped,
            jobs,
            time: None,
            out,
            persistent: false,
            steering: None,
            learning: None,
        }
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

    pub fn learned(&self) -> Option<MutexGuard<'_, Learning>> {
        self.learning.as_ref().map(|it| it.lock().expect("a job does not panic"))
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
                self.unless_missing(batch.rule, self.run_batch(&mut pair, &batch))?;
            }
            Ok(())
        };
        work().inspect_err(|_| self.results().broken = true)
    }

    fn must_stop(&self) -> bool {
        let has_enough = self
            .campaign
            .steering
            .as_ref()
            .zip(self.first_failure.get())
            .is_some_and(|(steering, first)| steering.has_enough(first.elapsed()));
        interrupted()
            || has_enough
            || self.campaign.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// A function that a build lacks costs only the rule that needs it.
    fn unless_missing(&self, rule: &Rule, done: Result<()>) -> Result<()> {
        let Err(error) = done else { return Ok(()) };
        self.results().rule(rule).missing = Some(error.downcast::<MissingFunction>()?);
        Ok(())
    }

    /// The rule that has had the least of its share of the time goes next.
    fn next_batch(&self) -> Option<Batch> {
        let Results { waiting, rules, broken, .. } = &mut *self.results();
        let Campaign { persistent, steering, time, .. } = self.campaign;
        let mut learning = self.campaign.learned();
        let report = |batch: &Batch| {
            rules
                .iter()
                .find(|report| report.rule.name == batch.rule.name)
                .expect("each rule has a report")
        };
        let end = |batch: &Batch| match (steering, batch.source) {
            (Some(steering), Source::Seed(_)) => batch.end.min(steering.most_cases(batch.rule)),
            _ => batch.end,
        };
        let is_open = |batch: &Batch| {
            batch.first < end(batch)
                && report(batch).missing.is_none()
                && (*persistent || !report(batch).has_failed())
        };
        // Among rules that have not run yet, the weight alone decides.
        let share = |batch: &Batch| {
            let steered = steering.as_ref().map(|it| it.weight(batch.rule));
            let learned = learning.as_ref().map(|it| it.weight(batch.rule));
            (report(batch).seconds + 1e-9) / steered.or(learned).unwrap_or(1.0)
        };
        // Every rule gets a turn before a steered campaign has enough.
        let is_new = |batch: &Batch| report(batch).seconds == 0.0;
        let may_run = |batch: &&mut Batch| {
            !*broken
                && (!self.must_stop() || (steering.is_some() && is_new(batch) && !interrupted()))
        };
        let next = waiting
            .iter_mut()
            .filter(|batch| is_open(batch))
            .min_by(|a, b| share(a).total_cmp(&share(b)))
            .filter(may_run)?;
        let size = match next.source {
            Source::Sweep(_) => next.end.div_ceil(32),
            Source::Kept => next.rule.full_run / 20,
            // Every rule gets a turn, however short the time.
            _ if time.is_some() && report(next).tally.cases == 0 => next.rule.full_run / 500,
            _ if steering.is_some() => {
                (next.rule.full_run / 200).max(next.first.min(next.rule.full_run / 40))
            }
            _ => next.rule.full_run / 20,
        };
        let mut batch = next.take(size.max(1).min(end(next) - next.first))?;
        learning.iter_mut().for_each(|it| it.instruct(&mut batch));
        Some(batch)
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
        self.results().rule(rule).fixed += u64::from(!matches!(comparison, Comparison::Undefined));
        let Comparison::Different(difference) = comparison else { return Ok(()) };
        self.results().rule(rule).fixed_diverged += 1;
        self.keep(pair, rule, case, difference, 1)
    }

    fn run_batch(&self, pair: &mut Pair, batch: &Batch) -> Result<()> {
        let started = Instant::now();
        let most_deaths = if pair.subject.is_partial() { u64::MAX } else { MOST_DEATHS_PER_BATCH };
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
                Comparison::Different(difference) if symptom.fields.len() > 1 => {
                    Difference { field, ..difference }
                }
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

    fn count_if_known(
        &self,
        results: &mut Results,
        rule: &Rule,
        mode: Mode,
        field: &str,
        count: u64,
    ) -> bool {
        let is_alike = |known: &&mut Failure| {
            known.rule.name == rule.name
                && known.difference.field == field
                && (self.campaign.steering.is_none() || known.case.world.mode() == mode)
        };
        results.failures.iter_mut().find(is_alike).map(|known| known.count += count).is_some()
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
        let field = difference.field.clone();
        let (case, difference) = pair.cut_at(case, difference)?;
        let mut failure = Failure::new(rule, case, Difference { field, ..difference }, count);
        let (place, is_told) = {
            let mut results = self.results();
            if self.count_if_known(
                &mut results,
                rule,
                failure.case.world.mode(),
                &failure.difference.field,
                count,
            ) {
                return Ok(());
            }
            let is_first = self.first_failure.set(Instant::now()).is_ok();
            let is_told = is_first || self.campaign.steering.is_none();
            if is_told {
                failure.save(&self.campaign.out);
            }
            results.failures.push(failure.clone());
            (results.failures.len() - 1, is_told)
        };
        if self.campaign.persistent && is_told {
            self.progress.suspend(|| remark!("{}", failure.announcement()));
            self.progress.set_message(format!("{} found", place + 1));
        }
        if self.campaign.steering.is_some() {
            return Ok(());
        }
        if self.campaign.persistent || self.results().rule(rule).shrinking < SHRINKING_PER_RULE {
            let started = Instant::now();
            let field = &failure.difference.field;
            let smallest = shrink(failure.case.clone(), |smaller| {
                Ok(!interrupted()
                    && pair.symptom(smaller)?.is_some_and(|it| it.fields[0] == *field))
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
