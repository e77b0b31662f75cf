use anyhow::{Result, anyhow};
use clap::Args;
use dune_core::sides::{SideKind, Sides};
use rayon::prelude::*;

use super::options::PortOptions;
use super::options::{FormatOption, OracleOptions, SearchOptions, UserFileOptions, needs_live};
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
        let sides = self.oracle.choose(self.port.subject()?, self.search.data.path())?;
        let user_flag = self.user_files.flag(&self.search.data);
        if let SideKind::Recorded(_) = sides.oracle {
            let given = [
                self.search.seed.map(|_| "--seed"),
                self.search.cases.map(|_| "--cases"),
                user_flag,
            ];
            given.into_iter().flatten().try_for_each(|flag| Err(anyhow!(needs_live(flag))))?;
            return self.format.report(&self.against_recording(sides)?);
        }
        let (seed, user_files) = (self.search.seed(), self.user_files.load(&self.search.data)?);
        let mut campaign = self.search.campaign(&sides, seed, &user_files)?;
        if user_flag.is_none() {
            campaign.shipped =
                shipped::examples()?.into_iter().chain(shipped::regressions()?).collect();
        }
        sides.port().map_or(Ok(()), |port| self.search.fit_to_port(&mut campaign, port, false))?;
        self.format.report(&self.search.run(sides, seed, &campaign)?)
    }

    fn against_recording(&self, sides: Sides) -> Result<Report> {
        let (recording, regressions, rules) =
            (shipped::recording()?, shipped::regressions()?, self.search.rules()?);
        let replay = || rules.par_iter().map(|rule| recording.replay(rule, &regressions)).collect();
        let (rules, failures): (Vec<_>, Vec<_>) = self.search.jobs.within(replay)?;
        let mut failures: Vec<_> = failures.into_iter().flatten().collect();
        failures.iter_mut().for_each(|failure| failure.save(&self.search.out));
        Ok(Report::new(sides, None, (rules, failures)))
    }
}
