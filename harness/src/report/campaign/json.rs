//! A campaign's result as JSON.

use std::collections::BTreeMap;

use dune_core::campaign::RuleResult;
use dune_core::sides::SideKind;
use dune_engine::Mode;
use serde::Serialize;

use super::Report;
use super::reach::Unreached;
use crate::causes::{Cause, Member};
use crate::report::Envelope;
use crate::report::failure::FailureJson;
use crate::report::offer::Lacking;
use crate::report::port::PortReport;

/// `diff` has more to say of each failure.
#[derive(Serialize)]
pub struct CampaignJson<'a, Failure> {
    oracle: &'a SideKind,
    old: Option<&'a SideKind>,
    port: Option<&'a PortReport>,
    lacking: Option<&'a Lacking>,
    seed: Option<u64>,
    features: Option<u32>,
    last_new_seconds: Option<f64>,
    unreached: Option<Unreached>,
    data: Option<&'a str>,
    cut_short: bool,
    identical: bool,
    rules: Vec<RuleJson<'a>>,
    failures: Vec<Failure>,
}

#[derive(Serialize)]
struct RuleJson<'a> {
    name: &'a str,
    cases: u64,
    diverged: u64,
    undefined: u64,
    refusals: &'a BTreeMap<String, u64>,
    expected: u64,
    missing_function: Option<&'a str>,
    fixed_cases: u64,
    frames: u64,
    seconds: f64,
    outcomes: BTreeMap<&'a str, u64>,
    shortfalls: Vec<String>,
}

#[derive(Serialize)]
pub struct CauseJson<'a> {
    #[serde(flatten)]
    failure: FailureJson<'a>,
    mode: Mode,
    function: &'a str,
    fields: &'a [String],
    /// Of its own rule's cases, and of each rule's, from 0 to 1.
    share: f64,
    shares: BTreeMap<&'a str, f64>,
    also: &'a [Member],
}

impl Report {
    pub fn cause_json<'a>(&'a self, cause: &'a Cause) -> CauseJson<'a> {
        let shares = self.shares(cause);
        CauseJson {
            failure: self.of_failure(&cause.failure).to_json(),
            mode: cause.mode(),
            function: cause.function(),
            fields: &cause.fields,
            share: shares[cause.failure.rule.name],
            shares,
            also: &cause.members[1..],
        }
    }

    pub fn to_json(&self) -> impl Serialize {
        let failures = self.failures.iter().map(|it| self.of_failure(it).to_json());
        Envelope::new(self.passed(), self.json_with(failures.collect()))
    }

    pub fn json_with<F>(&self, failures: Vec<F>) -> CampaignJson<'_, F> {
        CampaignJson {
            oracle: &self.sides.oracle,
            old: Some(&self.sides.subject).filter(|it| it.live().is_some()),
            port: self.port.as_ref(),
            lacking: self.lacking.as_ref(),
            seed: self.seed,
            features: self.reach.as_ref().map(|it| it.features),
            last_new_seconds: self
                .reach
                .as_ref()
                .and_then(|it| Some(it.latest_find?.0.as_secs_f64())),
            unreached: self.unreached(),
            data: self.data.as_deref(),
            cut_short: self.cut_short.is_some(),
            identical: self.sides.are_one_executable(),
            rules: self.rules.iter().map(|it| self.rule_json(it)).collect(),
            failures,
        }
    }

    fn rule_json<'a>(&self, result: &'a RuleResult) -> RuleJson<'a> {
        RuleJson {
            name: result.rule.name,
            cases: result.tally.cases,
            diverged: result.diverged(),
            undefined: result.tally.undefined,
            refusals: &result.tally.refusals,
            expected: result.expected,
            missing_function: result.missing.as_ref().map(|it| it.0.as_str()),
            fixed_cases: result.fixed.compared(),
            frames: result.tally.frames,
            seconds: result.seconds,
            outcomes: result.kinds().collect(),
            shortfalls: self.shortfalls(result),
        }
    }
}
