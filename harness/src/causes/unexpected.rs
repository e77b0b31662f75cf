//! Notes the differences that no entry expects, and writes them as entries.

use std::collections::{BTreeMap, BTreeSet};

use dune_core::cases::Symptom;
use dune_engine::Mode;
use serde::Serialize;

use super::cause::Cause;

/// For each failure's rule, function, mode and field, all the fields that differed with that.
#[derive(Default)]
pub struct Unexpected(BTreeMap<(&'static str, String, Mode, String), BTreeSet<String>>);

#[derive(Serialize)]
struct Entry<'a> {
    rule: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    function: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Mode>,
    fields: BTreeSet<&'a str>,
    reason: String,
}

impl Unexpected {
    pub fn note(&mut self, rule: &'static str, symptom: &Symptom, field: &str) {
        let key = (rule, symptom.function.clone(), symptom.mode, field.to_owned());
        self.0.entry(key).or_default().extend(symptom.fields.iter().cloned());
    }

    /// An entry for each cause, rule and function. It names a mode only if the cause shows in no other.
    pub fn to_toml(&self, causes: &[Cause]) -> String {
        let mut entries = BTreeMap::new();
        for ((rule, function, mode, field), fields) in &self.0 {
            // A crash that both sides share, or a difference that did not repeat, is no field.
            if Symptom::check_name(field).is_err() {
                continue;
            }
            let is_own = |cause: &Cause| {
                let mut members = cause.members.iter();
                members.any(|it| {
                    (it.rule, &it.function, it.mode, &it.field) == (*rule, function, *mode, field)
                })
            };
            let place = causes.iter().position(is_own);
            let cause = place.map(|it| &causes[it]);
            let entry = entries.entry((place, rule, function)).or_insert_with(|| Entry {
                rule,
                function,
                mode: cause
                    .filter(|it| it.members.iter().all(|it| it.mode == *mode))
                    .map(|_| *mode),
                fields: BTreeSet::new(),
                reason: format!(
                    "not explained yet: {}",
                    cause.map(Cause::headline).unwrap_or_default()
                ),
            });
            entry.fields.extend(fields.iter().map(String::as_str));
        }
        let written = |entry| toml::to_string(entry).expect("an entry is plain data");
        entries.values().map(|entry| format!("\n[[expected]]\n{}", written(entry))).collect()
    }
}
