//! The result of `verify`, `fuzz` and `diff`.

mod json;
mod reach;
mod text;

use std::collections::BTreeMap;

use dune_core::campaign::{Failure, Reach, RuleResult};
use dune_core::sides::{SideKind, Sides};
use indicatif::HumanCount;

pub use json::{CampaignJson, CauseJson};

use super::failure::FailureReport;
use super::offer::Lacking;
use super::port::PortReport;
use crate::causes::Cause;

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
    /// How far `fuzz` got.
    pub reach: Option<Reach>,
    /// As it stood before any failure was shrunk.
    pub port: Option<PortReport>,
    pub lacking: Option<Lacking>,
}

impl Report {
    pub fn new(sides: Sides, seed: Option<u64>, results: (Vec<RuleResult>, Vec<Failure>)) -> Self {
        let (rules, failures) = results;
        Self {
            lacking: Lacking::of(&sides, &rules),
            port: sides.port().map(PortReport::of),
            sides,
            seed,
            rules,
            failures,
            cut_short: None,
            data: None,
            has_one_mode: false,
            reach: None,
        }
    }

    pub fn shortfalls(&self, result: &RuleResult) -> Vec<String> {
        // The recordings are always a full run, and a port's or another game's never is.
        result.shortfalls(match self.sides.oracle {
            SideKind::Recorded(_) => 0,
            _ if self.has_one_mode || self.port.is_some() || self.lacking.is_some() => u64::MAX,
            _ => result.rule.full_run,
        })
    }

    pub fn passed(&self) -> bool {
        self.cut_short.is_none()
            && self.port.as_ref().is_none_or(|port| port.has_answered())
            && self.rules.iter().all(|it| !it.has_failed() && self.shortfalls(it).is_empty())
    }

    pub fn compared(&self) -> HumanCount {
        HumanCount(self.rules.iter().map(|it| it.total().compared()).sum())
    }

    /// The part of each rule's compared cases that a cause accounts for.
    pub fn shares(&self, cause: &Cause) -> BTreeMap<&'static str, f64> {
        let counts = cause.counts();
        let share = |it: &RuleResult| {
            Some((
                it.rule.name,
                *counts.get(it.rule.name)? as f64 / it.total().compared().max(1) as f64,
            ))
        };
        self.rules.iter().filter_map(share).collect()
    }

    pub fn of_failure<'a>(&'a self, failure: &'a Failure) -> FailureReport<'a> {
        FailureReport { failure, sides: &self.sides }
    }
}
