use std::fmt::Write;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::ProgressIterator;
use opendune_ffi::Build;
use serde::Serialize;
use serde_json::json;

use super::options::{FormatOption, OracleOptions};
use crate::campaign::{Campaign, Sides};
use crate::rules::{Batch, Rule, Source};
use crate::sides::{GameRequest, Remote, Request, Timing};

/// Measure what a case costs, beside a fork for each case and beside the C alone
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

impl Bench {
    pub fn run(self) -> Result<bool> {
        let rules = Rule::select(&self.rules)?;
        let (build, oracle) = self.oracle.needed_for("`bench`")?;
        let rows = rules.iter().progress().map(|rule| self.time(&build, rule));
        let rows: Vec<Row> = rows.collect::<Result<_>>()?;
        let speedup = self.two_jobs_against_one(&build, rules[0])?;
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
            format!("{text}\nTwo jobs run {} {speedup:.2} times as fast as one.", rules[0].name)
        };
        let json = || {
            json!({"format": 1, "oracle": oracle.to_json(), "seed": self.seed, "two_jobs_speedup": speedup,
                   "rules": rows})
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
    fn two_jobs_against_one(&self, build: &Build, rule: &'static Rule) -> Result<f64> {
        let scratch = tempfile::tempdir()?;
        let seconds = |jobs| {
            let batches = vec![Batch::new(rule, Source::Seed(self.seed), 2 * rule.full_run)];
            let campaign =
                Campaign::new(Sides::engine_against(build.clone()), batches, jobs, scratch.path());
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
