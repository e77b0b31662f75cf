//! The commands beyond `verify`, `play` and `fuzz`. A basic build leaves them out.

mod bench;
mod cite;
mod claims;
mod coverage;
mod diff;
mod export;
mod inspect;
mod measure;
mod record;
mod rules;
mod run;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    Run(run::Run),
    Rules(rules::Rules),
    Record(record::Record),
    Claims(claims::Claims),
    Measure(measure::Measure),
    Cite(cite::Cite),
    Coverage(coverage::Coverage),
    Bench(bench::Bench),
    Diff(diff::Diff),
    Inspect(inspect::Inspect),
    Export(export::Export),
}

impl Command {
    pub fn run(self) -> Result<bool> {
        match self {
            Self::Run(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Record(command) => command.run(),
            Self::Claims(command) => command.run(),
            Self::Measure(command) => command.run(),
            Self::Cite(command) => command.run(),
            Self::Coverage(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}
