//! The differences that a change is meant to make. `docs/reference/diff.md` describes the file.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail};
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
const MOST_PERCENT_FOR_WILDCARDS: f64 = 75.0;
/// Of the cases, on average over the rules.
const MOST_PERCENT_EXCUSED: f64 = 95.0;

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
        Some(match (&self.field, self.refusal.as_deref(), unknown_rule) {
            (_, _, Some(unknown)) => ("rule", unknown.to_string()),
            _ if self.reason.trim().is_empty() => {
                ("reason", "say why the difference is meant".into())
            }
            (Some(field), None, _) => ("field", Symptom::check_name(field).err()?),
            (None, Some(name), _) if Refusal::NAMES.contains(&name) => return None,
            (None, Some(name), _) => {
                let advice = suggest(name, Refusal::NAMES.iter().copied());
                ("refusal", format!("there is no refusal `{name}`. {advice}"))
            }
            _ => ("field", "give one of `field` and `refusal`".into()),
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
            bail!(file.error_at("expected", &format!("a file has at most {MOST_ENTRIES} entries")));
        }
        for (n, entry) in parsed.entries.iter().enumerate() {
            if let Some((key, reason)) = entry.flaw() {
                bail!(file.error_at(&format!("expected.{n}.{key}"), &reason));
            }
        }
        Ok(parsed)
    }

    /// The first field that no entry accounts for.
    pub fn surprise<'a>(&self, rule: &Rule, symptom: &'a Symptom) -> Option<&'a String> {
        let is_covered = |field| self.entries.iter().any(|it| it.covers(rule, symptom.mode, field));
        symptom.fields.iter().find(|field| !is_covered(field))
    }

    pub fn count(&self, rule: &Rule, symptom: &Symptom, cases: u64) {
        let Symptom { mode, fields } = symptom;
        let mut matching = Vec::from_iter(&self.entries);
        matching.retain(|entry| fields.iter().any(|field| entry.covers(rule, *mode, field)));
        matching.iter().for_each(|entry| _ = entry.cases.fetch_add(cases, Relaxed));
        let is_named_in_full = |field| matching.iter().any(|it| it.field.as_ref() == Some(field));
        if self.surprise(rule, symptom).is_none() && !fields.iter().all(is_named_in_full) {
            let mut counts = self.by_wildcard.lock().expect("nothing panics under this lock");
            *counts.entry(rule.name).or_default() += cases;
        }
    }

    /// Why too few cases were compared to their end for a pass to mean something.
    pub fn shortfalls(&self, results: &[RuleResult]) -> Vec<String> {
        let by_wildcard = self.by_wildcard.lock().expect("nothing panics under this lock");
        let (mut found, mut average) = (Vec::new(), 0.0);
        for RuleResult { rule, tally, fixed, expected, .. } in results {
            let percent =
                |n| 100.0 * n as f64 / (tally.cases - tally.undefined + fixed).max(1) as f64;
            let (name, share) = (rule.name, percent(*by_wildcard.get(rule.name).unwrap_or(&0)));
            if share > MOST_PERCENT_FOR_WILDCARDS {
                found.push(format!(
                    "a `*` excused {share:.0}% of the cases of {name}, and may excuse \
                     {MOST_PERCENT_FOR_WILDCARDS}%; name the fields in full"
                ));
            }
            average += percent(*expected) / results.len() as f64;
        }
        if average > MOST_PERCENT_EXCUSED {
            found.push(format!(
                "{average:.0}% of the cases were excused, and {MOST_PERCENT_EXCUSED}% may be; \
                 also run rules that the change leaves alone"
            ));
        }
        found
    }

    /// Says whether an entry expects that only one build survives a refusal's example, and counts it if so.
    pub fn count_refusal(&self, name: &str) -> bool {
        let matching = self.entries.iter().filter(|entry| entry.refusal.as_deref() == Some(name));
        matching.inspect(|entry| _ = entry.cases.fetch_add(1, Relaxed)).count() > 0
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &Expectation> {
        self.entries.iter().filter(|entry| entry.cases() == 0)
    }
}
