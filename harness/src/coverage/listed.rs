//! The files and functions that count as the simulation.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Listed {
    pub functions: BTreeSet<String>,
    #[serde(default)]
    pub others: BTreeSet<String>,
}

pub static FILES: LazyLock<BTreeMap<String, Listed>> =
    LazyLock::new(|| toml::from_str(include_str!("simulation.toml")).expect("the list is ours"));

/// Rules are also about two files that are no part of the simulation.
pub fn measured_files() -> impl Iterator<Item = &'static str> {
    FILES.keys().map(String::as_str).chain(["ini.c", "string.c"])
}
