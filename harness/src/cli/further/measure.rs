use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use dune_core::support::terminal::{remark, say};
use dune_core::support::text::shell_word;

use crate::claims::{self, Measurements};
use crate::cli::options::{TableFormat, TrialOptions, print_json};

/// Give the spread of each `let` of a claim file over its cases
#[derive(Args)]
pub struct Measure {
    /// Claim files, in which `expect` is optional, or claims of the ledger as ID or ID/STATEMENT
    #[arg(value_name = "FILE", required = true)]
    claims: Vec<PathBuf>,
    /// Give a row for each value of this varied name, or of `mode`
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Also draw the spreads, as a static site in this folder
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    #[command(flatten)]
    trials: TrialOptions,
    /// How to print the result. `csv` gives a row for each case
    #[arg(long, value_enum, default_value_t = TableFormat::Human)]
    format: TableFormat,
}

impl Measure {
    pub fn run(self) -> Result<bool> {
        let chosen = self.trials.select(&self.claims)?;
        let by = self.by.as_deref();
        let (statements, sides, setting) = self.trials.run(|judge| judge.measure(&chosen, by))?;
        let measured = Measurements { statements, oracle: sides.oracle, setting, by };
        match self.format {
            TableFormat::Human => say!("{}", measured.to_text().trim_end())?,
            TableFormat::Json => print_json(&measured.to_json())?,
            TableFormat::Csv => {
                say!("{}", measured.to_csv())?;
                measured.remarks().iter().for_each(|line| remark!("{line}"));
            }
        }
        if let Some(folder) = &self.html {
            claims::write_measurements(&measured, folder)?;
            remark!("The report: {}", shell_word(&folder.join("index.html")));
        }
        Ok(measured.passed())
    }
}
