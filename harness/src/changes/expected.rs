//! The differences that a change is meant to make. `docs/reference/diff.md` describes the file.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use dune_core::campaign::RuleResult;
use dune_core::cases::Symptom;
use dune_core::rules::Rule;
use dune_core::support::text::suggest;
use dune_engine::{Mode, Refusal};
use serde::{Deserialize, Serialize};

use crate::input::typed::TypedFile;

const FORMAT: i64 = 1;
const MOST_ENTRIES: usize = 1000;
/// Of a rule's cases. A change to one mode alone affects about half.
const MOST_PERCENT_FOR_WILDCARDS: u64 = 75;
/// Of the cases, on average over the rules.
const MOST_PERCENT_EXCUSED: u64 = 95;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expected {
    #[serde(rename = "format")]
    _format: i64,
    #[serde(default, rename = "expected")]
    pub entries: Vec<Expectation>,
    /// For each rule, how many cases only a `*` excused.
    #[serde(skip)]
    by_wildcard: Mutex<BTreeMap<&'static str, u64>>,
}

/// Without a rule or a mode, it is for all.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    pub rule: Option<String>,
    pub mode: Option<Mode>,
    /// A `*` at the end stands for any ending.
    pub field: Option<String>,
    /// In place of the three above: an example that only one build survives.
    pub refusal: Option<String>,
    pub reason: String,
    /// How many cases it accounted for.
    #[serde(skip_deserializing)]
    cases: AtomicU64,
}

impl Expectation {
    pub fn cases(&self) -> u64 {
        self.cases.load(Relaxed)
    }

    fn covers(&self, rule: &Rule, mode: Mode, field: &str) -> bool {
        self.rule.as_deref().is_none_or(|name| name == rule.name)
            && self.mode.is_none_or(|own| own == mode)
            && self.field.as_deref().is_some_and(|name| Symptom::is_named(field, name))
    }

    /// The key at fault, and why.
    fn flaw(&self) -> Option<(&'static str, String)> {
        let unknown_rule = self.rule.as_deref().and_then(|name| Rule::named(name).err());
        Some(match (&self.field, &self.refusal, unknown_rule) {
            (_, _, Some(unknown)) => ("rule", unknown.to_string()),
            _ if self.reason.trim().is_empty() => {
                ("reason", "say why the difference is meant".to_owned())
            }
            (Some(field), None, _) => ("field", Symptom::check_name(field).err()?),
            (None, Some(name), _) if !Refusal::NAMES.contains(&name.as_str()) => (
                "refusal",
                format!(
                    "there is no refusal `{name}`. {}",
                    suggest(name, Refusal::NAMES.iter().copied())
                ),
            ),
            (Some(_), Some(_), _) | (None, None, _) => {
                ("field", "give one of `field` and `refusal`".to_owned())
            }
            _ => return None,
        })
    }
}

impl std::fmt::Display for Expectation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.field.as_deref().or(self.refusal.as_deref()).unwrap_or_default())?;
        self.rule.iter().try_for_each(|rule| write!(f, " in {rule}"))?;
        self.mode.iter().try_for_each(|mode| write!(f, ", {mode} mode"))
    }
}

impl Expected {
    pub fn parse(file: &TypedFile) -> Result<Self> {
        let parsed: Self = file.parse(FORMAT, ("actions", "is a case, for `run`"))?;
        if parsed.entries.len() > MOST_ENTRIES {
            return Err(
                file.error_at("expected", &format!("a file has at most {MOST_ENTRIES} entries"))
            );
        }

        let flaw =
            parsed.entries.iter().enumerate().find_map(|(n, entry)| Some((n, entry.flaw()?)));
        flaw.map_or(Ok(parsed), |(n, (key, reason))| {
            Err(file.error_at(&format!("expected.{n}.{key}"), &reason))
        })
    }

    /// The first field that no entry accounts for.
    pub fn surprise<'a>(&self, rule: &Rule, symptom: &'a Symptom) -> Option<&'a String> {
        symptom
            .fields
            .iter()
            .find(|field| !self.entries.iter().any(|entry| entry.covers(rule, symptom.mode, field)))
    }

    pub fn count(&self, rule: &Rule, symptom: &Symptom, cases: u64) {
        let matching = self.entries.iter().filter(|entry| {
            symptom.fields.iter().any(|field| entry.covers(rule, symptom.mode, field))
        });
        matching.for_each(|entry| _ = entry.cases.fetch_add(cases, Relaxed));
        let is_named_in_full = |field: &String| {
            self.entries.iter().any(|entry| {
                entry.field.as_ref() == Some(field) && entry.covers(rule, symptom.mode, field)
            })
        };
        if self.surprise(rule, symptom).is_none() && !symptom.fields.iter().all(is_named_in_full) {
            let mut counts = self.by_wildcard.lock().expect("nothing panics under this lock");
            *counts.entry(rule.name).or_default() += cases;
        }
    }

    /// Why too few cases were compared to their end for a pass to mean something.
    pub fn shortfalls(&self, results: &[RuleResult]) -> Vec<String> {
        let by_wildcard = self.by_wildcard.lock().expect("nothing panics under this lock");
        let percent = |cases: u64, it: &RuleResult| {
            100.0 * cases as f64 / (it.tally.cases - it.tally.undefined + it.fixed).max(1) as f64
        };
        let too_wide = |it: &RuleResult| {
            let share = percent(*by_wildcard.get(it.rule.name)?, it);
            (share > MOST_PERCENT_FOR_WILDCARDS as f64).then(|| {
                format!(
                    "a `*` excused {share:.0}% of the cases of {}, and may excuse \
                     {MOST_PERCENT_FOR_WILDCARDS}%; name the fields in full",
                    it.rule.name
                )
            })
        };
        let shares = results.iter().map(|it| percent(it.expected, it));
        let average = shares.sum::<f64>() / results.len().max(1) as f64;
        let too_many = (average > MOST_PERCENT_EXCUSED as f64).then(|| {
            format!(
                "{average:.0}% of the cases were excused, and {MOST_PERCENT_EXCUSED}% may be; \
                 also run rules that the change leaves alone"
            )
        });
        results.iter().filter_map(too_wide).chain(too_many).collect()
    }

    /// Says whether an entry expects that only one build survives a refusal's example, and counts it if so.
    pub fn count_refusal(&self, name: &str) -> bool {
        self.entries
            .iter()
            .filter(|entry| entry.refusal.as_deref() == Some(name))
            .inspect(|entry| _ = entry.cases.fetch_add(1, Relaxed))
            .count()
            > 0
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &Expectation> {
        self.entries.iter().filter(|entry| entry.cases() == 0)
    }
}
