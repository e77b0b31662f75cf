use std::fmt::Write;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use dune_core::campaign::Campaign;
use dune_core::rules::{Batch, Rule, Source};
use dune_core::sides::{GameRequest, MissionTiming, Remote, Request, SideKind, Timing};
use indicatif::{HumanCount, ProgressIterator};
use opendune_ffi::Build;
use serde::Serialize;
use serde_json::json;

use super::options::{FormatOption, OracleOptions};

/// Measure what a case costs, beside a fork for each case and beside the C alone
///
/// With `mission` it also measures frames a second.
#[derive(Args)]
#[command(mut_arg("recorded", OracleOptions::hide_recorded))]
pub struct Bench {
    /// The rules to time [default: all]
    #[arg(value_name = "RULE")]
    rules: Vec<String>,
    /// Fixes the cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many cases to time for each rule [default: half of what `rules` lists]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(ROUNDS..=10_000_000))]
    cases: Option<u64>,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

/// Each figure is the median of this many batches, in which the measurements take turns.
const ROUNDS: u64 = 9;
/// Forks are slow and vary little, so only the first cases of a batch get one.
const FORKS: u64 = 40;

#[derive(Serialize)]
struct Row {
    name: &'static str,
    case_ns: f64,
    fork_case_ns: f64,
    engine_ns: f64,
    oracle_ns: f64,
}

/// Frames a second, on busy missions.
#[derive(Serialize)]
struct FrameRates {
    engine: f64,
    oracle: f64,
    lock_step: f64,
    /// How many a mission has, on average.
    units: usize,
}

impl FrameRates {
    const MISSIONS: u64 = 31;

    fn measure(build: &Build, seed: u64) -> Result<Self> {
        let (mut worker, mut timings) = (Remote::opendune(build), Vec::<MissionTiming>::new());
        for n in 0..Self::MISSIONS {
            let number = seed.wrapping_mul(Self::MISSIONS).wrapping_add(n);
            timings.extend(worker.demand::<Option<MissionTiming>>(&Request::Game(
                GameRequest::TimeMission(number),
            ))?);
        }
        ensure!(
            timings.len() as u64 > Self::MISSIONS / 2,
            "mission differs on this build; `verify` will say how"
        );
        let rate = |seconds: fn(&MissionTiming) -> f64| {
            median(timings.iter().map(|it| f64::from(it.frames) / seconds(it)).collect())
        };
        Ok(Self {
            engine: rate(|it| it.engine),
            oracle: rate(|it| it.oracle),
            lock_step: rate(|it| it.lock_step),
            units: timings.iter().map(|it| it.units).sum::<usize>() / timings.len(),
        })
    }

    fn sentence(&self) -> String {
        let Self { engine, oracle, lock_step, units } = *self;
        let [engine_ratio, lock_step_ratio] = [engine / oracle, lock_step / oracle];
        let [engine, oracle, lock_step] =
            [engine, oracle, lock_step].map(|it| HumanCount(it as u64));
        format!(
            "Frames a second, on missions of about {units} units: the C alone {oracle}, the engine {engine} \
             ({engine_ratio:.2} times that), and both in lock-step {lock_step} ({lock_step_ratio:.2} times).\n"
        )
    }
}

impl Bench {
    pub fn run(self) -> Result<bool> {
        let rules = Rule::select(&self.rules)?;
        let (build, oracle) = self.oracle.needed_for("`bench`")?;
        let rows = rules.iter().progress().map(|rule| self.time(&build, rule));
        let rows: Vec<Row> = rows.collect::<Result<_>>()?;
        let speedup = self.two_jobs_against_one(&oracle, rules[0], rows[0].case_ns)?;
        let plays_missions = rules.iter().any(|rule| rule.name == "mission");
        let rates = plays_missions.then(|| FrameRates::measure(&build, self.seed)).transpose()?;
        let text = || {
            let mut text =
                format!("Microseconds a case on one core, with {oracle}, seed {}\n\n", self.seed);
            let _ = writeln!(
                text,
                "{:13}{:>9}{:>9}{:>11}{:>9}{:>9}{:>15}",
                "rule", "case", "fork", "fork/case", "engine", "oracle", "engine/oracle"
            );
            for Row { name, case_ns, fork_case_ns, engine_ns, oracle_ns } in &rows {
                let [case, fork, engine, oracle] =
                    [case_ns, fork_case_ns, engine_ns, oracle_ns].map(|ns| ns / 1000.0);
                let (gain, ratio) = (fork / case, engine / oracle);
                let _ = writeln!(
                    text,
                    "{name:13}{case:9.1}{fork:9.0}{gain:11.1}{engine:9.2}{oracle:9.2}{ratio:15.2}"
                );
            }
            let rates = rates.as_ref().map_or_else(String::new, FrameRates::sentence);
            format!(
                "{text}\n{rates}Two jobs run {} {speedup:.2} times as fast as one.",
                rules[0].name
            )
        };
        let json = || {
            json!({"format": 1, "oracle": oracle, "seed": self.seed, "two_jobs_speedup": speedup,
                   "frames_per_second": rates, "rules": rows})
        };
        self.format.print(text, json).map(|()| true)
    }

    fn time(&self, build: &Build, rule: &'static Rule) -> Result<Row> {
        let (mut worker, mut forker) = (Remote::opendune(build), Remote::opendune(build));
        let mut all =
            Batch::new(rule, Source::Seed(self.seed), self.cases.unwrap_or(rule.full_run / 2));
        let size = all.count().div_ceil(ROUNDS);
        let mut rounds = Vec::new();
        while let Some(batch) = all.take(size) {
            let few = Batch { end: batch.end.min(batch.first + FORKS), ..batch.clone() };
            let forked: Option<f64> = forker.demand(&Request::Game(GameRequest::TimeForks(few)))?;
            let timing: Option<Timing> = worker.demand(&Request::Game(GameRequest::Time(batch)))?;
            rounds.push(timing.zip(forked).with_context(|| {
                format!("{} differs on this build; `verify` will say how", rule.name)
            })?);
        }
        let figure = |of: fn(&(Timing, f64)) -> f64| median(rounds.iter().map(of).collect());
        Ok(Row {
            name: rule.name,
            case_ns: figure(|(timing, _)| timing.case_ns),
            fork_case_ns: figure(|(_, forked)| *forked),
            engine_ns: figure(|(timing, _)| timing.engine_ns),
            oracle_ns: figure(|(timing, _)| timing.oracle_ns),
        })
    }

    /// Whole campaigns, the starting of their workers included.
    fn two_jobs_against_one(
        &self,
        oracle: &SideKind,
        rule: &'static Rule,
        case_ns: f64,
    ) -> Result<f64> {
        const NANOSECONDS: f64 = 3e9;
        let scratch = tempfile::tempdir()?;
        let seconds = |jobs| {
            let batches =
                vec![Batch::new(rule, Source::Seed(self.seed), (NANOSECONDS / case_ns) as u64 + 2)];
            let oracle = oracle.clone();
            let start = Box::new(move || [SideKind::Engine.start(), oracle.start()]);
            let campaign = Campaign::new(start, batches, jobs, scratch.path());
            let started = Instant::now();
            campaign.run()?;
            anyhow::Ok(started.elapsed().as_secs_f64())
        };
        Ok(median((0..3).map(|_| Ok(seconds(1)? / seconds(2)?)).collect::<Result<_>>()?))
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
