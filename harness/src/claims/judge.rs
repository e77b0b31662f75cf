//! Tries each statement's combinations, and reaches a verdict.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use dune_engine::{Action, Setup};
use indicatif::ProgressBar;
use opendune_ffi::Build;
use rayon::prelude::*;

use super::claim::{Claim, Experiment, Statement};
use super::file::Verdict;
use super::ledger::ledger;
use super::ruling::{Basis, Count, Exhibit, Ruling};
use super::space::combinations;
use super::trial::{Bench, Choice, Profile, Trial};
use super::witness::{Testimony, Witness};
use crate::case::Case;
use crate::outcome::Digest;

/// The recording's file of [`Digests`].
pub const RECORDING: &str = "claims";
const MOST_SHRINKING_TRIALS: usize = 400;

/// For each series of cases that the ledger asks, what OpenDUNE answered.
pub type Digests = Vec<(Digest, Digest)>;

pub struct Court<'a> {
    pub live: Option<&'a Build>,
    /// Consulted if there is no live OpenDUNE.
    pub recorded: Digests,
    /// A mod's figures, which lie under each case's own.
    pub profile: &'a Profile,
    pub seed: u64,
    /// In place of each statement's `cases`.
    pub cases: Option<u32>,
}

/// Puts the ledger to a live OpenDUNE.
pub fn record(build: &Build) -> Result<Digests> {
    let profile = Profile::new();
    let court =
        Court { live: Some(build), recorded: Vec::new(), profile: &profile, seed: 0, cases: None };
    let testimony = court.hear_all(&ledger()?)?.into_iter().flat_map(|(_, testimony)| testimony);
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
                Some(experiment) => self.hear(claim, statement, experiment, witness),
                None => Ok((Ruling::untried(), Vec::new())),
            }
        };
        // Collected first, so that the error reported is the first whatever the jobs.
        let heard: Vec<_> =
            statements.par_iter().map_init(|| Witness::new(self.live), hear).collect();
        progress.finish_and_clear();
        heard.into_iter().collect()
    }

    fn hear(
        &self,
        claim: &Claim,
        statement: &Statement,
        experiment: &Experiment,
        witness: &mut Witness,
    ) -> Result<(Ruling, Vec<Testimony>)> {
        let mut world = Setup::default();
        world.figures.clone_from(self.profile);
        let tables = witness.ask(Case { world, actions: vec![Action::ReadTables {}] })?;
        let tables = tables.context("the game can't take these figures")?;
        let mut testimony = Testimony::of(&tables);
        let bench = Bench { claim, statement, experiment, profile: self.profile, tables };

        let most = self.cases.unwrap_or(experiment.most_cases());
        let (all_picks, exhaustive) = combinations(experiment.vary.values(), most, self.seed);
        let (mut counts, mut undefined, mut points) = (Vec::new(), 0, BTreeMap::new());
        let mut shown: Option<(Choice, Exhibit)> = None;
        let is_share = experiment.percent.is_some();
        for &mode in experiment.modes.each() {
            let mut count = Count { mode, cases: 0, unmet: 0 };
            for picks in &all_picks {
                let choice = Choice { mode, picks: picks.clone() };
                let tried = match bench.try_out(&choice, witness)? {
                    Trial::Tried(tried) => tried,
                    Trial::Excluded(run) => {
                        run.inspect(|run| testimony.add(run));
                        continue;
                    }
                    Trial::Undefined => {
                        undefined += 1;
                        continue;
                    }
                };
                testimony.add(&tried.run);
                count.cases += 1;
                count.unmet += u64::from(!tried.met);
                if let Some([x, y, value]) = tried.point {
                    points.entry([x, y]).or_insert(value);
                }
                let is_better = match &shown {
                    None => tried.met || !is_share,
                    Some(_) if tried.met || is_share => false,
                    Some((best, exhibit)) => exhibit.met || size(&choice) < size(best),
                };
                if is_better {
                    shown = Some((choice.clone(), bench.exhibit(&choice, tried)));
                }
            }
            counts.extend(Some(count).filter(|count| count.cases > 0));
        }
        if counts.is_empty() {
            let reason = match undefined {
                0 => "the statement exercised no case: `when` is never true",
                _ => "the statement exercised no case: the game leaves them undefined",
            };
            return Err(claim.file.error_at(&statement.at, reason));
        }

        let basis = self.basis(testimony);
        let mut testimonies = vec![testimony];
        if let Some((choice, exhibit)) = shown.as_mut().filter(|(_, it)| !it.met && !exhaustive)
            && let Some(smaller) = shrink(&bench, choice.clone(), witness)
        {
            // A counterexample is shown only on the same authority as its verdict.
            let answer = Testimony::of(&smaller.run);
            if basis != Basis::Recorded || self.basis(answer) == basis {
                *exhibit = smaller;
                testimonies.push(answer);
            }
        }
        let ruling = Ruling {
            verdict: verdict(&counts, experiment.percent),
            basis,
            counts,
            undefined,
            sample: (!exhaustive).then_some(self.seed),
            is_share,
            exhibit: shown.map(|(_, exhibit)| exhibit),
            points,
            contradicts_recording: basis == Basis::Engine
                && self.recorded.iter().any(|(cases, _)| *cases == testimony.cases),
        };
        Ok((ruling, testimonies))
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

/// A case is smaller the earlier its values stand in their lists and ranges.
fn size(choice: &Choice) -> u128 {
    choice.picks.iter().map(|&place| u128::from(place)).sum()
}

/// Moves each value of a sampled counterexample toward its first, for as long as it still fails.
fn shrink(bench: &Bench, mut choice: Choice, witness: &mut Witness) -> Option<Exhibit> {
    let (mut smallest, mut trials) = (None, 0);
    loop {
        let start = size(&choice);
        for axis in 0..choice.picks.len() {
            let mut stride = choice.picks[axis];
            while stride > 0 && trials < MOST_SHRINKING_TRIALS {
                trials += 1;
                let mut smaller = choice.clone();
                smaller.picks[axis] -= stride;
                match bench.try_out(&smaller, witness) {
                    Ok(Trial::Tried(tried)) if !tried.met => {
                        smallest = Some(bench.exhibit(&smaller, tried));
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
