//! Tells a profile from a scenario, and both from another program's INI file.

use anyhow::{Result, bail};
use dune_core::support::text::nearest;
use dune_engine::House;
use dune_engine::profile::Profile;
use dune_engine::scenario::SECTIONS;

use super::ModFile;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    Profile,
    Scenario,
}

impl Sort {
    /// Goes by the headers that a person would see, whether or not the game does, then by the name.
    pub fn likely(file: &ModFile) -> Option<Self> {
        let text = file.capitals();
        let has = |name: &&str| text.contains(&format!("[{}]", name.to_uppercase()));
        match (Profile::SECTIONS.iter().any(has), SECTIONS.iter().any(has)) {
            (true, false) => Some(Self::Profile),
            (false, true) => Some(Self::Scenario),
            _ if file.name().starts_with("SCEN") => Some(Self::Scenario),
            (true, true) => Some(Self::Profile),
            _ => file.name().starts_with("PROFILE").then_some(Self::Profile),
        }
    }

    /// It fails on a file that is not in OpenDUNE's format, of which a list of errors would say nothing.
    pub fn of(file: &ModFile) -> Result<Self> {
        const USUAL: &str = "section such as [construct], [combat], [BASIC] or [UNITS]";
        let path = file.path.display();
        match (Self::likely(file), foreign(&file.capitals())) {
            (None, _) => bail!("{path} is neither a profile nor a scenario: it has no {USUAL}"),
            (Some(Self::Scenario), Some(it)) => bail!("{path} is {it}, which OpenDUNE can't load"),
            (Some(sort), _) => Ok(sort),
        }
    }
}

/// What a file that looks like a scenario really is, if it is none. `text` is in capitals.
fn foreign(text: &str) -> Option<&'static str> {
    let lines = || text.split(['\r', '\n']).map(str::trim);
    let sections = || lines().filter_map(|line| Some(line.strip_prefix('[')?.split_once(']')?.0));
    let has = |key| lines().filter_map(|line| line.split_once('=')).any(|it| it.0.trim() == key);
    let is_house = |name: &str| House::NAMES.iter().any(|it| it.eq_ignore_ascii_case(name));
    let is_player =
        |name: &str| name.strip_prefix("PLAYER").is_some_and(|n| n.parse::<u8>().is_ok());
    let is_unknown = |name| nearest(name, SECTIONS.iter().copied()).is_none();
    let has_only_players = sections().any(is_player) && !sections().any(is_house);
    if has_only_players || (has("SIZEX") && has("SIZEY") && !has("SEED")) {
        return Some("a Dune Legacy map");
    }
    (!has("SEED") && !has("BRAIN") && sections().any(is_unknown))
        .then_some("another program's map or settings (it has no `Seed` and no `Brain`)")
}
