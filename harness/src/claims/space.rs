//! The values that a statement varies, and which of their combinations are tried.

use std::collections::HashSet;
use std::fmt;
use std::mem::replace;
use std::sync::Arc;

use dune_core::cases::Digest;
use dune_core::support::text::suggest;
use dune_engine::{Blast, House, Speed, StructureKind, Terrain, UnitKind};
use rhai::Dynamic;
use serde::Deserialize;
use serde_json::Value;

use super::sorts::Sort;
use super::values::from_json;
use crate::input::values::read_value;
use crate::report::words::in_words;

pub const DEFAULT_CASES: u32 = 1000;
pub const MOST_CASES: u32 = 100_000;

/// For each varied name, the place of its value among those it takes.
pub type Picks = Vec<u64>;

#[derive(Clone)]
pub enum Axis {
    /// Names that are all of one sort may not be compared with a value of another.
    List {
        items: Arc<[Value]>,
        is_one_sort: bool,
    },
    Range(Range),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range {
    from: i64,
    to: i64,
    step: Option<u32>,
}

fn named_lists() -> [(&'static str, Vec<&'static str>); 7] {
    let buildings = StructureKind::ALL.iter().filter(|kind| !kind.becomes_ground());
    let terrains = Terrain::ALL.iter().filter(|&&terrain| terrain != Terrain::Structure);
    [
        ("houses", House::NAMES.into()),
        ("structures", StructureKind::NAMES.into()),
        ("buildings", buildings.map(|kind| kind.name()).collect()),
        ("units", UnitKind::NAMES.into()),
        ("terrains", terrains.map(|terrain| terrain.name()).collect()),
        ("speeds", Speed::NAMES.into()),
        ("blasts", Blast::NAMES.into()),
    ]
}

/// A value and all that it holds.
fn parts(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(parts).collect(),
        Value::Object(fields) => fields.values().flat_map(parts).collect(),
        _ => vec![value],
    }
}

impl Axis {
    pub fn parse(value: &Value) -> Result<Self, String> {
        match value {
            _ if parts(value).iter().any(|part| part.is_f64()) => {
                Err("numbers are whole".to_owned())
            }
            Value::Array(items) if !items.is_empty() => Ok(Self::of(items.as_slice().into())),
            Value::String(wanted) => {
                let lists = named_lists();
                let advice = suggest(wanted, lists.iter().map(|(name, _)| *name));
                let list = lists.iter().find(|(name, _)| name == wanted);
                let (_, names) = list.ok_or(format!("unknown list `{wanted}`. {advice}"))?;
                Ok(Self::of(names.iter().map(|&name| name.into()).collect()))
            }
            Value::Object(_) => {
                let range: Range = read_value(value).map_err(|(_, reason)| reason)?;
                let fits = range.to.checked_sub(range.from).is_some_and(|span| span >= 0);
                match fits && range.step != Some(0) {
                    true => Ok(Self::Range(range)),
                    false => Err("a range runs upward, in steps of at least 1".to_owned()),
                }
            }
            _ => Err("give a list of values, { from = 1, to = 9 }, or a list's name".to_owned()),
        }
    }

    fn of(items: Arc<[Value]>) -> Self {
        let names: Option<Vec<_>> = items.iter().map(Value::as_str).collect();
        Self::List { is_one_sort: names.is_some_and(|names| Sort::has_all(&names)), items }
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::List { items, .. } => items.len() as u64,
            Self::Range(Range { from, to, step }) => {
                to.abs_diff(*from) / u64::from(step.unwrap_or(1)) + 1
            }
        }
    }

    pub fn value(&self, place: u64) -> Value {
        match self {
            Self::List { items, .. } => items[place as usize].clone(),
            Self::Range(range) => {
                (range.from + place as i64 * i64::from(range.step.unwrap_or(1))).into()
            }
        }
    }

    /// A value as expressions have it.
    pub fn bound(&self, place: u64) -> Dynamic {
        match (self, self.value(place)) {
            (Self::List { is_one_sort: true, .. }, Value::String(name)) => name.into(),
            (_, value) => from_json(&value),
        }
    }

    pub fn words(&self) -> Vec<&str> {
        match self {
            Self::List { items, .. } => {
                items.iter().flat_map(parts).filter_map(Value::as_str).collect()
            }
            Self::Range(_) => Vec::new(),
        }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List { items, .. } => {
                f.write_str(&items.iter().map(in_words).collect::<Vec<_>>().join(", "))
            }
            Self::Range(Range { from, to, step: None }) => write!(f, "{from} to {to}"),
            Self::Range(Range { from, to, step: Some(step) }) => {
                write!(f, "{from} to {to} in steps of {step}")
            }
        }
    }
}

/// The combinations to try, and whether they are all that there are.
///
/// A sample holds the first and the last combination, and none twice.
pub fn combinations<'a>(
    axes: impl Iterator<Item = &'a Axis>,
    most: u32,
    seed: u64,
) -> (Vec<Picks>, bool) {
    let counts: Vec<_> = axes.map(Axis::count).collect();
    let total = counts.iter().fold(1u64, |total, &count| total.saturating_mul(count));
    if total <= most.into() {
        // The first name's values change fastest.
        let pick = |rest: &mut u64, count: &u64| Some(replace(rest, *rest / count) % count);
        return ((0..total).map(|n| counts.iter().scan(n, pick).collect()).collect(), true);
    }
    let drawn = (0..).map(|draw| {
        let pick = |(axis, count)| Digest::of_all([seed, draw, axis].map(Digest)).0 % count;
        (0..).zip(&counts).map(pick).collect()
    });
    let ends = [vec![0; counts.len()], counts.iter().map(|count| count - 1).collect()];
    let mut seen = HashSet::new();
    let fresh = ends.into_iter().chain(drawn).filter(|picks: &Picks| seen.insert(picks.clone()));
    (fresh.take(most as usize).collect(), false)
}
