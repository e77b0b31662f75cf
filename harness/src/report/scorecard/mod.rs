//! Where a port or a fork differs from the oracle: a verdict for each rule, and the causes.

mod document;

use std::collections::BTreeMap;

use dune_core::campaign::RuleResult;
use dune_core::rules::{RULES, Tally};
use serde::Serialize;

use super::campaign::{CampaignJson, CauseJson};
use super::{Envelope, Report};
use crate::causes::{Cause, Expectation, Expected};

pub struct Scorecard<'a> {
    /// Its failures have been sorted into the causes.
    pub report: Report,
    /// The commonest first.
    pub causes: Vec<Cause>,
    expected: &'a Expected,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
enum Status {
    Agrees,
    Differs,
    Expected,
    Declined,
    #[strum(to_string = "fell short")]
    FellShort,
    #[strum(to_string = "not offered")]
    NotOffered,
}

/// A rule's cases, the fixed ones included.
#[derive(Serialize)]
struct Row {
    rule: &'static str,
    status: Status,
    agree: u64,
    differ: u64,
    expected: u64,
    declined: u64,
    /// Those that are undefined, or in which nothing that the subject answers for happened.
    untested: u64,
}

#[derive(Serialize)]
struct ScorecardJson<'a> {
    #[serde(flatten)]
    campaign: CampaignJson<'a, CauseJson<'a>>,
    scorecard: Vec<Row>,
    declines: BTreeMap<String, u64>,
    expected: &'a [Expectation],
    gone: Vec<&'a Expectation>,
    shortfalls: Vec<String>,
}

impl<'a> Scorecard<'a> {
    pub const GENERATOR: &'static str = "dune-verify scorecard";

    pub fn new(report: Report, mut causes: Vec<Cause>, expected: &'a Expected) -> Self {
        let share = |cause: &Cause| report.shares(cause).into_values().fold(0.0, f64::max);
        causes.sort_by(|one, other| share(other).total_cmp(&share(one)));
        Self { report, causes, expected }
    }

    pub fn passed(&self) -> bool {
        self.report.passed() && self.shortfalls().is_empty()
    }

    /// Besides those of each rule.
    fn shortfalls(&self) -> Vec<String> {
        let mut found = self.expected.shortfalls(&self.report.rules);
        found.extend((self.report.compared().0 == 0).then(|| "no case was compared".to_owned()));
        found
    }

    fn row(&self, result: &RuleResult) -> Row {
        let total = result.total();
        let status = match result {
            _ if result.has_failed() => Status::Differs,
            _ if !self.report.shortfalls(result).is_empty() => Status::FellShort,
            _ if result.expected > 0 => Status::Expected,
            _ if total.compared() == 0 => Status::Declined,
            _ => Status::Agrees,
        };
        Row {
            rule: result.rule.name,
            status,
            agree: total.compared() - total.diverged,
            differ: result.diverged(),
            expected: result.expected,
            declined: total.declined(),
            untested: total.undefined + total.untested,
        }
    }

    /// The rules that ran, and then those that could not.
    fn rows(&self) -> Vec<Row> {
        let lacking = RULES.iter().filter(|rule| !self.report.sides.offers(rule));
        let not_offered =
            |&rule| Row { status: Status::NotOffered, ..self.row(&RuleResult::new(rule)) };
        self.report.rules.iter().map(|it| self.row(it)).chain(lacking.map(not_offered)).collect()
    }

    fn declines(&self) -> BTreeMap<String, u64> {
        let mut all = Tally::default();
        self.report.rules.iter().for_each(|it| all.add(&it.total()));
        all.declines
    }

    /// The entries that matched no case of a rule that ran.
    fn gone(&self) -> Vec<&'a Expectation> {
        let has_run = |name: &String| self.report.rules.iter().any(|it| it.rule.name == name);
        self.expected.unmatched().filter(|entry| entry.rule.as_ref().is_none_or(has_run)).collect()
    }

    pub fn to_json(&self) -> impl Serialize {
        let causes = self.causes.iter().map(|cause| self.report.cause_json(cause));
        let json = ScorecardJson {
            campaign: self.report.json_with(causes.collect()),
            scorecard: self.rows(),
            declines: self.declines(),
            expected: &self.expected.entries,
            gone: self.gone(),
            shortfalls: self.shortfalls(),
        };
        Envelope::new(self.passed(), json)
    }
}
