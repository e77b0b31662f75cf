//! Test vectors for other ports. `docs/ports.md` describes them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use dune_core::cases::{Case, CaseFile, Outcome, with_phases_named};
use dune_core::rules::Rule;
use dune_core::sides::SideKind;
use dune_engine::internal::{Description, STATE_VERSION, Type};
use dune_engine::observe::Part;
use dune_engine::{Activity, Blast, House, Order, StructureKind, UnitKind};
use serde::Deserialize;
use serde_json::{Value, json};

use super::steps_json::StepJson;
use crate::input::migration::write_out_phases;
use crate::input::typed::TypedFile;

const FORMAT: u32 = 1;
const MOST_LINE_BYTES: u64 = 64 << 20;

/// What the game holds and no outcome shows, with the reason.
pub const LEFT_OUT: [(&str, &str); 3] = [
    (
        "loop timers, except upkeep",
        "file-static, so they have no dependable symbol; when each job runs is compared",
    ),
    ("animation slots", "file-static; the tiles that they mark and restore are compared"),
    ("redraw lists, widgets and the rest of the screen", "they decide no rule"),
];

pub fn line(rule: &Rule, oracle: &SideKind, case: &Case, outcome: &Outcome) -> Value {
    let actions = Vec::from_iter(case.actions.iter().map(with_phases_named));
    let mut case = json!({"world": case.world, "actions": actions});
    for action in
        case["actions"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut)
    {
        action.retain(|_, value| !value.is_null());
    }
    let oracle = json!(oracle);
    json!({"format": FORMAT, "state_version": STATE_VERSION, "rule": rule.name, "oracle": {"kind": oracle["kind"], "revision": oracle["revision"]},
           "case": case, "steps": Vec::from_iter(outcome.steps.iter().map(StepJson::of))})
}

/// A case's file. A line of an exported file is turned into one.
pub fn read_case_or_line(path: &Path, line: Option<u64>) -> Result<TypedFile> {
    if path.extension().is_none_or(|ending| {
        !ending.eq_ignore_ascii_case("jsonl") && !ending.eq_ignore_ascii_case("json")
    }) {
        ensure!(line.is_none(), "--line is for a .jsonl file that `export` wrote");
        return TypedFile::read(path);
    }
    #[derive(Deserialize)]
    struct Exported {
        format: u32,
        rule: String,
        case: Value,
    }
    let (name, number) = (path.display(), line.unwrap_or(1));
    let mut file = BufReader::new(File::open(path).with_context(|| format!("can't read {name}"))?);
    (1..number).try_for_each(|passed| {
        ensure!(file.skip_until(b'\n')? > 0, "{name} has only {} lines", passed - 1);
        Ok(())
    })?;
    let mut values =
        serde_json::Deserializer::from_reader(file.take(MOST_LINE_BYTES)).into_iter::<Exported>();
    let exported =
        values.next().with_context(|| format!("{name} has only {} lines", number - 1))?;
    let Exported { format, rule, mut case } = exported
        .with_context(|| format!("line {number} of {name} is no exported case of up to 64 MiB"))?;
    ensure!(
        format == FORMAT,
        "this release reads vectors of format {FORMAT}, and {name} has {format}"
    );
    ensure!(
        line.is_some() || values.next().is_none(),
        "{name} has several cases; choose one with --line N"
    );
    write_out_phases(&mut case);
    let case = serde_json::from_value(case)
        .with_context(|| format!("line {number} of {name} has a faulty case"))?;
    Ok(TypedFile {
        name: format!("the case on line {number} of {name}"),
        text: CaseFile::new(Some(&rule), &case).to_toml(),
    })
}

pub fn schema() -> Value {
    let mut generator = schemars::SchemaGenerator::default();
    let case = json!({
        "type": "object", "required": ["world", "actions"],
        "properties": {
            "world": generator.subschema_for::<dune_engine::Setup>(),
            "actions": generator.subschema_for::<Vec<dune_engine::Action>>(),
        },
    });
    let integers = |count: usize| json!({"type": "array", "items": {"type": "integer"}, "minItems": count, "maxItems": count});
    let event = json!({
        "type": "object", "required": ["code", "text"],
        "properties": {"code": integers(6), "text": {"type": "string", "description": "For people; compare `code`."}},
    });
    let step = json!({
        "type": "object", "required": ["reply", "events", "changes", "random"],
        "properties": {
            "reply": {"type": ["integer", "null"], "description": "What the C function returned, or null if the action was skipped."},
            "events": {"type": "array", "items": event},
            "changes": {"type": "object", "additionalProperties": {"type": "integer"},
                        "description": "The new value of each field that changed. fields.json lists the fields."},
            "random": integers(2),
            "frames": {"type": "string", "description": "For `play` and `drive`, our digest of every frame. `changes` then has the last value of each field that changed in any."},
        },
    });
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A line of dune-verify's test vectors",
        "type": "object", "required": ["format", "rule", "oracle", "case", "steps"],
        "properties": {
            "format": {"const": FORMAT},
            "state_version": {"type": "integer", "description": "`changes` has the fields of this version and earlier ones. It is 1 unless given."},
            "rule": {"type": "string"},
            "oracle": {"type": "object", "required": ["kind", "revision"],
                       "properties": {"kind": {"enum": ["live", "recorded"]}, "revision": {"type": "string"}}},
            "case": case,
            "steps": {"type": "array", "items": step, "minItems": 2,
                      "description": "The setting up of the world, then one step for each action."},
        },
        "$defs": generator.take_definitions(true),
    })
}

/// Every field that is compared, what its numbers name, and what is left out.
pub fn fields() -> Value {
    json!({
        "format": FORMAT,
        "fields": Value::from_iter(Part::ALL.iter().map(|part| (part.name(), part.fields()))),
        "state_version": STATE_VERSION,
        "descriptions": Value::from_iter(Part::ALL.iter().map(|part| {
            (part.name(), Value::from_iter(part.descriptions().iter().map(|it| (it.name, described(it)))))
        })),
        "numbered_from_0": {"house": House::NAMES, "structure": StructureKind::NAMES, "unit": UnitKind::NAMES,
                            "order": Order::NAMES, "explosion": Blast::NAMES},
        "numbered_from_minus_1": {"activity": Activity::NAMES},
        "left_out": Value::from_iter(LEFT_OUT),
    })
}

fn described(field: &Description) -> Value {
    let mut entry = match field.kind {
        Type::Number => json!({"type": "number"}),
        Type::Signed16 => json!({"type": "signed-16"}),
        Type::Unsigned32 => json!({"type": "unsigned-32"}),
        Type::Flag => json!({"type": "flag"}),
        Type::Name(names, first) => json!({"type": "name", "names": names, "first": first}),
        Type::Set(names) => json!({"type": "set", "names": names}),
        Type::Target => json!({"type": "target"}),
        Type::Product => json!({"type": "product"}),
    };
    (entry["since"], entry["none"], entry["settable"]) =
        (json!(field.since), json!(field.none), json!(field.settable));
    entry
}

#[test]
fn the_manual_lists_what_is_left_out() {
    let words = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let manual = words(include_str!("../../../docs/limits.md"));
    for (state, reason) in LEFT_OUT {
        assert!(manual.contains(&words(&format!("{state}{reason}"))), "{state}");
    }
}
