//! One round of trials, and what is kept of it.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use dune_core::cases::has_mode;
use dune_core::sides::Side;
use dune_engine::Scripts;

use crate::claims::answered::{Answered, AnsweredCase, Series};
use crate::claims::evidence::Evidence;
use crate::claims::trial::{Choice, Row, Trial, Trials};
use crate::report::caveats;
use crate::report::chance::seeds_of;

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
    pub(super) fn try_all(
        trials: &Trials,
        choices: &[Choice],
        oracle: &mut dyn Side,
    ) -> Result<Self> {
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
