//! The flags that `claims` and `measure` share: which cases are tried, and who answers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use dune_core::sides::{SideKind, Sides};
use dune_core::support::terminal::remark;
use dune_core::support::text::shell_word;

use super::files::{DataOption, ProfileOption};
use super::sides::OracleOptions;
use super::values::JobsOption;
use crate::claims::{self, Claim, Judge, MOST_CASES, RECORDING, Setting};
use crate::input::shipped;

#[derive(Args)]
pub struct TrialOptions {
    /// Fixes the sample of a statement with too many combinations to try them all
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many combinations to try at most, for each statement and mode [default: as it says]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_CASES)))]
    cases: Option<u32>,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    pub oracle: OracleOptions,
}

impl TrialOptions {
    /// Reads the claims, and prints their warnings.
    pub fn select(&self, words: &[PathBuf]) -> Result<Vec<Claim>> {
        let chosen = claims::select(words)?;
        for warning in chosen.iter().flat_map(Claim::warnings) {
            remark!("warning: {warning}");
        }
        Ok(chosen)
    }

    pub fn run<T: Send>(
        &self,
        work: impl FnOnce(&Judge) -> Result<T> + Send,
    ) -> Result<(T, Sides, Setting)> {
        let sides = self.oracle.choose_any(SideKind::Engine, self.data.path())?;
        let is_live = sides.oracle.live().is_some();
        let recorded = if is_live { Vec::new() } else { shipped::recording()?.read(RECORDING)? };
        let files = self.data.load(self.profile.path())?;
        let (seed, cases) = (self.seed, self.cases);
        let judge = Judge { oracle: &sides.oracle, recorded, files: &files, seed, cases };
        let results = self.jobs.within(|| work(&judge))?;
        let name = self.profile.path().and_then(Path::file_name).unwrap_or("PROFILE.INI".as_ref());
        let setting = Setting {
            sample_flags: self.sample_flags(),
            data: files.data_hash(),
            profile: files.figures.map(|figures| (name.into(), figures)),
        };
        Ok((results, sides, setting))
    }

    fn sample_flags(&self) -> String {
        let seed = (self.seed != 0).then(|| format!(" --seed {}", self.seed));
        let cases = self.cases.map(|cases| format!(" --cases {cases}"));
        [seed, cases].into_iter().flatten().collect()
    }

    /// The flags that decide which cases are tried.
    pub fn flags(&self) -> String {
        let profile = self.profile.path().map(|path| format!(" --profile {}", shell_word(path)));
        [self.sample_flags(), profile.unwrap_or_default()].concat()
    }
}
