//! A rule is a name, a generator of cases, and the C that it is about.

use super::generate::{Generator, InScenario};
use super::kind::Kind;
use super::sweep::Sweep;
use crate::cases::{Case, Digest};

pub struct Rule {
    pub name: &'static str,
    pub about: &'static str,
    /// OpenDUNE's functions, the way in first. A `*` at the end of a name stands for any ending.
    pub functions: &'static [&'static str],
    pub generator: Generator,
    /// How it acts in a user's scenario, or none if it reads no world.
    pub in_scenario: Option<InScenario>,
    /// What a full run must see at least once.
    pub kinds: &'static [Kind],
    pub sweeps: &'static [Sweep],
    /// The cases in a default live run: about a second's worth on one core.
    pub full_run: u64,
}

impl Rule {
    pub fn is_about(&self, function: &str) -> bool {
        self.functions.iter().any(|name| {
            name.strip_suffix('*').map_or(*name == function, |start| function.starts_with(start))
        })
    }

    pub fn case(&self, seed: u64, index: u64) -> Case {
        self.generator.case(seed ^ self.salt(), index)
    }

    /// One of the fixed cases that recordings hold digests of.
    pub fn sample(&self, index: u64) -> Case {
        self.generator.build(Digest::of_all([Digest(self.salt()), Digest(index)]).0)
    }

    /// Gives each rule its own cases for a seed, whichever other rules run.
    fn salt(&self) -> u64 {
        Digest::of(self.name.as_bytes()).0
    }
}
