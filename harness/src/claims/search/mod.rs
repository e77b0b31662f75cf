//! Tries a statement's combinations. A verdict and a measurement both start from this.

mod chance;
mod rows;

use anyhow::Result;
use dune_core::sides::Side;

use super::evidence::Basis;
use super::space::{DEFAULT_CASES, combinations};
use super::trial::{Choice, Trials};
use crate::report::chance::SEED_KEYS;

pub use rows::Search;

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
}
