//! The result of `diff` as JSON. `docs/reference/json.md` describes the fields.

use std::collections::BTreeSet;

use dune_engine::Mode;
use serde::Serialize;

use super::DiffReport;
use crate::changes::{Cause, Edit, Evidence, Expectation, Finding, Sort, Survival};
use crate::report::Envelope;
use crate::report::campaign::CampaignJson;
use crate::report::failure::FailureJson;

#[derive(Serialize)]
struct Diff<'a> {
    #[serde(flatten)]
    campaign: Envelope<CampaignJson<'a, Failure<'a>>>,
    shortfalls: Vec<String>,
    changed: Vec<Change<'a>>,
    unreached: Vec<Change<'a>>,
    unexplained: &'a [String],
    renamed: &'a [[String; 2]],
    removed: Vec<Removed<'a>>,
    survived_by_one: Vec<SurvivedByOne<'a>>,
    expected: &'a [Expectation],
    stopped_early: bool,
}

#[derive(Serialize)]
struct Failure<'a> {
    /// The fields that `verify` has too.
    #[serde(flatten)]
    shared: FailureJson<'a>,
    mode: Mode,
    functions: Vec<&'a str>,
    also: Vec<OtherFailure<'a>>,
}

#[derive(Serialize)]
struct OtherFailure<'a> {
    rule: &'a str,
    mode: Mode,
    field: &'a str,
}

#[derive(Serialize)]
struct Change<'a> {
    file: &'a str,
    function: &'a str,
    sort: Sort,
    lines: &'a BTreeSet<u32>,
    simulation: bool,
    reached: bool,
    evidence: Evidence,
    watched: usize,
    ran: usize,
    rules: &'a BTreeSet<&'static str>,
    unproven_lines: &'a BTreeSet<u32>,
    account: String,
}

#[derive(Serialize)]
struct Removed<'a> {
    file: &'a str,
    function: &'a str,
}

#[derive(Serialize)]
struct SurvivedByOne<'a> {
    refusal: &'a str,
    old: Option<&'a str>,
    new: Option<&'a str>,
    functions: Vec<&'a str>,
    expected: bool,
}

impl DiffReport<'_> {
    pub fn to_json(&self) -> impl Serialize {
        let (reach, failures) = (&self.focus.reach, self.causes.iter().map(|it| self.failure(it)));
        let removed = reach.edits.removed.iter().map(|[file, function]| Removed { file, function });
        Diff {
            campaign: self.campaign.json_with(self.passed(), failures.collect()),
            shortfalls: self.shortfalls(),
            changed: self.changes.iter().map(|it| self.change(it)).collect(),
            unreached: self.unreached().map(|it| self.change(it)).collect(),
            unexplained: &reach.unexplained,
            renamed: &reach.edits.renamed,
            removed: removed.collect(),
            survived_by_one: self.survivals.iter().map(|it| self.survived_by_one(it)).collect(),
            expected: &self.focus.expected.entries,
            stopped_early: self.focus.has_stopped_early(),
        }
    }

    fn failure<'a>(&'a self, cause: &'a Cause) -> Failure<'a> {
        let also =
            cause.also.iter().map(|(rule, mode, field)| OtherFailure { rule, mode: *mode, field });
        Failure {
            shared: self.campaign.of_failure(&cause.failure).to_json(),
            mode: cause.failure.case.world.mode(),
            functions: self.names(&cause.edits),
            also: also.collect(),
        }
    }

    fn change<'a>(&self, (edit, finding): &'a (&Edit, Finding)) -> Change<'a> {
        Change {
            file: &edit.file,
            function: &edit.name,
            sort: edit.sort,
            lines: &edit.lines,
            simulation: edit.can_touch_state,
            reached: !finding.rules.is_empty(),
            evidence: finding.evidence,
            watched: finding.watched,
            ran: finding.ran,
            rules: &finding.rules,
            unproven_lines: &finding.unproven,
            account: self.account(finding),
        }
    }

    fn survived_by_one<'a>(&'a self, survival: &'a Survival) -> SurvivedByOne<'a> {
        SurvivedByOne {
            refusal: &survival.refusal,
            old: survival.deaths[0].as_deref(),
            new: survival.deaths[1].as_deref(),
            functions: self.names(&survival.edits),
            expected: survival.is_expected,
        }
    }
}
