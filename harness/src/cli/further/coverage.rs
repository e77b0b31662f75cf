use anyhow::{Result, bail, ensure};
use clap::Args;
use dune_core::rules::{Batch, Rule, Source};
use dune_core::support::terminal::remark;
use dune_core::support::text::program;

use crate::cli::options::{FormatOption, JobsOption, OracleOptions, fixtures_folder};
use crate::coverage::{self, Instrumented};

/// Report which lines and branches of OpenDUNE the cases reach
///
/// It needs a build that you have instrumented for gcov, best without optimisation. On the pin, with
/// every rule, it exits 1 if a miss has no stated reason.
#[derive(Args)]
#[command(mut_arg("recorded", OracleOptions::hide_recorded))]
pub struct Coverage {
    /// The rules to measure [default: all]
    #[arg(value_name = "RULE", conflicts_with = "update")]
    rules: Vec<String>,
    /// Fixes the cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many cases to generate for each rule, up to five times its default [default: as `rules` lists]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    cases: Option<u64>,
    /// Keep the figures in fixtures/coverage, and add the cases that the corpus lacks to the regressions
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

/// A case of `mission` takes a thousand times as long as most, so no rule gets more default runs than this.
const MOST_RUNS: u64 = 5;

impl Coverage {
    pub fn run(self) -> Result<bool> {
        let rules = Rule::select(&self.rules)?;
        let (build, oracle) = self.oracle.needed_for("`coverage`")?;
        let advice = "Give --opendune one that you have instrumented for gcov.";
        ensure!(build.counts_coverage()?, "this build has no coverage counters. {advice}");
        let is_pin = build.identity().commit.is_some();
        if self.update && !is_pin {
            bail!("--update keeps line numbers of the pin, and this is {}", build.identity());
        }
        let fixtures = self.update.then(|| fixtures_folder(None)).transpose()?;
        let game = Instrumented { build, checkout: self.oracle.checkout().unwrap_or_default() };
        let cases = |full: u64| self.cases.map_or(full, |cases| cases.min(full * MOST_RUNS));
        let batches =
            rules.iter().map(|it| Batch::new(it, Source::Seed(self.seed), cases(it.full_run)));
        let mut coverage =
            self.jobs.within(|| coverage::Coverage::measure(game, batches.collect()))?;
        if let Some(fixtures) = &fixtures {
            let added = coverage.add_regressions(fixtures)?;
            remark!("Added {added} regressions. To record them: {} record", program());
        }
        let figures = coverage.figures(oracle, self.seed, is_pin)?;
        fixtures.iter().try_for_each(|fixtures| coverage.save_figures(fixtures, &figures))?;
        self.format.print(|| figures.to_string(), || &figures)?;
        Ok(!is_pin || !self.rules.is_empty() || figures.missed.iter().all(|it| it.reason.is_some()))
    }
}
