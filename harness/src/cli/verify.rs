use anyhow::{Result, bail, ensure};
use clap::Args;
use dune_core::sides::Provenance;
use rayon::prelude::*;

use super::options::{FormatOption, OracleOptions, SearchOptions, UserFileOptions, needs_live};
use super::port::{self, PortOptions};
use crate::input::shipped;
use crate::report::Report;

/// Compare the engine with OpenDUNE: its recorded answers, or a live build on fresh cases
#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    user_files: UserFileOptions,
    #[command(flatten)]
    port: PortOptions,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Verify {
    pub fn run(self) -> Result<bool> {
        self.search.rules()?;
        let port = self.port.meet()?;
        let Some((sides, oracle)) = port::sides(port.as_ref(), self.oracle.live()?) else {
            return self.format.report(&self.against_recording()?);
        };
        let seed = self.search.seed();
        let mut campaign = self.search.campaign(sides, seed, self.user_files.profile.path())?;
        self.user_files.apply(&self.search, &mut campaign)?;
        if self.user_files.flag().is_none() && !self.search.data.is_given() {
            campaign.shipped =
                shipped::examples()?.into_iter().chain(shipped::regressions()?).collect();
        }
        port.iter().try_for_each(|port| port::fit(&mut campaign, port, &self.search, false))?;
        self.format.report(&Report { port, ..self.search.report(oracle, seed, &campaign)? })
    }

    fn against_recording(&self) -> Result<Report> {
        ensure!(self.search.seed.is_none(), needs_live("--seed"));
        ensure!(self.search.cases.is_none(), needs_live("--cases"));
        ensure!(!self.search.data.is_given(), needs_live("--data"));
        if let Some(flag) = self.user_files.flag() {
            bail!(needs_live(flag));
        }
        let (recording, regressions, rules) =
            (shipped::recording()?, shipped::regressions()?, self.search.rules()?);
        let replay = || rules.par_iter().map(|rule| recording.replay(rule, &regressions)).collect();
        let (rules, failures): (Vec<_>, Vec<_>) = self.search.jobs.within(replay)?;
        let mut failures: Vec<_> = failures.into_iter().flatten().collect();
        failures.iter_mut().for_each(|failure| failure.save(&self.search.out));
        Ok(Report::new(Provenance::Recorded(recording.opendune), None, (rules, failures)))
    }
}
