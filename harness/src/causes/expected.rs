//! The differences that are known, or that a change is meant to make. `docs/reference/expected.md` describes the file.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail};
use dune_core::campaign::{RuleResult, Steering};
use dune_core::cases::Symptom;
use dune_core::rules::Rule;
use dune_core::support::text::suggest;
use dune_engine::{Mode, Refusal};
use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::unexpected::Unexpected;
use crate::input::typed::TypedFile;

const FORMAT: i64 = 1;
const MOST_ENTRIES: usize = 5000;
/// Of a rule's cases. A change to one mode alone affects about half.
const MOST_PERCENT_FOR_WILDCARDS: f64 = 75.0;
/// Of the cases, on average over the rules.
const MOST_PERCENT_EXCUSED: f64 = 95.0;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expected {
    #[serde(rename = "format")]
    _format: i64,
    /// For a run that names none, so that it meets the same cases.
    pub seed: Option<u64>,
    #[serde(default, rename = "expected")]
    pub entries: Vec<Expectation>,
    /// For each rule, how many cases only a `*` excused.
    #[serde(skip)]
    by_wildcard: Mutex<BTreeMap<&'static str, u64>>,
    #[serde(skip)]
    unexpected: Mutex<Unexpected>,
}

/// Without a rule, a mode or a function, it is for all.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    pub rule: Option<String>,
    pub mode: Option<Mode>,
    function: Option<String>,
    /// A `*` at the end stands for any ending.
    pub field: Option<String>,
    #[serde(default)]
    fields: Vec<String>,
    /// In place of all those: an example that only one build survives.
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

    fn named_fields(&self) -> impl Iterator<Item = &String> {
        self.field.iter().chain(&self.fields)
    }

    fn covers(&self, rule: &Rule, symptom: &Symptom, field: &str) -> bool {
        self.rule.as_deref().is_none_or(|name| name == rule.name)
            && self.mode.is_none_or(|own| own == symptom.mode)
            && self.function.as_ref().is_none_or(|own| *own == symptom.function)
            && self.named_fields().any(|name| Symptom::is_named(field, name))
    }

    /// The key at fault, and why.
    fn flaw(&self) -> Option<(&'static str, String)> {
        let unknown_rule = self.rule.as_deref().and_then(|name| Rule::named(name).err());
        Some(match (self.named_fields().next(), self.refusal.as_deref(), unknown_rule) {
            (_, _, Some(unknown)) => ("rule", unknown.to_string()),
            _ if self.reason.trim().is_empty() => {
                ("reason", "say why the difference is meant".into())
            }
            (Some(_), None, _) => {
                let key = if self.fields.is_empty() { "field" } else { "fields" };
                (key, self.named_fields().find_map(|it| Symptom::check_name(it).err())?)
            }
            (None, Some(name), _) if Refusal::NAMES.contains(&name) => return None,
            (None, Some(name), _) => {
                let advice = suggest(name, Refusal::NAMES.iter().copied());
                ("refusal", format!("there is no refusal `{name}`. {advice}"))
            }
            _ => ("field", "give one of `field`, `fields` and `refusal`".into()),
        })
    }
}

impl std::fmt::Display for Expectation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = Vec::from_iter(self.named_fields().chain(&self.refusal).map(String::as_str));
        f.write_str(&names.join(", "))?;
        self.function.iter().try_for_each(|function| write!(f, " of {function}"))?;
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
        let is_covered = |field| self.entries.iter().any(|it| it.covers(rule, symptom, field));
        symptom.fields.iter().find(|field| !is_covered(field))
    }

    fn count(&self, rule: &Rule, symptom: &Symptom, cases: u64) {
        let fields = &symptom.fields;
        let mut matching = Vec::from_iter(&self.entries);
        matching.retain(|entry| fields.iter().any(|field| entry.covers(rule, symptom, field)));
        matching.iter().for_each(|entry| _ = entry.cases.fetch_add(cases, Relaxed));
        let is_named_in_full = |field: &String| {
            let mut names = matching.iter().flat_map(|it| it.named_fields());
            names.any(|own| !own.ends_with('*') && Symptom::is_named(field, own))
        };
        if self.surprise(rule, symptom).is_none() && !fields.iter().all(is_named_in_full) {
            let mut counts = self.by_wildcard.lock().expect("nothing panics under this lock");
            *counts.entry(rule.name).or_default() += cases;
        }
    }

    /// Why too few cases were compared to their end for a pass to mean something.
    pub fn shortfalls(&self, results: &[RuleResult]) -> Vec<String> {
        let by_wildcard = self.by_wildcard.lock().expect("nothing panics under this lock");
        let (mut found, mut average) = (Vec::new(), 0.0);
        for result @ RuleResult { rule, expected, .. } in results {
            let percent = |n| 100.0 * n as f64 / result.total().compared().max(1) as f64;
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

    /// What to add to the file so that it expects what this run found. A new file also gets its start.
    pub fn additions(&self, causes: &[Cause], is_new: bool, seed: u64) -> String {
        // TOML has no larger number.
        let seed = i64::try_from(seed).map(|seed| format!("seed = {seed}\n")).unwrap_or_default();
        let start = if is_new { format!("format = {FORMAT}\n{seed}") } else { String::new() };
        start + &*self.unexpected.lock().expect("nothing panics under this lock").to_toml(causes)
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &Expectation> {
        self.entries.iter().filter(|entry| entry.cases() == 0)
    }
}

impl Steering for Expected {
    fn classify(&self, rule: &Rule, symptom: &Symptom, cases: u64) -> Option<String> {
        self.count(rule, symptom, cases);
        let field = self.surprise(rule, symptom)?;
        self.unexpected
            .lock()
            .expect("nothing panics under this lock")
            .note(rule.name, symptom, field);
        Some(field.clone())
    }
}
