//! What `verify` and `fuzz` share: a search that checks the engine or a port, on the user's files if any are given.

use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use dune_core::campaign::Campaign;
use dune_core::rules::Batch;
use dune_core::sides::Sides;
use dune_engine::internal::Gesture;

use super::{
    ExpectedOptions, OracleOptions, PortOptions, ProfileOption, ReportFormat, ReportOptions,
    SearchOptions, print_json, print_text,
};
use crate::causes::Expected;
use crate::report::Report;

/// A rule is left out if none of so many of its cases has an action that the port answers.
const CASES_TO_LOOK_AT: usize = 100;

#[derive(Args)]
pub struct CheckOptions {
    #[command(flatten)]
    pub search: SearchOptions,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    port: PortOptions,
    #[command(flatten)]
    pub oracle: OracleOptions,
    #[command(flatten)]
    expected: ExpectedOptions,
    #[command(flatten)]
    pub output: ReportOptions,
}

impl CheckOptions {
    /// A misspelt rule is reported before any side is started.
    pub fn sides(&self) -> Result<Sides> {
        self.search.rules()?;
        self.oracle.choose(self.port.subject()?, self.search.data.path())
    }

    /// The first flag that names a file of the user's.
    pub fn user_flag(&self) -> Option<&'static str> {
        let profile = self.profile.path().map(|_| "--profile");
        let scenario = self.search.scenario.as_ref().map(|_| "--scenario");
        profile.or(scenario).or(self.search.data.path().map(|_| "--data"))
    }

    /// None unless failures are to be sorted into causes, for a scorecard.
    pub fn expected(&self, sides: &Sides) -> Result<Option<Arc<Expected>>> {
        let is_wanted = self.output.needs_scorecard()? || self.expected.is_given();
        (is_wanted || sides.port().is_some()).then(|| self.expected.read()).transpose()
    }

    pub fn campaign(&self, sides: &Sides, seed: u64) -> Result<Campaign> {
        self.search.campaign(sides, seed, &self.search.user_files(self.profile.path())?)
    }

    /// If the subject is a port, keeps to the rules and the mode that it answers.
    pub fn fit_to_port(&self, campaign: &mut Campaign, sides: &Sides) -> Result<()> {
        let Some(port) = sides.port() else { return Ok(()) };
        let offered = Vec::from_iter(port.rules.iter().map(|rule| rule.name));
        if let Some(name) = self.search.rules.iter().find(|it| !offered.contains(&it.as_str())) {
            bail!("the port does not answer `{name}`; it offers: {}", offered.join(", "));
        }
        let asks_something = |batch: &Batch| {
            let actions =
                batch.indices().take(CASES_TO_LOOK_AT).flat_map(|n| batch.case(n).actions);
            let mut pieces = actions.flat_map(|action| {
                Gesture::of(&action).map_or(vec![action], |order| order.pieces().to_vec())
            });
            pieces.any(|action| port.scope.has_action(&action))
        };
        campaign.batches.retain(|batch| offered.contains(&batch.rule.name));
        for batch in &mut campaign.batches {
            batch.mode = if let [only] = port.scope.modes[..] { Some(only) } else { None };
            if asks_something(batch) { self.search.thin_out(batch) } else { batch.end = 0 }
        }
        Ok(())
    }

    /// Says whether it passed.
    pub fn print(&self, report: Report, expected: Option<Arc<Expected>>) -> Result<bool> {
        let Some(expected) = expected else {
            match self.output.format {
                ReportFormat::Json => print_json(&report.to_json())?,
                _ => print_text(&report.to_text())?,
            }
            return Ok(report.passed());
        };
        self.expected.score(report, &expected, &self.search.out, &self.output)
    }
}
