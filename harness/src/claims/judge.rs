//! Reaches a verdict on each statement, and says on whose authority.

use std::sync::Arc;

use anyhow::{Context, Result};
use dune_engine::{Action, Setup};
use indicatif::ProgressBar;
use opendune_ffi::Build;
use rayon::prelude::*;

use super::claim::{Claim, Experiment, Statement};
use super::file::{Game, Verdict};
use super::ledger::ledger;
use super::ruling::{Basis, Count, Ruling};
use super::run::Run;
use super::space::combinations;
use super::survey::{Survey, shrink};
use super::trial::Rig;
use super::witness::{Testimony, Witness};
use crate::case::Case;
use crate::material::Mod;
use crate::outcome::Digest;

/// The recording's file of [`Digests`].
pub const RECORDING: &str = "claims";

/// For each series of cases that the ledger asks, what OpenDUNE answered.
pub type Digests = Vec<(Digest, Digest)>;

pub struct Court<'a> {
    pub live: Option<&'a Build>,
    /// Consulted if there is no live OpenDUNE.
    pub recorded: Digests,
    /// A mod's figures, which lie under each case's own.
    pub profile: &'a Mod,
    pub seed: u64,
    /// In place of each statement's `cases`.
    pub cases: Option<u32>,
}

/// Puts the ledger to a live OpenDUNE.
pub fn record(build: &Build) -> Result<Digests> {
    let profile = Mod::new();
    let court =
        Court { live: Some(build), recorded: Vec::new(), profile: &profile, seed: 0, cases: None };
    let mut claims = ledger()?;
    claims.retain(|claim| claim.game == Game::Dune2);
    let testimony = court.hear_all(&claims)?.into_iter().flat_map(|(_, testimony)| testimony);
    Ok(testimony.map(|Testimony { cases, outcomes }| (cases, outcomes)).collect())
}

impl Court<'_> {
    /// A ruling for each statement of each claim, in order.
    pub fn judge(&self, claims: &[Claim]) -> Result<Vec<Ruling>> {
        Ok(self.hear_all(claims)?.into_iter().map(|(ruling, _)| ruling).collect())
    }

    fn hear_all(&self, claims: &[Claim]) -> Result<Vec<(Ruling, Vec<Testimony>)>> {
        let statements: Vec<_> = claims
            .iter()
            .flat_map(|claim| claim.statements.iter().map(move |statement| (claim, statement)))
            .collect();
        let progress = ProgressBar::new(statements.len() as u64);
        let hear = |witness: &mut Witness, &(claim, statement): &(&Claim, &Statement)| {
            progress.inc(1);
            match statement.experiment() {
                Some(experiment) => {
                    self.hear(claim, statement, experiment, witness).or_else(|error| {
                        self.blame_mod(error, |plain| {
                            plain.hear(claim, statement, experiment, witness)
                        })
                    })
                }
                None if claim.game == Game::Dune2 => Ok((Ruling::untried(Basis::None), Vec::new())),
                None => Ok((Ruling::untried(Basis::SourceOnly), Vec::new())),
            }
        };
        // Collected first, so that the error reported is the first whatever the jobs.
        let heard: Vec<_> =
            statements.par_iter().map_init(|| Witness::new(self.live), hear).collect();
        progress.finish_and_clear();
        heard.into_iter().collect()
    }

    /// A statement that can be tried only without the mod is a finding about the mod, and no error.
    fn blame_mod<T>(
        &self,
        error: anyhow::Error,
        hear: impl FnOnce(&Court) -> Result<T>,
    ) -> Result<(Ruling, Vec<Testimony>)> {
        if self.profile.is_empty() {
            return Err(error);
        }
        hear(&Court { profile: &Mod::new(), recorded: Vec::new(), ..*self })?;
        let obstacle = error.to_string().lines().next().map(str::to_owned);
        Ok((Ruling { obstacle, ..Ruling::untried(Basis::None) }, Vec::new()))
    }

    fn hear(
        &self,
        claim: &Claim,
        statement: &Statement,
        experiment: &Experiment,
        witness: &mut Witness,
    ) -> Result<(Ruling, Vec<Testimony>)> {
        let is_model = claim.game.model().is_some();
        let tables = (!is_model).then(|| self.tables(witness)).transpose()?;
        let rig = Rig { claim, statement, experiment, profile: self.profile, tables };
        let most = self.cases.unwrap_or(experiment.most_cases());
        let (all_picks, exhaustive) = combinations(experiment.vary.values(), most, self.seed);
        let mut survey = Survey::of(&rig, &all_picks, witness)?;
        let Survey { testimony, undefined, .. } = survey;
        if survey.counts.is_empty() {
            let reason = match undefined {
                0 => "the statement exercised no case: `when` is never true",
                _ => "the statement exercised no case: the game leaves them undefined",
            };
            return Err(claim.file.error_at(&statement.at, reason));
        }

        let basis = match is_model {
            true if experiment.is_premise => Basis::SourceOnly,
            true => Basis::Model,
            false => self.basis(testimony),
        };
        let mut testimonies = vec![testimony];
        if let Some((choice, exhibit)) =
            survey.shown.as_mut().filter(|(_, it)| !it.met && !exhaustive)
            && let Some(smaller) = shrink(&rig, choice.clone(), witness)
        {
            // A counterexample is shown only on the same authority as its verdict.
            let answer = Testimony::default().with(smaller.played.run());
            if basis != Basis::Recorded || self.basis(answer) == basis {
                *exhibit = smaller;
                testimonies.push(answer);
            }
        }
        let ruling = Ruling {
            verdict: verdict(&survey.counts, experiment.percent),
            basis,
            counts: survey.counts,
            undefined,
            sample: (!exhaustive).then_some(self.seed),
            is_share: experiment.percent.is_some(),
            exhibit: survey.shown.map(|(_, exhibit)| exhibit),
            points: survey.points,
            obstacle: None,
            contradicts_recording: basis == Basis::Engine
                && self.recorded.iter().any(|(cases, _)| *cases == testimony.cases),
        };
        Ok((ruling, testimonies))
    }

    fn tables(&self, witness: &mut Witness) -> Result<Arc<Run>> {
        let mut world = Setup::default();
        world.figures.clone_from(self.profile);
        let tables = witness.ask(Case { world, actions: vec![Action::ReadTables {}] })?;
        tables.context("the game can't take these figures")
    }

    fn basis(&self, Testimony { cases, outcomes }: Testimony) -> Basis {
        match self.live {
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
