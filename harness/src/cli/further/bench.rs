use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use dune_core::rules::Rule;

use crate::bench::{ROUNDS, Rates, Timings};
use crate::cli::options::{FormatOption, OracleOptions, PortOptions};

/// Measure what a case costs, beside a fork for each case and beside the C alone
///
/// With `mission` it also measures frames a second. With --port, --old or Dune Dynasty it measures only cases a second.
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
    /// Another built checkout, to time beside the oracle
    #[arg(long, value_name = "DIR", conflicts_with = "port")]
    old: Option<PathBuf>,
    #[command(flatten)]
    port: PortOptions,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Bench {
    pub fn run(self) -> Result<bool> {
        let rules = Rule::select(&self.rules)?;
        let sides = self.oracle.choose_with(self.old.as_deref(), &self.port, None)?;
        if self.port.is_given() || self.old.is_some() || !sides.family().is_followed() {
            let timings = Rates::measure(sides, &rules, self.seed, self.cases)?;
            return self.format.print(|| timings.to_string(), || &timings).map(|()| true);
        }
        let (build, oracle) = self.oracle.needed_for("`bench`")?;
        let timings = Timings::measure(&build, oracle, &rules, self.seed, self.cases)?;
        self.format.print(|| timings.to_string(), || &timings)?;
        Ok(true)
    }
}
