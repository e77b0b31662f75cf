//! Tries a statement's combinations, and finds the smallest that fails.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use dune_engine::Scripts;

use super::answered::AnsweredCase;
use super::oracle::{Oracle, SeriesDigest};
use super::result::{Answered, Count, Example};
use super::space::Picks;
use super::trial::{Choice, Trial, Trials, Tried};
use crate::report::caveats;

const MOST_SHRINKING_TRIALS: usize = 400;

#[derive(Default)]
pub struct Search {
    /// For each mode in which a case was tried.
    pub counts: Vec<Count>,
    pub undefined: u64,
    pub points: BTreeMap<[i64; 2], i64>,
    /// The smallest counterexample, or else the first case that is as expected.
    pub shown: Option<(Choice, Example)>,
    pub series: SeriesDigest,
    pub caveats: BTreeSet<&'static str>,
    /// Whether some case lets time pass with idle scripts.
    pub idles: bool,
}

impl Search {
    pub fn of(trials: &Trials, all_picks: &[Picks], oracle: &mut Oracle) -> Result<Self> {
        let series = SeriesDigest::default().with(trials.tables.as_deref());
        let mut search = Self { series, ..Self::default() };
        let modes = match trials.claim.game.model() {
            Some(_) => vec![None],
            None => trials.experiment.modes.each().iter().copied().map(Some).collect(),
        };
        for mode in modes {
            let mut count = Count { mode, cases: 0, unmet: 0 };
            for picks in all_picks {
                let choice = Choice { mode, picks: picks.clone() };
                match trials.try_out(&choice, oracle)? {
                    Trial::Undefined => search.undefined += 1,
                    Trial::Excluded(answered) => search.add_to_series(answered.as_ref()),
                    Trial::Tried(tried) => {
                        count.cases += 1;
                        count.unmet += u64::from(!tried.met);
                        search.note(trials, choice, tried);
                    }
                }
            }
            search.counts.extend(Some(count).filter(|count| count.cases > 0));
        }
        Ok(search)
    }

    fn add_to_series(&mut self, answered: Option<&Answered>) {
        self.series = self.series.with(answered.and_then(Answered::of_game));
    }

    fn note(&mut self, trials: &Trials, choice: Choice, tried: Tried) {
        self.add_to_series(Some(&tried.answered));
        if let Some(AnsweredCase { case, .. }) = tried.answered.of_game() {
            self.caveats.extend(caveats::evident_in(case));
            self.idles = self.idles
                || (case.world.scripts == Scripts::Idle && caveats::gives_scripts_time(case));
        }
        if let Some([x, y, value]) = tried.point {
            self.points.entry([x, y]).or_insert(value);
        }
        let refutes = !tried.met && trials.experiment.percent.is_none();
        let is_better = match &self.shown {
            None => tried.met || refutes,
            Some((best, example)) => refutes && (example.met || size(&choice) < size(best)),
        };
        if is_better {
            let example = trials.example(&choice, tried);
            self.shown = Some((choice, example));
        }
    }
}

/// A case is smaller the earlier its values stand in their lists and ranges.
fn size(choice: &Choice) -> u128 {
    choice.picks.iter().map(|&place| u128::from(place)).sum()
}

/// Moves each value of a sampled counterexample toward its first, for as long as it still fails.
pub fn shrink(trials: &Trials, mut choice: Choice, oracle: &mut Oracle) -> Option<Example> {
    let (mut smallest, mut tries) = (None, 0);
    loop {
        let start = size(&choice);
        for axis in 0..choice.picks.len() {
            let mut stride = choice.picks[axis];
            while stride > 0 && tries < MOST_SHRINKING_TRIALS {
                tries += 1;
                let mut smaller = choice.clone();
                smaller.picks[axis] -= stride;
                match trials.try_out(&smaller, oracle) {
                    Ok(Trial::Tried(tried)) if !tried.met => {
                        smallest = Some(trials.example(&smaller, tried));
                        stride = stride.min(smaller.picks[axis]);
                        choice = smaller;
                    }
                    _ if stride <= 32 => stride -= 1,
                    _ => stride /= 2,
                }
            }
        }
        if size(&choice) == start {
            return smallest;
        }
    }
}
