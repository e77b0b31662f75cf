//! The result of `diff` as JSON. `docs/reference/json.md` describes the fields.

use dune_engine::Mode;
use serde::Serialize;

use super::{Change, DiffReport};
use crate::changes::{Edits, Expectation, OtherFailure, Survival};
use crate::report::Envelope;
use crate::report::campaign::CampaignJson;
use crate::report::failure::FailureJson;

#[derive(Serialize)]
struct DiffJson<'a> {
    #[serde(flatten)]
    campaign: CampaignJson<'a, CauseJson<'a>>,
    shortfalls: Vec<String>,
    changed: &'a [Change<'a>],
    unreached: Vec<&'a Change<'a>>,
    unexplained: &'a [String],
    #[serde(flatten)]
    renamed_and_removed: &'a Edits,
    survived_by_one: &'a [Survival],
    expected: &'a [Expectation],
    stopped_early: bool,
}

#[derive(Serialize)]
struct CauseJson<'a> {
    #[serde(flatten)]
    failure: FailureJson<'a>,
    mode: Mode,
    functions: Vec<String>,
    also: &'a [OtherFailure],
}

impl DiffReport<'_> {
    pub fn to_json(&self) -> impl Serialize {
        let causes = self.causes.iter().map(|cause| CauseJson {
            failure: self.campaign.of_failure(&cause.failure).to_json(),
            mode: cause.mode(),
            functions: self.focus.reach.edits.names(&cause.edits),
            also: &cause.also,
        });
        let json = DiffJson {
            campaign: self.campaign.json_with(causes.collect()),
            shortfalls: self.shortfalls(),
            changed: &self.changes,
            unreached: self.unreached(),
            unexplained: &self.focus.reach.unexplained,
            renamed_and_removed: &self.focus.reach.edits,
            survived_by_one: &self.survivals,
            expected: &self.focus.expected.entries,
            stopped_early: self.focus.has_stopped_early(),
        };
        Envelope::new(self.passed(), json)
    }
}
