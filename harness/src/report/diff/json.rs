//! The result of `diff` as JSON. `docs/reference/json.md` describes the fields.

use serde::Serialize;

use super::{Change, DiffReport};
use crate::causes::Expectation;
use crate::changes::{Edits, Survival};
use crate::report::Envelope;
use crate::report::campaign::{CampaignJson, CauseJson};

#[derive(Serialize)]
struct DiffJson<'a> {
    #[serde(flatten)]
    campaign: CampaignJson<'a, EditsCauseJson<'a>>,
    shortfalls: Vec<String>,
    changed: &'a [Change<'a>],
    unreached: Vec<&'a Change<'a>>,
    unexplained: &'a [String],
    #[serde(flatten)]
    renamed_and_removed: &'a Edits,
    crashes: Vec<CauseJson<'a>>,
    survived_by_one: &'a [Survival],
    expected: &'a [Expectation],
    stopped_early: bool,
}

#[derive(Serialize)]
struct EditsCauseJson<'a> {
    #[serde(flatten)]
    cause: CauseJson<'a>,
    functions: Vec<String>,
}

impl DiffReport<'_> {
    pub fn to_json(&self) -> impl Serialize {
        let causes = self.causes.iter().map(|cause| EditsCauseJson {
            cause: self.campaign.cause_json(cause),
            functions: self.focus.reach.edits.names(&cause.edits),
        });
        let json = DiffJson {
            campaign: self.campaign.json_with(causes.collect()),
            shortfalls: self.shortfalls(),
            changed: &self.changes,
            unreached: self.unreached(),
            unexplained: &self.focus.reach.unexplained,
            renamed_and_removed: &self.focus.reach.edits,
            crashes: self.crashes.iter().map(|it| self.campaign.cause_json(it)).collect(),
            survived_by_one: &self.survivals,
            expected: &self.focus.expected.entries,
            stopped_early: self.focus.has_stopped_early(),
        };
        Envelope::new(self.passed(), json)
    }
}
