//! The command line: one module for each command.

mod bench;
mod cite;
mod claims;
mod coverage;
mod diff;
mod export;
mod fuzz;
mod inspect;
mod measure;
mod options;
mod play;
mod record;
mod rules;
mod run;
mod verify;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use dune_core::support::terminal::remark;

/// Checks a Rust engine of Dune II's rules, and claims about the game, against the real OpenDUNE.
#[derive(Parser)]
#[command(
    name = "dune-verify",
    version,
    after_help = "Exit status: 0 all is well, 1 a difference, a failed claim or a run that fell short, 2 the run could not be made."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::Verify),
    Play(play::Play),
    Run(run::Run),
    Rules(rules::Rules),
    Record(record::Record),
    Claims(claims::Claims),
    Measure(measure::Measure),
    Cite(cite::Cite),
    Fuzz(fuzz::Fuzz),
    Coverage(coverage::Coverage),
    Bench(bench::Bench),
    Diff(diff::Diff),
    Inspect(inspect::Inspect),
    Export(export::Export),
    #[command(hide = true)]
    Worker,
}

impl Command {
    /// Says whether all is well.
    fn run(self) -> Result<bool> {
        match self {
            Self::Verify(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Record(command) => command.run(),
            Self::Claims(command) => command.run(),
            Self::Measure(command) => command.run(),
            Self::Cite(command) => command.run(),
            Self::Fuzz(command) => command.run(),
            Self::Coverage(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Export(command) => command.run(),
            // It fails only when its parent has gone, and then there is nobody to tell.
            Self::Worker => Ok(dune_core::sides::serve().is_ok()),
        }
    }
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            let reader_left = error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
            if !reader_left {
                remark!("error: {error:#}");
            }
            ExitCode::from(2)
        }
    }
}
