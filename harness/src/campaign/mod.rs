//! Runs many cases against a live OpenDUNE on several cores, and keeps what differs.

mod batch;
mod referee;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub use batch::{Batch, Compared, Source, Survey, Tally};
pub use referee::{Contest, Referee};

use crate::case::{Case, Shipped};
use crate::compare::{Difference, Verdict};
use crate::report::{Finding, RuleReport};
use crate::rules::Rule;
use crate::shrink::shrink;

/// One fault often shows in many fields. After this long, a rule's other findings are saved as they are.
const SHRINKING_PER_RULE: Duration = Duration::from_secs(4);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C ends a campaign after the batches under way.
pub fn stop_on_interrupt() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?)
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub struct Campaign {
    pub contest: Contest,
    pub batches: Vec<Batch>,
    /// Cases to run besides the batches.
    pub shipped: Vec<Shipped>,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub out: PathBuf,
    /// Whether a rule goes on after a difference, and each is announced when it is found.
    pub persistent: bool,
}

struct Ledger {
    waiting: Vec<Batch>,
    rules: Vec<RuleReport>,
    findings: Vec<Finding>,
    broken: bool,
}

impl Ledger {
    fn rule(&mut self, rule: &Rule) -> &mut RuleReport {
        self.rules
            .iter_mut()
            .find(|report| report.rule.name == rule.name)
            .expect("each rule has a report")
    }
}

struct Run<'a> {
    campaign: &'a Campaign,
    ledger: Mutex<Ledger>,
    started: Instant,
    progress: ProgressBar,
}

impl Campaign {
    /// One that runs its batches to their end, or to a rule's first difference.
    pub fn new(contest: Contest, batches: Vec<Batch>, jobs: usize, out: &Path) -> Self {
        let (shipped, out) = (Vec::new(), out.to_owned());
        Self { contest, batches, shipped, jobs, time: None, out, persistent: false }
    }

    pub fn run(&self) -> Result<(Vec<RuleReport>, Vec<Finding>)> {
        let mut rules: Vec<_> =
            self.batches.iter().map(|batch| RuleReport::new(batch.rule)).collect();
        rules.dedup_by_key(|report| report.rule.name);
        let ledger =
            Ledger { waiting: self.batches.clone(), rules, findings: Vec::new(), broken: false };
        let run = Run {
            campaign: self,
            ledger: ledger.into(),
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
        let Ledger { rules, findings, .. } = run.ledger.into_inner().expect("a job does not panic");
        done.map(|()| (rules, findings))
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

impl Run<'_> {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().expect("a job does not panic")
    }

    fn job(&self, number: usize) -> Result<()> {
        let mut referee = Referee::new(&self.campaign.contest);
        let mut work = || {
            if number == 0 {
                self.run_shipped(&mut referee)?;
            }
            while let Some(batch) = self.next_batch() {
                self.run_batch(&mut referee, &batch)?;
            }
            Ok(())
        };
        work().inspect_err(|_| self.ledger().broken = true)
    }

    fn must_stop(&self) -> bool {
        interrupted() || self.campaign.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// The rule that has had the least time goes next.
    fn next_batch(&self) -> Option<Batch> {
        let Ledger { waiting, rules, broken, .. } = &mut *self.ledger();
        let report =
            |batch: &Batch| rules.iter().find(|report| report.rule.name == batch.rule.name);
        let seconds = |batch: &Batch| report(batch).map_or(0.0, |report| report.seconds);
        let settled = |batch: &Batch| {
            !self.campaign.persistent && report(batch).is_some_and(RuleReport::has_failed)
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

    fn run_shipped(&self, referee: &mut Referee) -> Result<()> {
        let rules: Vec<_> = self.ledger().rules.iter().map(|report| report.rule).collect();
        for shipped in &self.campaign.shipped {
            let Some(&rule) = rules.iter().find(|rule| shipped.belongs_to(rule)) else { continue };
            let case = shipped.file.case();
            let verdict = referee.judge(&case)?;
            self.ledger().rule(rule).fixed += u64::from(!matches!(verdict, Verdict::Undefined));
            if let Verdict::Different(difference) = verdict {
                self.ledger().rule(rule).fixed_diverged += 1;
                self.keep(referee, rule, case, difference, 1)?;
            }
        }
        Ok(())
    }

    fn run_batch(&self, referee: &mut Referee, batch: &Batch) -> Result<()> {
        let started = Instant::now();
        let compared = referee.compare(batch)?;
        let Compared(tally, failing) =
            compared.map_or_else(|| self.one_by_one(referee, batch), Ok)?;
        self.ledger().rule(batch.rule).add(batch.source, &tally, started.elapsed());
        self.progress.inc(tally.cases);
        for (field, index, count) in failing {
            if self.count_if_known(batch.rule, &field, count) {
                continue;
            }
            let case = batch.case(index);
            let difference = match referee.judge(&case)? {
                Verdict::Different(difference) => difference,
                _ => Difference::whole(
                    "unstable",
                    [format!("differed in {field}"), "then agreed".to_owned()],
                ),
            };
            self.keep(referee, batch.rule, case, difference, count)?;
        }
        Ok(())
    }

    /// Finds the case that a worker died of, or that two builds disagree on.
    fn one_by_one(&self, referee: &mut Referee, batch: &Batch) -> Result<Compared> {
        let mut compared = Compared::default();
        for index in batch.indices() {
            let case = batch.case(index);
            compared.count(batch.rule, index, &case, referee.judge(&case)?);
            // Running out of time is no reason to leave the case unfound.
            let enough = !self.campaign.persistent || self.must_stop();
            if interrupted() || (enough && compared.0.diverged > 0) {
                break;
            }
        }
        if compared.1.is_empty() {
            // The fault did not come back, or Ctrl-C came first. Neither makes the batch a pass.
            compared.0.diverged = 1;
            compared.1.push(("a batch that failed only once".to_owned(), batch.first, 1));
        }
        Ok(compared)
    }

    fn count_if_known(&self, rule: &Rule, field: &str, count: u64) -> bool {
        self.ledger()
            .findings
            .iter_mut()
            .find(|known| known.is(rule, field))
            .map(|known| known.count += count)
            .is_some()
    }

    /// Saves a case at once, and again when it has been shrunk.
    fn keep(
        &self,
        referee: &mut Referee,
        rule: &'static Rule,
        case: Case,
        difference: Difference,
        count: u64,
    ) -> Result<()> {
        let mut finding = Finding::new(rule, case, difference, count);
        let place = {
            let findings = &mut self.ledger().findings;
            if let Some(known) =
                findings.iter_mut().find(|known| known.is(rule, &finding.difference.field))
            {
                known.count += count;
                return Ok(());
            }
            finding.save(&self.campaign.out);
            findings.push(finding.clone());
            findings.len() - 1
        };
        if self.campaign.persistent {
            self.progress.suspend(|| eprintln!("{}", finding.announcement()));
            self.progress.set_message(format!("{} found", place + 1));
        }
        if self.campaign.persistent || self.ledger().rule(rule).shrinking < SHRINKING_PER_RULE {
            let started = Instant::now();
            finding.case = shrink(finding.case.clone(), |smaller| {
                Ok(
                    match if interrupted() { Verdict::Undefined } else { referee.judge(smaller)? } {
                        Verdict::Different(difference)
                            if difference.field == finding.difference.field =>
                        {
                            finding.difference = difference;
                            true
                        }
                        _ => false,
                    },
                )
            })?;
            finding.save(&self.campaign.out);
            self.ledger().rule(rule).shrinking += started.elapsed();
            let known = &mut self.ledger().findings[place];
            finding.count = known.count;
            *known = finding;
        }
        Ok(())
    }
}
