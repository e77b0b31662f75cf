//! The spread of each `let` over a statement's cases. `docs/reference/claim-files.md` describes the results.

mod csv;
mod json;
mod spread;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use dune_core::sides::SideKind;
use dune_core::support::text::suggest;
use indicatif::HumanCount;
use rayon::prelude::*;
use serde_json::Value;

use super::chance;
use super::claim::{Claim, Experiment, Statement};
use super::judge::Judge;
use super::oracle::Oracle;
use super::result::{Basis, Sampling};
use super::scripts;
use super::summary::own_scripts;
use super::trial::{self, Choice, Reading, named_seeds};
use crate::report::caveats;
use crate::report::chance::SEED_KEYS;

pub use spread::{Bar, Numbers, Shape, Spread};

pub struct Measurements<'a> {
    pub statements: Vec<Measured<'a>>,
    pub oracle: SideKind,
    /// The hash of the user's scripts.
    pub data: Option<String>,
    /// The name for each of whose values there is a row.
    pub by: Option<String>,
}

pub struct Measured<'a> {
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub basis: Basis,
    sampling: Sampling,
    undefined: u64,
    pub caveats: Vec<&'static str>,
    pub columns: Vec<Column>,
    rows: Vec<Row>,
}

/// A `let`, or `expect`.
pub struct Column {
    pub name: String,
    /// Why the first case that gave it no value did not.
    pub gap: Option<String>,
}

struct Row {
    choice: Choice,
    /// The varied names, `mode`, and the seeds that were varied unasked.
    varied: Vec<(String, Value)>,
    /// One for each column.
    values: Vec<Option<Value>>,
}

impl Judge<'_> {
    /// Statements with nothing to measure are left out.
    pub fn measure<'a>(&self, claims: &'a [Claim]) -> Result<Vec<Measured<'a>>> {
        let measure = |oracle: &mut Oracle, (claim, statement, experiment)| {
            self.measure_one(claim, statement, experiment, oracle)
        };
        // Collected first, so that the error reported is the first whatever the jobs.
        let measured: Vec<_> = measurable(claims)
            .into_par_iter()
            .map_init(|| Oracle::new(self.oracle), measure)
            .collect();
        measured.into_iter().collect()
    }

    fn measure_one<'a>(
        &self,
        claim: &'a Claim,
        statement: &'a Statement,
        experiment: &'a Experiment,
        oracle: &mut Oracle,
    ) -> Result<Measured<'a>> {
        let mut trials = self.trials(claim, statement, experiment, oracle)?;
        trials.measures = true;
        let mut search = chance::search(&trials, oracle)?;
        let basis = self.basis_of(&trials, &search)?;
        if search.idles && scripts::would_decide(&trials, &search) {
            search.caveats.insert(caveats::IDLE);
        }
        let (places, columns): (Vec<_>, Vec<_>) =
            columns(claim, statement, experiment, &search.rows)?.into_iter().unzip();
        let is_varied = SEED_KEYS.map(|key| search.sampling.varied_seeds.contains(&key));
        let row = |trial::Row { choice, readings, .. }| {
            let seeds = [0, 1].map(|n| choice.seeds[n].filter(|_| is_varied[n]));
            let value = |&n: &usize| match &readings[n] {
                Reading::Value(value) => Some(value.clone()),
                _ => None,
            };
            let varied = [trials.varied(&choice), named_seeds(seeds)].concat();
            Row { varied, values: places.iter().map(value).collect(), choice }
        };
        Ok(Measured {
            claim,
            statement,
            basis,
            sampling: search.sampling,
            undefined: search.undefined,
            caveats: search.caveats.into_iter().collect(),
            rows: search.rows.into_iter().map(row).collect(),
            columns,
        })
    }
}

fn measurable(claims: &[Claim]) -> Vec<(&Claim, &Statement, &Experiment)> {
    let statements =
        claims.iter().flat_map(|claim| claim.statements.iter().map(move |it| (claim, it)));
    statements.filter_map(|(claim, it)| Some((claim, it, it.experiment()?))).collect()
}

/// Those that have a value in some case, or are missing for a reason, each with its place among the readings.
fn columns(
    claim: &Claim,
    statement: &Statement,
    experiment: &Experiment,
    rows: &[trial::Row],
) -> Result<Vec<(usize, Column)>> {
    let lets = experiment.lets.iter().map(|(name, definition)| (name.as_str(), definition));
    let expect = experiment.expect.iter().filter(|_| !experiment.lets.contains_key("expect"));
    let mut columns = Vec::new();
    for (n, (name, definition)) in lets.chain(expect.map(|it| ("expect", it))).enumerate() {
        let (mut is_measured, mut missing, mut flaw) = (false, None, None);
        for row in rows {
            match &row.readings[n] {
                Reading::Value(_) => is_measured = true,
                Reading::Record => {}
                Reading::Missing(reason) => missing = missing.or(Some(*reason)),
                Reading::Failed(failed) => flaw = flaw.or(Some(failed)),
            }
        }
        if is_measured || missing.is_some() {
            let gap = missing.or(flaw.map(|(_, reason)| reason.as_str())).map(str::to_owned);
            columns.push((n, Column { name: name.to_owned(), gap }));
        // One that came by `like` may be meant for another case.
        } else if let Some((at, reason)) = flaw
            && definition.at.starts_with(&format!("{}.", statement.at))
        {
            return Err(claim.file.error_at(at, reason));
        }
    }
    if columns.is_empty() {
        let reason = "there is nothing to measure: no `let` gives a number, a truth or a name";
        return Err(claim.file.error_at(&statement.at, reason));
    }
    Ok(columns)
}

impl Measurements<'_> {
    /// What can be found wrong before any case runs.
    pub fn check(claims: &[Claim], by: Option<&str>) -> Result<()> {
        let statements = measurable(claims);
        ensure!(
            !statements.is_empty(),
            "there is nothing to measure: every statement is undecidable"
        );
        let mut names = BTreeSet::new();
        for (claim, statement, experiment) in statements {
            if experiment.lets.is_empty() && experiment.expect.is_none() {
                let reason =
                    "there is nothing to measure; name a value, as in let.ticks = \"after.reply\"";
                return Err(claim.file.error_at(&statement.at, reason));
            }
            names.extend(experiment.vary.keys().map(String::as_str));
            names.extend(claim.game.model().is_none().then_some("mode"));
        }
        match by.filter(|name| !names.contains(name)) {
            Some(name) => bail!(
                "--by needs a varied name, and no statement varies `{name}`. {}",
                suggest(name, names)
            ),
            None => Ok(()),
        }
    }

    pub fn passed(&self) -> bool {
        self.statements.iter().all(|it| it.shortfall().is_none())
    }

    /// Who answered, and with whose scripts.
    pub fn oracles(&self) -> Vec<String> {
        let told = |basis| match basis {
            Basis::Live | Basis::Recorded => format!("Answered by {}.", self.oracle),
            Basis::Engine => {
                "Answered by the engine only. Give --opendune DIR to ask OpenDUNE.".to_owned()
            }
            _ => "Answered by a model of another game, not by the game.".to_owned(),
        };
        let bases = BTreeSet::from_iter(self.statements.iter().map(|it| it.basis));
        let mut lines = Vec::from_iter(bases.into_iter().map(told));
        lines.dedup();
        lines.extend(self.data.as_deref().map(own_scripts));
        lines
    }

    /// All that qualifies the raw rows.
    pub fn remarks(&self) -> Vec<String> {
        let notes = self.statements.iter().flat_map(|it| {
            it.notes(Some("mode")).into_iter().map(|note| format!("{}: {note}", it.name()))
        });
        notes.chain(self.oracles()).collect()
    }
}

impl Measured<'_> {
    pub fn name(&self) -> String {
        format!("{}/{}", self.claim.id, self.statement.id)
    }

    pub fn cases(&self) -> usize {
        self.rows.len()
    }

    fn shortfall(&self) -> Option<String> {
        let is_empty = |&(n, _): &(usize, &Column)| self.missing(n) == self.cases();
        match self.columns.iter().enumerate().find(is_empty) {
            Some((_, column)) => Some(format!("no case gave `{}` a value", column.name)),
            None => (self.undefined >= self.cases() as u64).then(|| {
                "half or more of its cases are undefined; rule those out with `when`".to_owned()
            }),
        }
    }

    /// How many cases gave a column no value.
    fn missing(&self, column: usize) -> usize {
        self.rows.iter().filter(|row| row.values[column].is_none()).count()
    }

    /// Of one column, over every case.
    pub fn spread(&self, column: usize) -> Spread {
        spread_of(self.rows.iter(), column)
    }

    /// For each value of a varied name, the spread of every column. Empty if the statement has no such name.
    pub fn grouped(&self, by: Option<&str>) -> Vec<(&Value, Vec<Spread>)> {
        let Some(axis) = self.rows[0].varied.iter().position(|(name, _)| Some(name.as_str()) == by)
        else {
            return Vec::new();
        };
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for row in &self.rows {
            let of_mode = || self.rows[0].choice.mode != row.choice.mode;
            let place = row.choice.picks.get(axis).copied().unwrap_or_else(|| of_mode().into());
            groups.entry(place).or_default().push(row);
        }
        let spreads = |rows: &[&Row]| {
            (0..self.columns.len()).map(|column| spread_of(rows.iter().copied(), column)).collect()
        };
        groups.values().map(|rows| (&rows[0].varied[axis].1, spreads(rows))).collect()
    }

    fn modes_differ(&self) -> bool {
        let mut seen = BTreeMap::new();
        self.rows.iter().any(|row| {
            *seen.entry((&row.choice.picks, row.choice.seeds)).or_insert(&row.values) != &row.values
        })
    }

    /// How it was tried, and by whom.
    pub fn grounds(&self) -> String {
        let extent = self.sampling.extent(self.cases() as u64);
        let modes = match [self.rows.first(), self.rows.last()].map(|row| row?.choice.mode) {
            [Some(first), Some(last)] if first == last => format!(", in {first} mode"),
            [Some(_), _] => ", in both modes".to_owned(),
            _ => String::new(),
        };
        let undefined = match self.undefined {
            0 => String::new(),
            more => format!("; {} more are undefined in the game", HumanCount(more)),
        };
        format!("{extent}{modes}{undefined} ({}).", self.basis)
    }

    /// What a reader must know besides the figures.
    pub fn notes(&self, by: Option<&str>) -> Vec<String> {
        let gaps = self.columns.iter().enumerate().filter_map(|(n, Column { name, gap })| {
            let missing = self.missing(n);
            Some(format!("`{name}` has no value in {missing} of the cases: {}.", gap.as_ref()?))
        });
        let modes = (by != Some("mode") && self.modes_differ())
            .then(|| "The two modes differ, and `--by mode` shows each.".to_owned());
        let short = self.shortfall().map(|why| format!("Fell short: {why}."));
        let caveats = self.caveats.iter().map(|caveat| format!("Caveat: {caveat}"));
        gaps.chain(modes).chain(caveats).chain(short).collect()
    }
}

fn spread_of<'a>(rows: impl Iterator<Item = &'a Row>, column: usize) -> Spread {
    let (values, combinations): (Vec<_>, BTreeSet<_>) = rows
        .filter_map(|row| {
            Some((row.values[column].as_ref()?, (&row.choice.picks, row.choice.seeds)))
        })
        .unzip();
    Spread::of(&values, combinations.len())
}
