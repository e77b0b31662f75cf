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
    /// Whether a full run must meet both modes and every kind of outcome.
    pub needs_variety: bool,
    /// How many different things the cases did, if the run counted them.
    pub features: Option<u32>,
}

impl Report {
    pub fn new(
        sides: Sides,
        seed: Option<u64>,
        (rules, failures): (Vec<RuleResult>, Vec<Failure>),
    ) -> Self {
        let needs_variety = sides.port().is_none();
        Self {
            sides,
            seed,
            rules,
            failures,
            cut_short: None,
            data: None,
            needs_variety,
            features: None,
        }
    }

    pub fn shortfalls(&self, report: &RuleResult) -> Vec<String> {
        // The recordings are always a full run.
        report.shortfalls(match self.sides.oracle {
            SideKind::Recorded(_) => 0,
            _ if self.needs_variety => report.rule.full_run,
            _ => u64::MAX,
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
