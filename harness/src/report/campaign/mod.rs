//! The result of `verify`, `fuzz` and `diff`.

mod json;
mod text;

use dune_core::campaign::{Failure, RuleResult};
use dune_core::sides::{SideKind, Sides};
use indicatif::HumanCount;

pub use json::CampaignJson;

use super::failure::FailureReport;
use super::port::PortReport;

pub struct Report {
    pub sides: Sides,
    pub seed: Option<u64>,
    pub rules: Vec<RuleResult>,
    pub failures: Vec<Failure>,
    /// What was asked for, if the run was stopped before that.
    pub cut_short: Option<String>,
    /// The hash of the user's scripts.
    pub data: Option<String>,
    /// Whether the user chose one mode, so that a full run can't meet every kind of outcome.
    pub has_one_mode: bool,
    /// How many different things the cases did, if the run counted them.
    pub features: Option<u32>,
}

impl Report {
    pub fn new(sides: Sides, seed: Option<u64>, results: (Vec<RuleResult>, Vec<Failure>)) -> Self {
        let (rules, failures) = results;
        Self {
            sides,
            seed,
            rules,
            failures,
            cut_short: None,
            data: None,
            has_one_mode: false,
            features: None,
        }
    }

    fn shortfalls(&self, result: &RuleResult) -> Vec<String> {
        // The recordings are always a full run, and a port's run never is.
        result.shortfalls(match self.sides.oracle {
            SideKind::Recorded(_) => 0,
            _ if self.has_one_mode || self.sides.port().is_some() => u64::MAX,
            _ => result.rule.full_run,
        })
    }

    pub fn passed(&self) -> bool {
        self.cut_short.is_none()
            && self.port().is_none_or(|port| port.has_answered())
            && self.rules.iter().all(|it| !it.has_failed() && self.shortfalls(it).is_empty())
    }

    pub fn compared(&self) -> HumanCount {
        HumanCount(self.rules.iter().map(|it| it.tally.cases - it.tally.undefined + it.fixed).sum())
    }

    pub fn of_failure<'a>(&'a self, failure: &'a Failure) -> FailureReport<'a> {
        FailureReport { failure, sides: &self.sides }
    }

    fn port(&self) -> Option<PortReport<'_>> {
        self.sides.port().map(PortReport::of)
    }
}
