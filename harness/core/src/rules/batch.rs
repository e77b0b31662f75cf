//! A run of a rule's cases, named so briefly that a worker can be sent it and make them itself.

use dune_engine::{Mode, World};
use opendune_ffi::Family;
use serde::{Deserialize, Serialize};

use super::generate::vary;
use super::novelty::Experience;
use super::user_files::UserFiles;
use crate::cases::{Case, Digest, fit_to};
use crate::rules::Rule;

/// A variation takes about three times as long to make as a fresh case.
const ONE_VARIATION_IN: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Seed(u64),
    /// The fixed cases that recordings hold digests of.
    Sample,
    /// One of the rule's sweeps.
    Sweep(usize),
    /// The rule's [boundaries](super::boundaries).
    Boundaries,
    /// The cases that the batch's experience has kept, as they are.
    Kept,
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
    /// Each case is fitted to what it can answer.
    pub family: Family,
    /// With it, some of the cases are variations of earlier ones, and the result lists discoveries.
    pub experience: Option<Experience>,
}

impl Batch {
    pub fn new(rule: &'static Rule, source: Source, end: u64) -> Self {
        let (user_files, mode, family, experience) = Default::default();
        Self { rule, source, first: 0, end, stride: 1, user_files, mode, family, experience }
    }

    /// Every sweep of a rule, whole.
    pub fn sweeps(rule: &'static Rule) -> impl Iterator<Item = Self> {
        let numbered = rule.sweeps.iter().enumerate();
        numbered.map(move |(n, sweep)| Self::new(rule, Source::Sweep(n), sweep.count()))
    }

    pub fn boundaries(rule: &'static Rule) -> Self {
        Self::new(rule, Source::Boundaries, rule.boundaries().len() as u64)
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

    /// Keeps about `count` of a sweep's cases. The stride shares no factor with the sweep's size, so every input still varies.
    pub fn thin_out(&mut self, count: u64) {
        let shares_a_factor = |stride: &u64| {
            (2..=*stride).any(|n| stride.is_multiple_of(n) && self.end.is_multiple_of(n))
        };
        let mut strides = self.end.div_ceil(count).max(1)..;
        self.stride = strides.find(|stride| !shares_a_factor(stride)).unwrap_or(1);
    }

    pub fn indices(&self) -> impl Iterator<Item = u64> + use<> {
        (self.first..self.end).step_by(self.stride as usize)
    }

    pub fn case(&self, index: u64) -> Case {
        self.fitted_case(index).0
    }

    /// With the number of actions that were left out, as the family lacks them.
    pub fn fitted_case(&self, index: u64) -> (Case, u64) {
        let mut case = self.case_without_data(index);
        case.world.mode = self.mode.or(case.world.mode);
        let left_out = if self.family.is_followed() { 0 } else { fit_to(self.family, &mut case) };
        if let Some(data) = &self.user_files.data {
            let own = case.world.scripts.clone();
            case.world.use_data(Some(data));
            // Under other picture numbers a unit may not be able to stand where it is listed.
            if World::new(&case.world).is_err() {
                case.world.scripts = own;
            }
        }
        (case, left_out as u64)
    }

    fn kept(&self) -> &[Case] {
        self.experience.as_ref().map_or(&[], |it| &it.kept)
    }

    /// None for a case that is to be a fresh one.
    fn variation(&self, fresh: &Case, seed: u64, index: u64) -> Option<Case> {
        let kept = Some(self.kept()).filter(|kept| !kept.is_empty())?;
        let Digest(number) = Digest::of_all([Digest(seed), Digest(index)]);
        let parent = &kept[(number / ONE_VARIATION_IN) as usize % kept.len()];
        number.is_multiple_of(ONE_VARIATION_IN).then(|| vary(parent, fresh, number))?
    }

    fn case_without_data(&self, index: u64) -> Case {
        match self.source {
            Source::Seed(seed) if self.user_files.is_given() => {
                self.user_files.case(self.rule, seed, index)
            }
            Source::Seed(seed) => {
                let fresh = self.rule.case(seed, index);
                self.variation(&fresh, seed, index).unwrap_or(fresh)
            }
            Source::Kept => self.kept()[index as usize % self.kept().len()].clone(),
            Source::Boundaries => {
                self.rule.generator.follow(&self.rule.boundaries()[index as usize])
            }
            Source::Sample => self.rule.sample(index),
            Source::Sweep(n) => {
                let mut case = self.rule.sweeps[n].case(index);
                self.user_files.apply_mod(&mut case.world);
                case
            }
        }
    }
}
