//! A run of a rule's cases, named so briefly that a worker can be sent it and make them itself.

use dune_engine::Mode;
use serde::{Deserialize, Serialize};

use super::user_files::UserFiles;
use crate::model::{Case, apply_data, apply_mod, game_data, new_world};
use crate::rules::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Seed(u64),
    /// The fixed cases that recordings hold digests of.
    Sample,
    /// One of the rule's sweeps.
    Sweep(usize),
}

/// The cases numbered `first`, `first + stride` and so on, below `end`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub rule: &'static Rule,
    pub source: Source,
    pub first: u64,
    pub end: u64,
    pub stride: u64,
    pub user_files: UserFiles,
    /// In place of each case's own.
    pub mode: Option<Mode>,
}

impl Batch {
    pub fn new(rule: &'static Rule, source: Source, count: u64) -> Self {
        Self {
            rule,
            source,
            first: 0,
            end: count,
            stride: 1,
            user_files: UserFiles::default(),
            mode: None,
        }
    }

    /// Every sweep of a rule, whole.
    pub fn sweeps(rule: &'static Rule) -> impl Iterator<Item = Self> {
        rule.sweeps
            .iter()
            .enumerate()
            .map(move |(n, sweep)| Self::new(rule, Source::Sweep(n), sweep.count()))
    }

    pub fn count(&self) -> u64 {
        self.end.saturating_sub(self.first).div_ceil(self.stride)
    }

    /// Takes up to `count` cases off the front.
    pub fn take(&mut self, count: u64) -> Option<Self> {
        let end = self.end.min(self.first.saturating_add(count.saturating_mul(self.stride)));
        let taken = (self.first < end).then(|| Self { end, ..self.clone() });
        self.first = self.first.max(end);
        taken
    }

    pub fn indices(&self) -> impl Iterator<Item = u64> + use<> {
        (self.first..self.end).step_by(self.stride as usize)
    }

    pub fn case(&self, index: u64) -> Case {
        let mut case = self.case_without_data(index);
        case.world.mode = self.mode.or(case.world.mode);
        // Under other picture numbers a unit may not be able to stand where it is listed.
        let scripts = game_data().map(|_| case.world.scripts.clone());
        if let Some(own) = scripts
            && apply_data(&mut case.world)
            && new_world(&case.world).is_err()
        {
            case.world.scripts = own;
        }
        case
    }

    fn case_without_data(&self, index: u64) -> Case {
        match self.source {
            Source::Seed(seed) if self.user_files.is_given() => {
                self.user_files.case(self.rule, seed, index)
            }
            Source::Seed(seed) => self.rule.case(seed, index),
            Source::Sample => self.rule.sample(index),
            Source::Sweep(n) => {
                let mut case = self.rule.sweeps[n].case(index);
                self.user_files
                    .figures
                    .iter()
                    .for_each(|figures| apply_mod(figures, &mut case.world));
                case
            }
        }
    }
}
