//! Every rule, in the order in which reports list them.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::rule::Rule;
use super::{base, combat, economy, files, foundations, missions, mixed, simulation};
use crate::support::text::suggest;

pub static RULES: &[&Rule] = &[
    &base::placement::RULE,
    &economy::refine::RULE,
    &combat::explosion::RULE,
    &foundations::rng::RULE,
    &foundations::tables::RULE,
    &base::construction::RULE,
    &base::rebuild::RULE,
    &base::tech_tree::RULE,
    &combat::fire::RULE,
    &combat::flight::RULE,
    &economy::harvest::RULE,
    &economy::storage::RULE,
    &base::decay::RULE,
    &base::power::RULE,
    &base::repair::RULE,
    &base::upgrade::RULE,
    &combat::capture::RULE,
    &foundations::terrain::RULE,
    &files::ini::RULE,
    &files::profile::RULE,
    &files::scenario::RULE,
    &simulation::script::RULE,
    &simulation::natives::RULE,
    &simulation::drive::RULE,
    &simulation::targeting::RULE,
    &simulation::delivery::RULE,
    &simulation::team::RULE,
    &simulation::playback::RULE,
    &missions::orders::RULE,
    &missions::starport::RULE,
    &missions::palace::RULE,
    &missions::reinforcement::RULE,
    &missions::mission_end::RULE,
    &missions::mission::RULE,
    &missions::screen::RULE,
    &mixed::save::RULE,
    &mixed::sequence::RULE,
    &mixed::whole_format::RULE,
];

impl Rule {
    pub fn named(name: &str) -> Result<&'static Self> {
        RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
            anyhow!("unknown rule `{name}`. {}", suggest(name, RULES.iter().map(|rule| rule.name)))
        })
    }

    /// The named rules, each once, or all if none is named.
    pub fn select(names: &[String]) -> Result<Vec<&'static Self>> {
        for name in names {
            if Self::named(name).is_err() && Path::new(name).is_file() {
                bail!("{name} is no rule; `run` takes a case, and `inspect` a mod's file");
            }
            Self::named(name)?;
        }
        let is_named = |rule: &&Self| names.is_empty() || names.iter().any(|it| it == rule.name);
        Ok(RULES.iter().copied().filter(is_named).collect())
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
