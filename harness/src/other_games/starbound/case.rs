//! A planet to generate, and a value for each thing that the wiki leaves open.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::kinds::{Dungeon, Planet, Size};

const HEAVIEST: u32 = 1_000_000;
const MOST_MICRODUNGEONS: u16 = 1000;
const MOST_ROOMS: u16 = 40;
const MOST_OTHERS: u16 = 1000;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub seed: u64,
    pub planet: Planet,
    pub size: Size,
    /// The dungeon id of the place where the player tries to mine.
    pub visit: u16,
    /// The ids of the dungeons whose shield the player has switched off.
    pub shields_off: BTreeSet<u16>,
    /// How many rooms to assemble a dungeon from.
    pub rooms: u16,
    /// How many more dungeons to assemble, to compare their designs with its.
    pub others: u16,

    pub repeats: Repeats,
    /// How often a size with two possible counts gets the higher.
    pub higher_count_percent: u32,
    /// On this planet. A kind that is not listed weighs 1.
    pub weights: BTreeMap<Dungeon, u32>,
    pub shielded: BTreeSet<Dungeon>,
    pub without_reward: BTreeSet<Dungeon>,
    pub microdungeons: u16,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            seed: 0,
            planet: Planet::Forest,
            size: Size::Medium,
            visit: 0,
            shields_off: BTreeSet::new(),
            rooms: 0,
            others: 0,
            repeats: Repeats::Never,
            higher_count_percent: 50,
            weights: BTreeMap::new(),
            shielded: [Dungeon::HylotlUnderwaterCity].into(),
            without_reward: BTreeSet::new(),
            microdungeons: 0,
        }
    }
}

impl Case {
    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.higher_count_percent <= 100, "higher_count_percent runs from 0 to 100");
        ensure!(
            self.weights.values().all(|weight| (1..=HEAVIEST).contains(weight)),
            "weights run from 1 to {HEAVIEST}"
        );
        ensure!(
            self.microdungeons <= MOST_MICRODUNGEONS,
            "microdungeons runs from 0 to {MOST_MICRODUNGEONS}"
        );
        ensure!(self.rooms <= MOST_ROOMS, "rooms runs from 0 to {MOST_ROOMS}");
        ensure!(self.others <= MOST_OTHERS, "others runs from 0 to {MOST_OTHERS}");
        Ok(())
    }

    pub(super) fn weight(&self, kind: Dungeon) -> u32 {
        self.weights.get(&kind).copied().unwrap_or(1)
    }
}

/// Whether a planet may have one kind of dungeon twice.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeats {
    /// A planet that runs out of kinds goes short.
    Never,
    /// Only once it has every kind that it allows.
    WhenExhausted,
    Freely,
}
