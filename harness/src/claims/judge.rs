//! Who answers a run's statements, and with which files and samples.

use anyhow::Result;
use dune_core::rules::UserFiles;
use dune_core::sides::{Side, SideKind};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::answered::Series;
use super::claim::{Claim, Statement};

pub struct Judge<'a> {
    pub oracle: &'a SideKind,
    /// Consulted if there is no live OpenDUNE.
    pub recorded: Vec<Series>,
    pub files: &'a UserFiles,
    /// Fixes the samples.
    pub seed: u64,
    /// In place of each statement's `cases`.
    pub cases: Option<u32>,
}

impl Judge<'_> {
    /// Shares the statements out among the jobs, each of which has an oracle of its own.
    pub(super) fn each_statement<'a, T: Send>(
        &self,
        claims: &'a [Claim],
        work: impl Fn(&'a Claim, &'a Statement, &mut dyn Side) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let of_claim = |claim: &'a Claim| claim.statements.iter().map(move |it| (claim, it));
        let statements = Vec::from_iter(claims.iter().flat_map(of_claim));
        let progress = ProgressBar::new(statements.len() as u64);
        let work = |oracle: &mut Box<dyn Side>, (claim, statement)| {
            progress.inc(1);
            work(claim, statement, &mut **oracle)
        };
        // Collected first, so that the error reported is the first whatever the jobs.
        let done: Vec<_> =
            statements.into_par_iter().map_init(|| self.oracle.start(), work).collect();
        progress.finish_and_clear();
        done.into_iter().collect()
    }
}
