//! How and where results are given.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use dune_core::support::terminal::say;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

#[derive(Args)]
pub struct FormatOption {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Human)]
    pub format: Format,
}

pub fn print_json(result: &impl Serialize) -> Result<()> {
    Ok(say!("{}", serde_json::to_string_pretty(result)?)?)
}

impl FormatOption {
    pub fn print<J: Serialize>(
        &self,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> J,
    ) -> Result<()> {
        match self.format {
            Format::Human => Ok(say!("{}", text().trim_end())?),
            Format::Json => print_json(&json()),
        }
    }
}

/// The `fixtures` folder of the source tree, which `cargo xtask` names.
pub fn fixtures_folder(out: Option<PathBuf>) -> Result<PathBuf> {
    let folder = out.or(env::var_os("DUNE_VERIFY_FIXTURES").map(PathBuf::from));
    folder.context("there is no fixtures folder to write to. Use `cargo xtask` in the repository, or give --out DIR.")
}
