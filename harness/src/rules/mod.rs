//! A rule is a name, a generator of cases, and the C that it is about.

mod kinds;
mod list;
mod sweeps;

use std::path::Path;

use anyhow::{Result, anyhow};

pub use kinds::Kind;
pub use list::RULES;
pub use sweeps::Sweep;

use crate::case::Case;
use crate::generate::Generator;
use crate::outcome::Digest;
use crate::typed::suggest;

pub struct Rule {
    pub name: &'static str,
    pub about: &'static str,
    /// OpenDUNE's functions, the way in first.
    pub functions: &'static [&'static str],
    pub generator: Generator,
    /// What a full run must see at least once.
    pub kinds: &'static [Kind],
    pub sweeps: &'static [Sweep],
    /// The cases in a default live run: about a second's worth on one core.
    pub full_run: u64,
}

impl Rule {
    pub fn named(name: &str) -> Result<&'static Self> {
        RULES.iter().find(|rule| rule.name == name).ok_or_else(|| {
            anyhow!("unknown rule `{name}`. {}", suggest(name, RULES.iter().map(|rule| rule.name)))
        })
    }

    /// The named rules, each once, or all if none is named.
    pub fn select(names: &[String]) -> Result<Vec<&'static Self>> {
        for name in names {
            Self::named(name).map_err(|unknown| match Path::new(name).is_file() {
                true => {
                    anyhow!("{name} is no rule; `run` takes a case, and `inspect` a mod's file")
                }
                false => unknown,
            })?;
        }
        Ok(RULES
            .iter()
            .filter(|rule| names.is_empty() || names.iter().any(|name| name == rule.name))
            .collect())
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

impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> serde::Deserialize<'de> for &'static Rule {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Rule::named(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
