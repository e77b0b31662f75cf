//! Tries a statement's combinations. A verdict and a measurement both start from this.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use dune_core::cases::has_mode;
use dune_core::sides::Side;
use dune_engine::Scripts;

use super::answered::{Answered, AnsweredCase, Series};
use super::chance;
use super::evidence::{Basis, Evidence};
use super::space::{DEFAULT_CASES, combinations};
use super::trial::{Choice, Row, Trial, Trials};
use crate::report::caveats;
use crate::report::chance::{SEED_KEYS, seeds_of};

#[derive(Default)]
pub struct Search {
    pub evidence: Evidence,
    /// The cases that counted, one mode after the other.
    pub rows: Vec<Row>,
    /// The cases that `when` ruled out after it saw their outcome.
    pub excluded: Vec<Choice>,
    pub series: Series,
    /// Whether some case lets time pass with idle scripts.
    pub idles: bool,
    /// For each generator, whether its seed matters to some case.
    pub feels_seed: [bool; 2],
    /// For each generator, the seeds that the cases had.
    seeds: [BTreeSet<u32>; 2],
    /// Of all the cases of Dune II that were answered.
    pub frames: u64,
}

impl Search {
    /// Tries them again with other seeds if those turn out to matter. It is an error if no case counts.
    pub fn of(trials: &Trials, oracle: &mut dyn Side) -> Result<Self> {
        let Trials { judge, claim, experiment, .. } = trials;
        let most = trials.cases().unwrap_or(DEFAULT_CASES);
        let (picks, has_all) = combinations(experiment.vary.values(), most, judge.seed);
        let plain = |picks| Choice { picks, ..Choice::default() };
        let choices = Vec::from_iter(picks.into_iter().map(plain));
        let mut search = Self::try_all(trials, &choices, oracle)?;
        if let Some(turns) = chance::turns(trials, &search, &choices) {
            search = Self::try_all(trials, &turns, oracle)?;
            let is_varied = |&n: &usize| turns[0].seeds[n].is_some() && search.feels_seed[n];
            search.evidence.varied_seeds = (0..2).filter(is_varied).map(|n| SEED_KEYS[n]).collect();
        }
        if search.rows.is_empty() {
            let reason = match search.evidence.undefined {
                0 => "the statement exercised no case: `when` is never true",
                _ => "the statement exercised no case: the game leaves them undefined",
            };
            return Err(claim.file.error_at(&experiment.at, reason));
        }
        let of_chance = chance::caveats(trials, &search);
        let evidence = &mut search.evidence;
        evidence.caveats.extend(of_chance);
        evidence.cases = search.rows.len() as u64;
        evidence.has_every_combination = has_all;
        evidence.exhaustive = has_all && evidence.varied_seeds.is_empty();
        evidence.seed = (!evidence.exhaustive).then_some(judge.seed);
        evidence.basis = match claim.game.model() {
            Some(_) if trials.statement.premise => Basis::SourceOnly,
            Some(_) => Basis::Model,
            None if judge.oracle.live().is_some() => Basis::Live(judge.oracle.family()),
            None if judge.recorded.contains(&search.series) => Basis::Recorded,
            None => Basis::Engine,
        };
        Ok(search)
    }

    fn try_all(trials: &Trials, choices: &[Choice], oracle: &mut dyn Side) -> Result<Self> {
        let mut search = Self::default();
        let mut modes = vec![None];
        if let Some(tables) = &trials.tables {
            search.series = tables.added_to(search.series);
            let (wanted, family) = (trials.experiment.modes.each(), trials.judge.oracle.family());
            modes = wanted.iter().copied().filter(|&it| has_mode(family, it)).map(Some).collect();
            ensure!(!modes.is_empty(), "it has no {} mode", wanted[0]);
        }
        for mode in modes {
            for choice in choices.iter().map(|choice| Choice { mode, ..choice.clone() }) {
                match trials.try_out(&choice, oracle)? {
                    Trial::Undefined => search.evidence.undefined += 1,
                    Trial::Excluded(Some(Answered::Game(run))) => {
                        search.add(&run);
                        search.excluded.push(choice);
                    }
                    Trial::Excluded(_) => {}
                    Trial::Tried { row, answered, .. } => {
                        if let Answered::Game(run) = answered {
                            search.add(&run);
                            search.evidence.caveats.extend(run.caveats());
                        }
                        search.rows.push(row);
                    }
                }
            }
        }
        Ok(search)
    }

    /// For any case that was answered, whether or not it counts.
    fn add(&mut self, run: &AnsweredCase) {
        let case = &run.case;
        self.series = run.added_to(self.series);
        self.frames += run.frames();
        self.idles |= case.world.scripts == Scripts::Idle && caveats::gives_scripts_time(case);
        for (n, seed) in seeds_of(&case.world).into_iter().enumerate() {
            self.feels_seed[n] = self.feels_seed[n] || run.feels_seed(n);
            self.seeds[n].insert(seed);
        }
    }

    pub fn varies_seed(&self, generator: usize) -> bool {
        self.seeds[generator].len() > 1
    }

    pub fn by_mode(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|one, other| one.choice.mode == other.choice.mode)
    }
}
