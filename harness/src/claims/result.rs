//! What judging a statement came to.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use dune_engine::Mode;
use indicatif::HumanCount;
use serde::Serialize;
use serde_json::Value;

use super::answered::AnsweredCase;
use super::file::Verdict;
use super::space::in_words;

/// Who answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Basis {
    Live,
    Recorded,
    Engine,
    Model,
    SourceOnly,
    None,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Live => "live OpenDUNE",
            Self::Recorded => "recorded OpenDUNE",
            Self::Engine => "engine only",
            Self::Model => "model, not the game",
            Self::SourceOnly => "source-only",
            Self::None => "not tried",
        })
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Count {
    pub mode: Option<Mode>,
    pub cases: u64,
    /// How many of them did not meet `expect`.
    pub unmet: u64,
}

impl Count {
    pub fn percent_met(&self) -> f64 {
        100.0 * (self.cases - self.unmet) as f64 / self.cases as f64
    }
}

/// Which of the cases that a statement is about were tried.
#[derive(Clone, Default)]
pub struct Sampling {
    pub seed: u64,
    pub has_every_combination: bool,
    /// The keys of `world` that the statement leaves out, and that were varied as its cases draw on them.
    pub varied_seeds: Vec<&'static str>,
}

impl Sampling {
    /// None if there is no other case to try.
    pub fn sample_seed(&self) -> Option<u64> {
        (!self.has_every_combination || !self.varied_seeds.is_empty()).then_some(self.seed)
    }

    pub fn extent(&self, cases: u64) -> String {
        let (count, seed) = (HumanCount(cases), self.seed);
        let keys = Vec::from_iter(self.varied_seeds.iter().map(|key| format!("`world.{key}`")));
        match (self.has_every_combination, keys.join(" and ").as_str()) {
            (true, "") if cases == 1 => "Exhaustive, 1 case".to_owned(),
            (true, "") => format!("Exhaustive, {count} cases"),
            (false, "") => format!("A sample of {count} cases, seed {seed}"),
            (true, keys) => {
                format!("Every combination, in {count} cases with a sample of {keys}, seed {seed}")
            }
            (false, keys) => {
                format!("A sample of {count} cases that also vary {keys}, seed {seed}")
            }
        }
    }
}

/// A case with its outcome.
pub enum Answered {
    Game(Arc<AnsweredCase>),
    Model { input: Value, output: Value },
}

impl Answered {
    pub fn of_game(&self) -> Option<&Arc<AnsweredCase>> {
        match self {
            Self::Game(run) => Some(run),
            Self::Model { .. } => None,
        }
    }
}

/// One case, to show.
pub struct Example {
    pub values: Vec<(String, Value)>,
    pub readings: Vec<(String, Value)>,
    pub answered: Answered,
    pub met: bool,
}

pub struct StatementResult {
    pub verdict: Verdict,
    pub basis: Basis,
    /// For each mode in which a case was tried.
    pub counts: Vec<Count>,
    /// Cases on the list of refusals.
    pub undefined: u64,
    pub sampling: Sampling,
    /// Whether the statement gives a share of the cases, so that no single case refutes it.
    pub is_share: bool,
    /// The smallest counterexample, or else the first case that is as expected.
    pub example: Option<Example>,
    /// The statement's plot, by x and y.
    pub points: BTreeMap<[i64; 2], i64>,
    /// The recording has these very cases, and OpenDUNE answered otherwise than the engine.
    pub contradicts_recording: bool,
    /// Why a mod keeps it from being tried.
    pub obstacle: Option<String>,
    /// What the verdict owes to scripts, or to having none.
    pub caveats: Vec<&'static str>,
}

impl StatementResult {
    pub fn untried(basis: Basis) -> Self {
        Self {
            verdict: Verdict::Undecidable,
            basis,
            counts: Vec::new(),
            undefined: 0,
            sampling: Sampling::default(),
            is_share: false,
            example: None,
            points: BTreeMap::new(),
            contradicts_recording: false,
            obstacle: None,
            caveats: Vec::new(),
        }
    }

    pub fn cases(&self) -> u64 {
        self.counts.iter().map(|count| count.cases).sum()
    }

    pub fn counterexample(&self) -> Option<&Example> {
        let is_settled = self.verdict != Verdict::DependsOnScripts;
        self.example.as_ref().filter(|example| is_settled && !example.met)
    }

    /// How it was tried, and with what result in each mode.
    pub fn extent(&self) -> String {
        let mut told = self.sampling.extent(self.cases());
        let result = |count: &Count| {
            let result = match count.unmet {
                _ if self.is_share => format!("true in {:.1}%", count.percent_met()),
                0 => "none fails".to_owned(),
                1 => "1 fails".to_owned(),
                unmet => format!("{} fail", HumanCount(unmet)),
            };
            count.mode.map_or(result.clone(), |mode| format!("{result} in {mode} mode"))
        };
        told.push_str(&match self.counts[..] {
            [_, _] if self.verdict == Verdict::Holds && !self.is_share => ", in both modes".into(),
            _ => format!(": {}", Vec::from_iter(self.counts.iter().map(result)).join(", ")),
        });
        if self.undefined > 0 {
            told += &format!("; {} more are undefined in the game", HumanCount(self.undefined));
        }
        told
    }
}

pub fn assignments(values: &[(String, Value)]) -> String {
    let each = values.iter().map(|(name, value)| format!("{name} = {}", in_words(value)));
    each.collect::<Vec<_>>().join(", ")
}
