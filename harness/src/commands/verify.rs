use anyhow::{Result, bail, ensure};
use clap::Args;
use rayon::prelude::*;

use super::options::{FormatOption, MaterialOptions, OracleOptions, SearchOptions, needs_live};
use crate::campaign::Contest;
use crate::case::Shipped;
use crate::recorded::Recording;
use crate::report::{Oracle, Report};

/// Compare the engine with OpenDUNE: its recorded answers, or a live build on fresh cases
#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    material: MaterialOptions,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Verify {
    pub fn run(self) -> Result<bool> {
        self.search.rules()?;
        let Some((build, oracle)) = self.oracle.live()? else {
            return self.format.report(&self.against_recording()?);
        };
        let seed = self.search.seed();
        let mut campaign = self.search.campaign(Contest::of_engine(build), seed)?;
        self.material.apply(&self.search, &mut campaign)?;
        if self.material.flag().is_none() {
            campaign.shipped =
                Shipped::examples()?.into_iter().chain(Shipped::regressions()?).collect();
        }
        let (rules, findings) = campaign.run()?;
        self.format.report(&Report { oracle, old: None, seed: Some(seed), rules, findings })
    }

    fn against_recording(&self) -> Result<Report> {
        ensure!(self.search.seed.is_none(), needs_live("--seed"));
        ensure!(self.search.cases.is_none(), needs_live("--cases"));
        if let Some(flag) = self.material.flag() {
            bail!(needs_live(flag));
        }
        let (recording, regressions, rules) =
            (Recording::embedded()?, Shipped::regressions()?, self.search.rules()?);
        let replay = || rules.par_iter().map(|rule| recording.replay(rule, &regressions)).collect();
        let (rules, findings): (Vec<_>, Vec<_>) = self.search.jobs.within(replay)?;
        let mut findings: Vec<_> = findings.into_iter().flatten().collect();
        findings.iter_mut().for_each(|finding| finding.save(&self.search.out));
        Ok(Report {
            oracle: Oracle::Recorded(recording.opendune),
            old: None,
            seed: None,
            rules,
            findings,
        })
    }
}
