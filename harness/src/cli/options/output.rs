//! How and where results are given.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use dune_core::support::files::{check_marked, write_named};
use dune_core::support::terminal::say;
use serde::Serialize;

use crate::report::Scorecard;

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

/// For a result that is also a table of cases.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    Human,
    Json,
    Csv,
}

/// For a comparison of two sides, which may go into a pull request.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Human,
    Json,
    /// A short summary for a pull request
    Markdown,
}

#[derive(Args)]
pub struct ReportOptions {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = ReportFormat::Human)]
    pub format: ReportFormat,
    /// Also write the scorecard as one page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl ReportOptions {
    /// Whether it asks for what only a scorecard gives. It fails if the page could not be written.
    pub fn needs_scorecard(&self) -> Result<bool> {
        self.html.iter().try_for_each(|path| check_marked(path, "--html", Scorecard::GENERATOR))?;
        Ok(self.html.is_some() || self.format == ReportFormat::Markdown)
    }

    pub fn print(&self, scorecard: &Scorecard) -> Result<()> {
        let document = scorecard.to_document();
        let printed = match self.format {
            ReportFormat::Human => print_text(&document.to_text()),
            ReportFormat::Json => print_json(&scorecard.to_json()),
            ReportFormat::Markdown => print_text(&document.to_markdown()),
        };
        let page = || document.to_page(Scorecard::GENERATOR);
        self.html.iter().try_for_each(|path| write_named(path, page().as_bytes())).and(printed)
    }
}

pub fn print_text(text: &str) -> Result<()> {
    Ok(say!("{}", text.trim_end())?)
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
            Format::Human => print_text(&text()),
            Format::Json => print_json(&json()),
        }
    }
}

/// The `fixtures` folder of the source tree, which `cargo xtask` names.
pub fn fixtures_folder(out: Option<PathBuf>) -> Result<PathBuf> {
    let folder = out.or(env::var_os("DUNE_VERIFY_FIXTURES").map(PathBuf::from));
    folder.context("there is no fixtures folder to write to. Use `cargo xtask` in the repository, or give --out DIR.")
}
