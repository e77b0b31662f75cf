//! The spreads as JSON.

use std::collections::BTreeMap;

use dune_core::sides::SideKind;
use serde::Serialize;
use serde_json::Value;

use super::{Measured, Measurements, Spread};
use crate::claims::result::Basis;
use crate::report::Envelope;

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
    oracle: Basis,
    cases: usize,
    undefined: u64,
    exhaustive: bool,
    seed: Option<u64>,
    varied_seeds: &'a [&'a str],
    missing: BTreeMap<&'a str, MissingJson<'a>>,
    caveats: &'a [&'a str],
    modes_differ: bool,
    values: BTreeMap<&'a str, Spread>,
    groups: Vec<GroupJson<'a>>,
}

#[derive(Serialize)]
struct MissingJson<'a> {
    count: usize,
    reason: &'a str,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    value: &'a Value,
    values: BTreeMap<&'a str, Spread>,
}

impl Measurements<'_> {
    pub fn to_json(&self) -> impl Serialize {
        let by = self.by.as_deref();
        let statements = self.statements.iter().map(|it| it.to_json(by)).collect();
        Envelope::new(self.passed(), MeasurementsJson { oracle: &self.oracle, by, statements })
    }
}

impl Measured<'_> {
    fn to_json(&self, by: Option<&str>) -> StatementJson<'_> {
        let names = || self.columns.iter().map(|column| column.name.as_str());
        let group = |(value, spreads)| GroupJson { value, values: names().zip(spreads).collect() };
        let missing = self.columns.iter().enumerate().filter_map(|(n, column)| {
            let reason = column.gap.as_deref()?;
            Some((column.name.as_str(), MissingJson { count: self.missing(n), reason }))
        });
        let seed = self.sampling.sample_seed();
        StatementJson {
            claim: &self.claim.id,
            id: &self.statement.id,
            text: &self.statement.text,
            oracle: self.basis,
            cases: self.cases(),
            undefined: self.undefined,
            exhaustive: seed.is_none(),
            seed,
            varied_seeds: &self.sampling.varied_seeds,
            missing: missing.collect(),
            caveats: &self.caveats,
            modes_differ: self.modes_differ(),
            values: names().enumerate().map(|(n, name)| (name, self.spread(n))).collect(),
            groups: self.grouped(by).into_iter().map(group).collect(),
        }
    }
}
