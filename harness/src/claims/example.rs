//! The one case that is shown of a statement.

use anyhow::{Result, bail};
use dune_core::sides::Side;
use serde::{Serialize, Serializer};

use super::answered::{Answered, Series};
use super::evidence::Basis;
use super::search::Search;
use super::trial::{Choice, Trial, Trials};
use super::values::Named;
use crate::report::chance::seeds_of;

const MOST_SHRINKING_TRIALS: usize = 400;

#[derive(Serialize)]
pub struct Example {
    #[serde(serialize_with = "as_map")]
    pub values: Named,
    #[serde(serialize_with = "as_map")]
    pub readings: Named,
    #[serde(rename = "case", serialize_with = "as_case")]
    pub answered: Answered,
    #[serde(skip)]
    pub met: bool,
    /// Where it has been saved.
    pub file: Option<String>,
}

/// The smallest counterexample, or else the first case that is as expected and that `show` likes best.
/// One that the search did not try is added to `asked`.
pub fn find(
    trials: &Trials,
    search: &Search,
    oracle: &mut dyn Side,
    asked: &mut Vec<Series>,
) -> Result<Option<Example>> {
    let refuting = search.rows.iter().filter(|row| trials.is_refuted_by(row.met));
    let Some(choice) = refuting.map(|row| &row.choice).min_by_key(|choice| size(choice)) else {
        let telling = search.rows.iter().filter(|row| row.met).min_by_key(|row| !row.is_telling);
        return telling.map(|row| Example::of(trials, &row.choice, oracle)).transpose();
    };
    let smaller = (!search.evidence.exhaustive).then(|| shrink(trials, choice.clone(), oracle));
    if let Some(smaller) = smaller.filter(|smaller| smaller != choice) {
        let example = Example::of(trials, &smaller, oracle)?;
        let series = example.answered.of_game().map(|run| run.added_to(Series::default()));
        // A counterexample is shown only on the same authority as its verdict.
        let is_recorded = series.is_some_and(|it| trials.judge.recorded.contains(&it));
        if is_recorded || search.evidence.basis != Basis::Recorded {
            asked.extend(series);
            return Ok(Some(example));
        }
    }
    Example::of(trials, choice, oracle).map(Some)
}

impl Example {
    /// A search keeps no outcomes, so the case is tried again.
    fn of(trials: &Trials, choice: &Choice, oracle: &mut dyn Side) -> Result<Self> {
        let Trial::Tried { row, answered, mut bindings } = trials.try_out(choice, oracle)? else {
            bail!("the oracle gave two answers to one case of statement {}", trials.statement.id);
        };
        let expect = trials.experiment.expect.iter();
        let readings = expect.flat_map(|expect| bindings.readings(expect)).collect();
        let seeds = answered.of_game().map_or([None; 2], |run| {
            [0, 1].map(|n| run.feels_seed(n).then(|| seeds_of(&run.case.world)[n]))
        });
        let values = Choice { seeds, ..row.choice }.values(trials.experiment);
        Ok(Self { values, readings, answered, met: row.met, file: None })
    }
}

/// A case is smaller the earlier its values stand in their lists and ranges.
fn size(choice: &Choice) -> u128 {
    choice.picks.iter().map(|&place| u128::from(place)).sum()
}

/// Moves each value of a sampled counterexample toward its first, for as long as it still fails.
fn shrink(trials: &Trials, mut choice: Choice, oracle: &mut dyn Side) -> Choice {
    let mut fails = |it: &Choice| matches!(trials.try_out(it, oracle), Ok(Trial::Tried { row, .. }) if !row.met);
    for generator in 0..2 {
        let mut plainer = choice.clone();
        if plainer.seeds[generator].take().is_some() && fails(&plainer) {
            choice = plainer;
        }
    }
    let mut tries = 0;
    loop {
        let start = size(&choice);
        for axis in 0..choice.picks.len() {
            let mut stride = choice.picks[axis];
            while stride > 0 && tries < MOST_SHRINKING_TRIALS {
                tries += 1;
                let mut smaller = choice.clone();
                smaller.picks[axis] -= stride;
                if fails(&smaller) {
                    (stride, choice) = (stride.min(smaller.picks[axis]), smaller);
                } else {
                    stride = if stride <= 32 { stride - 1 } else { stride / 2 };
                }
            }
        }
        if size(&choice) == start {
            return choice;
        }
    }
}

pub fn as_map<S: Serializer>(named: &Named, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(named.iter().cloned())
}

fn as_case<S: Serializer>(answered: &Answered, to: S) -> Result<S::Ok, S::Error> {
    match answered {
        Answered::Game(run) => run.case.serialize(to),
        Answered::Model { input, .. } => input.serialize(to),
    }
}
