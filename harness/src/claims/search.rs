//! Tries a statement's combinations, and finds the smallest that fails.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use dune_engine::Scripts;

use super::answered::AnsweredCase;
use super::oracle::{Oracle, SeriesDigest};
use super::result::{Count, Example, Sampling};
use super::trial::{Choice, Row, Trial, Trials, Tried};
use crate::report::caveats;
use crate::report::chance::seeds_of;

const MOST_SHRINKING_TRIALS: usize = 400;

#[derive(Default)]
pub struct Search {
    /// For each mode in which a case was tried.
    pub counts: Vec<Count>,
    pub undefined: u64,
    pub sampling: Sampling,
    pub points: BTreeMap<[i64; 2], i64>,
    /// The smallest counterexample, or else the first case that is as expected.
    pub shown: Option<(Choice, Example)>,
    pub series: SeriesDigest,
    pub caveats: BTreeSet<&'static str>,
    /// Whether some case lets time pass with idle scripts.
    pub idles: bool,
    /// For each generator, whether its seed matters to some case.
    pub feels_seed: [bool; 2],
    /// For each generator, up to two of the seeds that the cases had.
    seeds: [BTreeSet<u32>; 2],
    /// How many cases of Dune II were answered, and their frames.
    pub answered: u64,
    pub frames: u64,
    /// Whether the case shown is one that `show` asks for.
    shows_telling: bool,
    pub rows: Vec<Row>,
    /// The cases that `when` ruled out after it saw their outcome.
    pub excluded: Vec<Choice>,
}

impl Search {
    pub fn try_all(trials: &Trials, choices: &[Choice], oracle: &mut Oracle) -> Result<Self> {
        let series = SeriesDigest::default().with(trials.tables.as_ref());
        let mut search = Self { series, ..Self::default() };
        let modes = match trials.claim.game.model() {
            Some(_) => vec![None],
            None => trials.experiment.modes.each().iter().copied().map(Some).collect(),
        };
        for mode in modes {
            let mut count = Count { mode, cases: 0, unmet: 0 };
            for choice in choices {
                let choice = Choice { mode, ..choice.clone() };
                match trials.try_out(&choice, oracle)? {
                    Trial::Undefined => search.undefined += 1,
                    Trial::Excluded(answered) => {
                        if let Some(run) = answered.as_ref().and_then(|it| it.of_game()) {
                            search.add(run);
                            search.excluded.push(choice);
                        }
                    }
                    Trial::Tried(tried) => {
                        count.cases += 1;
                        count.unmet += u64::from(!tried.row.met);
                        search.note(trials, tried);
                    }
                }
            }
            search.counts.extend(Some(count).filter(|count| count.cases > 0));
        }
        Ok(search)
    }

    pub fn varies_seed(&self, generator: usize) -> bool {
        self.seeds[generator].len() > 1
    }

    /// For any case that was answered, whether or not it counts.
    fn add(&mut self, run: &Arc<AnsweredCase>) {
        self.series = self.series.with(Some(run));
        (self.answered, self.frames) = (self.answered + 1, self.frames + run.frames());
        self.idles |=
            run.case.world.scripts == Scripts::Idle && caveats::gives_scripts_time(&run.case);
        for (n, seed) in seeds_of(&run.case.world).into_iter().enumerate() {
            self.feels_seed[n] = self.feels_seed[n] || run.feels_seed(n);
            if !self.varies_seed(n) {
                self.seeds[n].insert(seed);
            }
        }
    }

    fn note(&mut self, trials: &Trials, tried: Tried) {
        if let Some(run) = tried.answered.of_game() {
            let case = &run.case;
            self.add(run);
            let unfinished = run.unfinished().into_iter();
            self.caveats
                .extend(unfinished.filter_map(|it| it.caveat(run.was_asked_about(it.step))));
            self.caveats.extend(caveats::evident_in(case));
            self.caveats.extend(caveats::left_waiting(case, |step| run.state(step)));
        }
        let (choice, met) = (tried.row.choice.clone(), tried.row.met);
        self.rows.push(tried.row.clone());
        if let Some([x, y, value]) = tried.point {
            self.points.entry([x, y]).or_insert(value);
        }
        let refutes = trials.is_refuted_by(met);
        let is_better = match &self.shown {
            _ if trials.measures => false,
            None => met || refutes,
            Some((best, example)) if refutes => example.met || size(&choice) < size(best),
            Some((_, example)) => example.met && met && tried.is_telling && !self.shows_telling,
        };
        if is_better {
            self.shows_telling = tried.is_telling;
            self.shown = Some((choice, trials.example(tried)));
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
    let mut fails = |smaller: &Choice| match trials.try_out(smaller, oracle) {
        Ok(Trial::Tried(tried)) if !tried.row.met => {
            smallest = Some(trials.example(tried));
            true
        }
        _ => false,
    };
    for generator in 0..2 {
        let mut plainer = choice.clone();
        plainer.seeds[generator] = None;
        if plainer.seeds != choice.seeds && fails(&plainer) {
            choice = plainer;
        }
    }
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
            return smallest;
        }
    }
}
