//! The spreads as JSON.

use std::collections::BTreeMap;

use dune_core::sides::SideKind;
use serde::Serialize;
use serde_json::Value;

use super::extremes::Extremes;
use super::{Gap, Measured, Measurements};
use crate::claims::evidence::Evidence;
use crate::report::Envelope;
use crate::report::spread::Spread;

#[derive(Serialize)]
struct MeasurementsJson<'a> {
    oracle: &'a SideKind,
    by: Option<&'a str>,
    statements: Vec<StatementJson<'a>>,
}

#[derive(Serialize)]
struct StatementJson<'a> {
    claim: &'a str,
    id: &'a str,
    text: &'a str,
    #[serde(flatten)]
    evidence: &'a Evidence,
    missing: BTreeMap<&'a str, &'a Gap>,
    modes_differ: bool,
    values: BTreeMap<&'a str, &'a Spread>,
    extremes: BTreeMap<&'a str, Extremes>,
    groups: Vec<GroupJson<'a>>,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    value: &'a Value,
    values: BTreeMap<&'a str, &'a Spread>,
}

impl Measurements<'_> {
    pub fn to_json(&self) -> impl Serialize {
        let Self { oracle, by, statements, .. } = self;
        let statements = statements.iter().map(Measured::to_json).collect();
        Envelope::new(self.passed(), MeasurementsJson { oracle, by: *by, statements })
    }
}

impl Measured<'_> {
    fn to_json(&self) -> StatementJson<'_> {
        let columns = || self.columns.iter();
        let groups = self.columns[0].groups.iter().enumerate().map(|(n, (value, _))| GroupJson {
            value,
            values: columns().map(|it| (it.name, &it.groups[n].1)).collect(),
        });
        StatementJson {
            claim: &self.claim.id,
            id: &self.statement.id,
            text: &self.statement.text,
            evidence: &self.evidence,
            missing: columns().filter_map(|it| Some((it.name, it.gap.as_ref()?))).collect(),
            modes_differ: self.modes_differ(),
            values: columns().map(|it| (it.name, &it.whole)).collect(),
            extremes: columns().filter_map(|it| Some((it.name, self.extremes(it)?))).collect(),
            groups: groups.collect(),
        }
    }
}
