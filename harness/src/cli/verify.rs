use anyhow::{Result, bail, ensure};
use clap::Args;
use dune_core::sides::{SideKind, Sides};
use rayon::prelude::*;

use super::options::{CheckOptions, needs_live};
use crate::input::shipped;
use crate::report::Report;

/// Compare the engine with OpenDUNE: its recorded answers, or a live build on fresh cases
#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    check: CheckOptions,
}

impl Verify {
    pub fn run(self) -> Result<bool> {
        let (check, sides) = (&self.check, self.check.sides()?);
        let expected = check.expected(&sides)?;
        if let SideKind::Recorded(_) = sides.oracle {
            ensure!(expected.is_none(), needs_live("a scorecard of the engine"));
            return check.print(self.against_recording(sides)?, None);
        }
        let seed = check.search.seed(expected.as_ref().and_then(|it| it.seed));
        let mut campaign = check.campaign(&sides, seed)?;
        check.fit_to_port(&mut campaign, &sides)?;
        if check.user_flag().is_none() {
            let regressions = shipped::regressions(&campaign.rules())?;
            campaign.add_fixed(shipped::examples()?.into_iter().chain(regressions).collect());
        }
        if let Some(expected) = &expected {
            campaign.steer(expected.clone());
        }
        check.print(check.search.run(sides, seed, &campaign)?, expected)
    }

    fn against_recording(&self, sides: Sides) -> Result<Report> {
        let (search, rules) = (&self.check.search, self.check.search.rules()?);
        let choosing_cases = search.seed.map(|_| "--seed").or(search.cases.map(|_| "--cases"));
        if let Some(flag) = choosing_cases.or(self.check.user_flag()) {
            bail!(needs_live(flag));
        }
        let (recording, regressions) = (shipped::recording()?, shipped::regressions(&rules)?);
        let replay = || rules.par_iter().map(|rule| recording.replay(rule, &regressions)).collect();
        let (rules, failures): (Vec<_>, Vec<_>) = search.jobs.within(replay)?;
        let mut failures: Vec<_> = failures.into_iter().flatten().collect();
        failures.iter_mut().for_each(|failure| failure.save(&search.out));
        Ok(Report::new(sides, None, (rules, failures)))
    }
}
