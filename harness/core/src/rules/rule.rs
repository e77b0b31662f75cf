//! A rule is a name, a generator of cases, and the C that it is about.

use dune_engine::Tile;
use rand_core::{Rng, SeedableRng};
use rand_xorshift::XorShiftRng;

use super::generate::{Generator, InScenario};
use super::kind::Kind;
use crate::cases::{Case, Digest, Symptom};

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
        self.functions.iter().any(|name| Symptom::is_named(function, name))
    }

    /// One case of a seeded campaign. It depends on nothing else, so any job can make any case.
    pub fn case(&self, seed: u64, index: u64) -> Case {
        let key = xxhash_rust::xxh3::xxh3_128_with_seed(&index.to_le_bytes(), seed ^ self.salt());
        self.generator.build(XorShiftRng::from_seed(key.to_le_bytes()).next_u64())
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

/// A tile far from every edge.
pub const MIDDLE: Tile = Tile::new(30, 30);

/// A fixed set of cases: a small domain tried completely, or a rare circumstance.
pub struct Sweep {
    pub name: &'static str,
    /// How many values each varied input has.
    pub sizes: &'static [u64],
    pub build: fn(&mut Case, &[usize]),
}

impl Sweep {
    pub fn count(&self) -> u64 {
        self.sizes.iter().product()
    }

    pub fn case(&self, mut index: u64) -> Case {
        let mut digit = |size: &u64| {
            let value = index % size;
            index /= size;
            value as usize
        };
        let mut case = Case::default();
        (self.build)(&mut case, &self.sizes.iter().map(&mut digit).collect::<Vec<_>>());
        case
    }
}
