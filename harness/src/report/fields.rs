//! `fields.json`: every field that is compared, what its numbers mean, and what is left out.

use std::collections::BTreeMap;

use dune_engine::internal::{Description, Record, STATE_VERSION, Type};
use serde::Serialize;

use super::vectors::FORMAT;

/// What the game holds and no outcome shows, with the reason.
const LEFT_OUT: [(&str, &str); 5] = [
    (
        "loop timers, except upkeep",
        "file-static, so they have no dependable symbol; when each job runs is compared",
    ),
    ("animation slots", "file-static; the tiles that they mark and restore are compared"),
    ("pixels, redraw lists and the widgets' own state", "they decide no rule"),
    (
        "a house's own index, and a script's program pointer",
        "the first is its place in the list, and the second says only which program it runs",
    ),
    (
        "an explosion's house and redraw flag, and unused flag bits",
        "the game never sets that house, and the flags decide no rule",
    ),
];

#[derive(Serialize)]
struct FieldsJson {
    format: u32,
    state_version: u8,
    /// By record, and then by field.
    descriptions: BTreeMap<&'static str, BTreeMap<&'static str, FieldJson>>,
    /// Likewise, what a port is told and is never compared.
    only_sent: BTreeMap<&'static str, BTreeMap<&'static str, FieldJson>>,
    left_out: BTreeMap<&'static str, &'static str>,
}

#[derive(Serialize)]
struct FieldJson {
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<&'static [&'static str]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<i32>,
    since: u8,
    none: Option<i32>,
    settable: bool,
    member: Option<&'static str>,
}

pub fn to_json() -> impl Serialize {
    let records = |is_compared: bool| {
        let fields = |record: Record| {
            record.fields.iter().map(|it| (it.name, described(it, member(record, it)))).collect()
        };
        let own = Record::all().filter(|it| it.part.is_some() == is_compared);
        own.map(|record| (record.name, fields(record))).collect()
    };
    FieldsJson {
        format: FORMAT,
        state_version: STATE_VERSION,
        descriptions: records(true),
        only_sent: records(false),
        left_out: LEFT_OUT.into(),
    }
}

/// Where OpenDUNE keeps a field. A test makes the list from the adapter's.
pub fn member(record: Record, field: &Description) -> Option<&'static str> {
    let start = format!("{}.{} ", record.name, field.name);
    include_str!("members.txt").lines().find_map(|line| line.strip_prefix(&start))
}

#[cfg(test)]
pub fn type_name(field: &Description) -> &'static str {
    described(field, None).r#type
}

fn described(field: &Description, member: Option<&'static str>) -> FieldJson {
    let Description { kind, since, none, settable, .. } = *field;
    let (r#type, names, first) = match kind {
        Type::Number => ("number", None, None),
        Type::Signed16 => ("signed-16", None, None),
        Type::Unsigned32 => ("unsigned-32", None, None),
        Type::Flag => ("flag", None, None),
        Type::Name(names, first) => ("name", Some(names), Some(first)),
        Type::Set(names) => ("set", Some(names), None),
        Type::Target => ("target", None, None),
        Type::Product => ("product", None, None),
    };
    FieldJson { r#type, names, first, since, none, settable, member }
}

#[test]
fn the_manual_lists_what_is_left_out() {
    let words = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let manual = words(include_str!("../../../docs/limits.md"));
    for (state, reason) in LEFT_OUT {
        assert!(manual.contains(&words(&format!("{state}{reason}"))), "{state}");
    }
}
