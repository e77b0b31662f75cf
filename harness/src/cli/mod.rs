//! The command line: one module for each command.

#[cfg(feature = "cli")]
mod further;
mod fuzz;
mod options;
mod play;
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
    Fuzz(fuzz::Fuzz),
    #[cfg(feature = "cli")]
    #[command(flatten)]
    Further(further::Command),
    #[command(hide = true)]
    Worker,
}

impl Command {
    /// Says whether all is well.
    fn run(self) -> Result<bool> {
        match self {
            Self::Verify(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Fuzz(command) => command.run(),
            #[cfg(feature = "cli")]
            Self::Further(command) => command.run(),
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
