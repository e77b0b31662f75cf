//! The spread of each `let` over a statement's cases. `docs/reference/claim-files.md` describes the results.

mod csv;
mod extremes;
mod json;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use dune_core::cases::Flaw;
use dune_core::sides::SideKind;
use dune_core::support::text::suggest;
use serde::Serialize;
use serde_json::Value;

use super::claim::{Claim, Statement};
use super::evidence::Evidence;
use super::experiment::Experiment;
use super::judge::Judge;
use super::search::Search;
use super::setting::Setting;
use super::trial::{Choice, Reading, Row, Trials};
use super::values::Named;
use super::{flaw, scripts};
use crate::report::caveats;
use crate::report::chance::SEED_KEYS;
use crate::report::spread::Spread;

pub struct Measurements<'a> {
    pub statements: Vec<Measured<'a>>,
    pub oracle: SideKind,
    pub setting: Setting,
    /// The name for each of whose values there is a row.
    pub by: Option<&'a str>,
}

pub struct Measured<'a> {
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub experiment: &'a Experiment,
    evidence: Evidence,
    pub columns: Vec<Column<'a>>,
    /// As for all the measurements, if the statement has that name.
    pub by: Option<&'a str>,
    rows: Vec<Row>,
}

/// A `let`, or `expect`.
pub struct Column<'a> {
    pub name: &'a str,
    /// Among a row's readings.
    place: usize,
    pub whole: Spread,
    /// For each value of the name in `by`.
    pub groups: Vec<(Value, Spread)>,
    gap: Option<Gap>,
}

/// The cases that gave a column no value.
#[derive(Serialize)]
struct Gap {
    count: usize,
    /// That of the first.
    reason: String,
}

impl Judge<'_> {
    /// Undecidable statements are left out.
    pub fn measure<'a>(
        &self,
        claims: &'a [Claim],
        by: Option<&'a str>,
    ) -> Result<Vec<Measured<'a>>> {
        check(claims, by)?;
        let measured = self.each_statement(claims, |claim, statement, oracle| {
            let Some(experiment) = &statement.experiment else { return Ok(None) };
            let trials = Trials::of(self, claim, statement, experiment, oracle)?;
            let trials = Trials { measures: true, ..trials };
            let mut search = Search::of(&trials, oracle)?;
            if search.idles && scripts::would_decide(&trials, &search) {
                search.evidence.caveats.insert(caveats::IDLE);
            }
            let Search { evidence, rows, .. } = search;
            let groups = groups(experiment, &rows, by);
            let columns = columns(experiment, &rows, &groups)
                .map_err(|(at, reason)| claim.file.error_at(&at, &reason))?;
            let by = by.filter(|_| !groups.is_empty());
            Ok(Some(Measured { claim, statement, experiment, evidence, columns, by, rows }))
        })?;
        Ok(measured.into_iter().flatten().collect())
    }
}

/// What can be found wrong before any case runs.
fn check(claims: &[Claim], by: Option<&str>) -> Result<()> {
    let has_any = claims.iter().any(|claim| claim.experiments().next().is_some());
    ensure!(has_any, "there is nothing to measure: every statement is undecidable");
    let mut names = BTreeSet::new();
    for claim in claims {
        for experiment in claim.experiments() {
            if experiment.lets.is_empty() && experiment.expect.is_none() {
                let reason =
                    "there is nothing to measure; name a value, as in let.ticks = \"after.reply\"";
                return Err(claim.file.error_at(&experiment.at, reason));
            }
            names.extend(experiment.vary.keys().map(String::as_str));
            names.extend(claim.game.model().is_none().then_some("mode"));
        }
    }
    if let Some(name) = by.filter(|name| !names.contains(name)) {
        bail!(
            "--by needs a varied name, and no statement varies `{name}`. {}",
            suggest(name, names)
        );
    }
    Ok(())
}

/// The rows of each value of a varied name. Empty if the statement has no such name.
fn groups<'r>(
    experiment: &Experiment,
    rows: &'r [Row],
    by: Option<&str>,
) -> Vec<(Value, Vec<&'r Row>)> {
    let values = |row: &Row| row.choice.values(experiment);
    let Some(axis) = values(&rows[0]).iter().position(|(name, _)| Some(name.as_str()) == by) else {
        return Vec::new();
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        let of_mode = u64::from(row.choice.mode != rows[0].choice.mode);
        groups.entry(*row.choice.picks.get(axis).unwrap_or(&of_mode)).or_default().push(row);
    }
    groups.into_values().map(|rows| (values(rows[0]).remove(axis).1, rows)).collect()
}

/// Those that have a value in some case, or are missing for a reason.
fn columns<'a>(
    experiment: &'a Experiment,
    rows: &[Row],
    groups: &[(Value, Vec<&Row>)],
) -> Result<Vec<Column<'a>>, Flaw> {
    let lets = experiment.lets.iter().map(|(name, definition)| (name.as_str(), definition));
    let expect = experiment.expect.iter().filter(|_| !experiment.lets.contains_key("expect"));
    let mut columns = Vec::new();
    for (place, (name, definition)) in lets.chain(expect.map(|it| ("expect", it))).enumerate() {
        let (mut missing, mut failed) = (None, None);
        for row in rows {
            match &row.readings[place] {
                Reading::Value(_) => {}
                Reading::Missing(reason) => missing = missing.or(Some(reason)),
                Reading::Failed(flaw) => failed = failed.or(Some(flaw)),
            }
        }
        let whole = spread(rows, place);
        if whole.count > 0 || missing.is_some() {
            let reason = missing.or(failed.map(|(_, reason)| reason)).cloned();
            let gap = reason.map(|reason| Gap { count: rows.len() - whole.count, reason });
            let groups =
                groups.iter().map(|it| (it.0.clone(), spread(it.1.iter().copied(), place)));
            columns.push(Column { name, place, whole, groups: groups.collect(), gap });
        // One that came by `like` may be meant for another case.
        } else if let Some(flaw) = failed.filter(|_| experiment.is_own(definition)) {
            return Err(flaw.clone());
        }
    }
    if columns.is_empty() {
        let reason = "there is nothing to measure: no `let` gives a number, a truth or a name";
        return flaw(&experiment.at, reason);
    }
    Ok(columns)
}

fn spread<'a>(rows: impl IntoIterator<Item = &'a Row>, place: usize) -> Spread {
    let value = |row: &'a Row| Some((row.value(place)?, (&row.choice.picks, row.choice.seeds)));
    let (values, combinations): (Vec<_>, BTreeSet<_>) = rows.into_iter().filter_map(value).unzip();
    Spread::of(&values, combinations.len())
}

impl Row {
    fn value(&self, place: usize) -> Option<&Value> {
        if let Reading::Value(value) = &self.readings[place] { value.as_ref() } else { None }
    }
}

impl Measurements<'_> {
    pub fn passed(&self) -> bool {
        self.statements.iter().all(|it| it.shortfall().is_none())
    }

    /// Who answered, and with whose scripts.
    pub fn oracles(&self) -> Vec<String> {
        let bases = BTreeSet::from_iter(self.statements.iter().map(|it| it.evidence.basis));
        let told = bases.iter().map(|it| format!("Answered by {}.", it.answerer(&self.oracle)));
        let mut lines = Vec::from_iter(told.chain(self.setting.own_scripts()));
        lines.dedup();
        lines
    }
}

impl Measured<'_> {
    fn name(&self) -> String {
        format!("{}/{}", self.claim.id, self.statement.id)
    }

    /// The varied names, `mode`, and the seeds that were varied unasked.
    fn varied(&self, row: &Row) -> Named {
        let is_varied = SEED_KEYS.map(|key| self.evidence.varied_seeds.contains(&key));
        let seeds = [0, 1].map(|n| row.choice.seeds[n].filter(|_| is_varied[n]));
        Choice { seeds, ..row.choice.clone() }.values(self.experiment)
    }

    fn shortfall(&self) -> Option<String> {
        match self.columns.iter().find(|column| column.whole.count == 0) {
            Some(column) => Some(format!("no case gave `{}` a value", column.name)),
            None => self.evidence.is_mostly_undefined().then(|| {
                "half or more of its cases are undefined; rule those out with `when`".to_owned()
            }),
        }
    }

    fn modes_differ(&self) -> bool {
        let mut seen = BTreeMap::new();
        self.rows.iter().any(|row| {
            let first = *seen.entry((&row.choice.picks, row.choice.seeds)).or_insert(row);
            self.columns.iter().any(|it| first.value(it.place) != row.value(it.place))
        })
    }

    /// How it was tried, and by whom.
    pub fn grounds(&self) -> String {
        let modes = match [self.rows.first(), self.rows.last()].map(|row| row?.choice.mode) {
            [Some(first), Some(last)] if first == last => format!(", in {first} mode"),
            [Some(_), _] => ", in both modes".to_owned(),
            _ => String::new(),
        };
        format!("{} ({}).", self.evidence.extent(&modes), self.evidence.basis)
    }

    /// What a reader must know besides figures that are given by this name.
    pub fn notes(&self, by: Option<&str>) -> Vec<String> {
        let gaps = self.columns.iter().filter_map(|Column { name, gap, .. }| {
            let Gap { count, reason } = gap.as_ref()?;
            Some(format!("`{name}` has no value in {count} of the cases: {reason}."))
        });
        let modes = (by != Some("mode") && self.modes_differ())
            .then(|| "The two modes differ, and `--by mode` shows each.".to_owned());
        let short = self.shortfall().map(|why| format!("Fell short: {why}."));
        let caveats = self.evidence.caveats.iter().map(|caveat| format!("Caveat: {caveat}"));
        gaps.chain(modes).chain(caveats).chain(short).collect()
    }
}
