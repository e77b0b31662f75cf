//! A statement's keys, as they are typed.

use std::collections::BTreeMap;

use dune_engine::Mode;
use serde::Deserialize;
use serde_json::Value;

use super::verdict::Verdict;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypedStatement {
    #[serde(default)]
    pub id: String,
    pub text: String,
    pub note: Option<String>,
    pub verdict: Option<Verdict>,
    /// The reason why it has no experiment.
    pub undecidable: Option<String>,
    pub like: Option<String>,
    pub corrects: Option<String>,
    /// The names of the citations that it rests on, or none for all.
    pub cites: Option<Vec<String>>,
    pub engine: Option<String>,

    pub mode: Option<Modes>,
    pub cases: Option<u32>,
    #[serde(default)]
    pub vary: BTreeMap<String, Value>,
    #[serde(default, rename = "let")]
    pub lets: BTreeMap<String, String>,
    pub when: Option<String>,
    #[serde(default)]
    pub world: BTreeMap<String, Value>,
    pub scenario: Option<String>,
    pub player: Option<String>,
    pub ticks: Option<u32>,
    pub actions: Option<Value>,
    pub may_skip: Option<bool>,
    /// A model's case, in place of `world` and `actions`.
    #[serde(default)]
    pub input: BTreeMap<String, Value>,
    /// Whether the model was built to agree.
    #[serde(default)]
    pub premise: bool,
    pub expect: Option<String>,
    pub show: Option<String>,
    pub percent: Option<[f64; 2]>,
    pub plot: Option<Plot>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Modes {
    #[default]
    Both,
    Enhanced,
    Original,
}

impl Modes {
    pub fn each(self) -> &'static [Mode] {
        match self {
            Self::Both => &[Mode::Enhanced, Mode::Original],
            Self::Enhanced => &[Mode::Enhanced],
            Self::Original => &[Mode::Original],
        }
    }
}

/// A picture of one number over two others, from the cases tried.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    pub x: String,
    pub y: String,
    pub value: String,
}
