//! Reaches a verdict on each statement, and says on whose authority.

use std::sync::Arc;

use anyhow::{Context, Result};
use dune_core::cases::{Case, Digest};
use dune_core::rules::UserFiles;
use dune_core::sides::SideKind;
use dune_engine::{Action, Setup};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::answered::AnsweredCase;
use super::chance;
use super::claim::{Claim, Experiment, Statement};
use super::file::{Game, Verdict};
use super::ledger::ledger;
use super::oracle::{Oracle, SeriesDigest};
use super::result::{Basis, Count, StatementResult};
use super::scripts;
use super::search::{Search, shrink};
use super::trial::Trials;

/// The recording's file of [`Digests`].
pub const RECORDING: &str = "claims";

/// For each series of cases that the ledger asks, what OpenDUNE answered.
pub type Digests = Vec<(Digest, Digest)>;

pub struct Judge<'a> {
    pub oracle: &'a SideKind,
    /// Consulted if there is no live OpenDUNE.
    pub recorded: Digests,
    pub files: &'a UserFiles,
    pub seed: u64,
    /// In place of each statement's `cases`.
    pub cases: Option<u32>,
}

/// Puts the ledger to a live OpenDUNE.
pub fn record(oracle: &SideKind) -> Result<Digests> {
    let files = UserFiles::default();
    let judge = Judge { oracle, recorded: Vec::new(), files: &files, seed: 0, cases: None };
    let mut claims = ledger()?;
    claims.retain(|claim| claim.game == Game::Dune2);
    let series = judge.try_all(&claims)?.into_iter().flat_map(|(_, series)| series);
    Ok(series.map(|SeriesDigest { cases, outcomes }| (cases, outcomes)).collect())
}

impl Judge<'_> {
    /// A result for each statement of each claim, in order.
    pub fn judge(&self, claims: &[Claim]) -> Result<Vec<StatementResult>> {
        Ok(self.try_all(claims)?.into_iter().map(|(result, _)| result).collect())
    }

    fn try_all(&self, claims: &[Claim]) -> Result<Vec<(StatementResult, Vec<SeriesDigest>)>> {
        claims.iter().try_for_each(Claim::check_can_be_judged)?;
        let statements: Vec<_> = claims
            .iter()
            .flat_map(|claim| claim.statements.iter().map(move |statement| (claim, statement)))
            .collect();
        let progress = ProgressBar::new(statements.len() as u64);
        let try_statement = |oracle: &mut Oracle, &(claim, statement): &(&Claim, &Statement)| {
            progress.inc(1);
            match statement.experiment() {
                Some(experiment) => {
                    self.try_statement(claim, statement, experiment, oracle).or_else(|error| {
                        self.blame_mod(error, |plain| {
                            plain.try_statement(claim, statement, experiment, oracle)
                        })
                    })
                }
                None if claim.game == Game::Dune2 => {
                    Ok((StatementResult::untried(Basis::None), Vec::new()))
                }
                None => Ok((StatementResult::untried(Basis::SourceOnly), Vec::new())),
            }
        };
        // Collected first, so that the error reported is the first whatever the jobs.
        let tried: Vec<_> =
            statements.par_iter().map_init(|| Oracle::new(self.oracle), try_statement).collect();
        progress.finish_and_clear();
        tried.into_iter().collect()
    }

    /// A statement that can be tried only without the mod says something about the mod, and is no error.
    fn blame_mod<T>(
        &self,
        error: anyhow::Error,
        try_statement: impl FnOnce(&Judge) -> Result<T>,
    ) -> Result<(StatementResult, Vec<SeriesDigest>)> {
        if self.files.figures.is_none() {
            return Err(error);
        }
        let files = &UserFiles { figures: None, ..self.files.clone() };
        try_statement(&Judge { files, recorded: Vec::new(), ..*self })?;
        let obstacle = error.to_string().lines().next().map(str::to_owned);
        Ok((StatementResult { obstacle, ..StatementResult::untried(Basis::None) }, Vec::new()))
    }

    fn try_statement(
        &self,
        claim: &Claim,
        statement: &Statement,
        experiment: &Experiment,
        oracle: &mut Oracle,
    ) -> Result<(StatementResult, Vec<SeriesDigest>)> {
        let trials = self.trials(claim, statement, experiment, oracle)?;
        let mut search = chance::search(&trials, oracle)?;
        let Search { series, undefined, .. } = search;
        let basis = self.basis_of(&trials, &search)?;
        let depends_on_scripts = scripts::would_decide(&trials, &search);
        let exhaustive = search.sampling.sample_seed().is_none();
        let mut all_series = vec![series];
        if let Some((choice, example)) =
            search.shown.as_mut().filter(|(_, it)| !it.met && !exhaustive)
            && let Some(smaller) = shrink(&trials, choice.clone(), oracle)
        {
            // A counterexample is shown only on the same authority as its verdict.
            let answer = SeriesDigest::default().with(smaller.answered.of_game());
            if basis != Basis::Recorded || self.basis(answer) == basis {
                *example = smaller;
                all_series.push(answer);
            }
        }
        let defined: u64 = search.counts.iter().map(|count| count.cases).sum();
        let result = StatementResult {
            verdict: match verdict(&search.counts, experiment.percent) {
                _ if depends_on_scripts => Verdict::DependsOnScripts,
                // A counterexample stands however many cases are refused, but agreement does not.
                Verdict::Holds if undefined >= defined => Verdict::Undecidable,
                verdict => verdict,
            },
            basis,
            counts: search.counts,
            undefined,
            sampling: search.sampling,
            is_share: experiment.percent.is_some(),
            example: search.shown.map(|(_, example)| example),
            points: search.points,
            obstacle: None,
            caveats: search.caveats.into_iter().collect(),
            contradicts_recording: basis == Basis::Engine
                && self.recorded.iter().any(|(cases, _)| *cases == series.cases),
        };
        Ok((result, all_series))
    }

    pub(super) fn trials<'t>(
        &'t self,
        claim: &'t Claim,
        statement: &'t Statement,
        experiment: &'t Experiment,
        oracle: &mut Oracle,
    ) -> Result<Trials<'t>> {
        Ok(Trials {
            claim,
            statement,
            experiment,
            files: self.files,
            seed: self.seed,
            cases: self.cases.or(experiment.cases),
            tables: claim.game.model().is_none().then(|| self.tables(oracle)).transpose()?,
            wakes_scripts: false,
            measures: false,
        })
    }

    /// Who answered a search. One in which no case counted is an error.
    pub(super) fn basis_of(&self, trials: &Trials, search: &Search) -> Result<Basis> {
        if search.counts.is_empty() {
            let reason = match search.undefined {
                0 => "the statement exercised no case: `when` is never true",
                _ => "the statement exercised no case: the game leaves them undefined",
            };
            return Err(trials.claim.file.error_at(&trials.statement.at, reason));
        }
        Ok(match trials.claim.game.model() {
            Some(_) if trials.experiment.is_premise => Basis::SourceOnly,
            Some(_) => Basis::Model,
            None => self.basis(search.series),
        })
    }

    fn tables(&self, oracle: &mut Oracle) -> Result<Arc<AnsweredCase>> {
        let mut world = Setup::default();
        self.files.apply_mod(&mut world);
        let tables = oracle.ask(Case { world, actions: vec![Action::ReadTables {}] })?;
        tables.context("the game can't take these figures")
    }

    fn basis(&self, SeriesDigest { cases, outcomes }: SeriesDigest) -> Basis {
        match self.oracle.live() {
            Some(_) => Basis::Live,
            None if self.recorded.contains(&(cases, outcomes)) => Basis::Recorded,
            None => Basis::Engine,
        }
    }
}

fn verdict(counts: &[Count], percent: Option<[f64; 2]>) -> Verdict {
    let [least, most] = percent.unwrap_or([100.0; 2]);
    match counts.iter().filter(|count| (least..=most).contains(&count.percent_met())).count() {
        0 => Verdict::Refuted,
        modes if modes == counts.len() => Verdict::Holds,
        _ => Verdict::ModeDependent,
    }
}
