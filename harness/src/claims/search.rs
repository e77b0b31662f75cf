//! Tries a statement's combinations, and finds the smallest that fails.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use dune_engine::Scripts;

use super::answered::AnsweredCase;
use super::oracle::{Oracle, SeriesDigest};
use super::plan::RAN_OUT;
use super::result::{Answered, Count, Example};
use super::space::Picks;
use super::trial::{Choice, Reading, Trial, Trials, Tried};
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
    /// Whether some case draws random numbers.
    pub draws: bool,
    /// Up to two of the seeds that the cases had.
    seeds: BTreeSet<(u32, u16)>,
    /// Whether the case shown is one that `show` asks for.
    shows_telling: bool,
    /// When measuring, every case that counted.
    pub rows: Vec<(Choice, Vec<Reading>)>,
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

    pub fn varies_seed(&self) -> bool {
        self.seeds.len() > 1
    }

    fn add_to_series(&mut self, answered: Option<&Answered>) {
        self.series = self.series.with(answered.and_then(Answered::of_game));
    }

    fn note(&mut self, trials: &Trials, choice: Choice, mut tried: Tried) {
        self.add_to_series(Some(&tried.answered));
        if let Some(run @ AnsweredCase { case, .. }) = tried.answered.of_game() {
            self.caveats.extend(run.has_run_out().then_some(RAN_OUT));
            self.draws |= run.draws_random_numbers();
            if !self.varies_seed() {
                self.seeds.insert((case.world.seed, case.world.range_seed));
            }
            self.caveats.extend(caveats::evident_in(case));
            self.idles = self.idles
                || (case.world.scripts == Scripts::Idle && caveats::gives_scripts_time(case));
        }
        if trials.measures {
            return self.rows.push((choice, std::mem::take(&mut tried.readings)));
        }
        if let Some([x, y, value]) = tried.point {
            self.points.entry([x, y]).or_insert(value);
        }
        let refutes = !tried.met && trials.experiment.percent.is_none();
        let is_better = match &self.shown {
            None => tried.met || refutes,
            Some((best, example)) if refutes => example.met || size(&choice) < size(best),
            Some((_, example)) => {
                example.met && tried.met && tried.is_telling && !self.shows_telling
            }
        };
        if is_better {
            self.shows_telling = tried.is_telling;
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
