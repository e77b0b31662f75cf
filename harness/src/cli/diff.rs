use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{BuildOptions, FormatOption, SearchOptions};
use crate::campaign::Sides;
use crate::report::Report;
use crate::sides::Remote;

/// Compare two built OpenDUNE checkouts on the same cases
///
/// It exits 0 if no rule differs and 1 if one does, which suits `git bisect run`. The engine's answers
/// take no part; its list of refusals only keeps back the cases that would crash both builds.
#[derive(Args)]
pub struct Diff {
    /// The checkout before the change
    old: PathBuf,
    /// The checkout after the change
    new: PathBuf,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    builds: BuildOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Diff {
    pub fn run(self) -> Result<bool> {
        self.search.rules()?;
        let ((old_build, old), (new_build, oracle)) =
            (self.builds.prepare(&self.old, true)?, self.builds.prepare(&self.new, true)?);
        let seed = self.search.seed();
        let sides =
            Sides::new(move || Remote::opendune(&old_build), move || Remote::opendune(&new_build));
        let campaign = self.search.campaign(sides, seed)?;
        self.format
            .report(&Report { old: Some(old), ..self.search.report(oracle, seed, &campaign)? })
    }
}
