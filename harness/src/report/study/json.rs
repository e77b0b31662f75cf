//! Many seeds as JSON, and as rows for a spreadsheet.

use std::collections::BTreeMap;

use anyhow::Result;
use dune_core::sides::SideKind;
use serde::Serialize;

use super::change::Change;
use super::{Measure, Run, Series, Study};
use crate::report::spread::Spread;
use crate::report::{Envelope, csv};

const COLUMNS: [&str; 13] = [
    "seed",
    "ended",
    "reason",
    "ticks",
    "first_attack",
    "income",
    "income_a_minute",
    "units_lost",
    "structures_lost",
    "score",
    "failed_orders",
    "frames",
    "passed",
];

#[derive(Serialize)]
struct StudyJson<'a, F> {
    oracle: &'a SideKind,
    caveats: Vec<&'a str>,
    cut_short: bool,
    #[serde(flatten)]
    own: SeriesJson<'a, F>,
    against: Option<SeriesJson<'a, F>>,
    changes: Option<BTreeMap<Measure, Change>>,
}

#[derive(Serialize)]
struct SeriesJson<'a, F> {
    scenario: &'a str,
    spreads: BTreeMap<Measure, Spread>,
    runs: &'a [Run],
    failed: Option<F>,
}

impl Series {
    fn to_json(&self) -> SeriesJson<'_, impl Serialize> {
        SeriesJson {
            scenario: &self.name,
            spreads: Measure::ALL.map(|it| (it, self.spread(it))).into(),
            runs: &self.runs,
            failed: self.failed.as_ref().map(|it| it.to_json()),
        }
    }
}

impl Study {
    pub fn to_json(&self) -> impl Serialize {
        let changes = |other| Measure::ALL.map(|it| (it, Change::of(it, &self.own, other))).into();
        let json = StudyJson {
            oracle: &self.sides.oracle,
            caveats: self.caveats(),
            cut_short: self.is_interrupted,
            own: self.own.to_json(),
            against: self.against.as_ref().map(Series::to_json),
            changes: self.against.as_ref().map(changes),
        };
        Envelope::new(self.passed(), json)
    }

    pub fn to_csv(&self) -> Result<String> {
        let mut lines = vec![format!("scenario,{}", COLUMNS.join(","))];
        for series in self.all() {
            for run in &series.runs {
                let record = serde_json::to_value(run)?;
                let cells = COLUMNS.map(|key| csv::cell(record.get(key)));
                lines.push(format!("{},{}", csv::text(&series.name), cells.join(",")));
            }
        }
        Ok(lines.join("\n"))
    }
}
