//! The values that expressions work on, and how they turn into JSON and words.

use std::sync::Arc;

use dune_core::support::text::suggest;
use rhai::{Dynamic, EvalAltResult};
use serde_json::{Map, Value};

use super::sorts::{from_data, meaning};
use crate::report::words::in_words;

pub type Evaluated<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// Values with their names, in the order in which they are told.
pub type Named = Vec<(String, Value)>;

/// A table of a claim file, whose fields are read by name.
#[derive(Clone)]
pub struct Record(Arc<Map<String, Value>>);

impl Record {
    pub fn field(&self, name: &str) -> Evaluated {
        let known = self.0.keys().map(String::as_str);
        self.0.get(name).map(from_json).ok_or_else(|| unknown_field(name, known))
    }
}

pub fn unknown_field<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Box<EvalAltResult> {
    format!("unknown field `{name}`. {}", suggest(name, known)).into()
}

pub fn from_json(value: &Value) -> Dynamic {
    match value {
        Value::Null => "none".into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number.as_i64().map_or(Dynamic::UNIT, Dynamic::from),
        Value::String(name) => from_data(name),
        Value::Array(items) => Dynamic::from_array(items.iter().map(from_json).collect()),
        Value::Object(fields) => Dynamic::from(Record(fields.clone().into())),
    }
}

pub fn to_json(value: &Dynamic) -> Option<Value> {
    if let Ok(items) = value.as_array_ref() {
        return items.iter().map(to_json).collect();
    }
    let number = value.as_int().map(Value::from);
    let plain = number.or(value.as_bool().map(Value::from)).ok();
    plain
        .or_else(|| Some(value.as_immutable_string_ref().ok()?.as_str().into()))
        .or_else(|| Some(Value::Object(Map::clone(&value.read_lock::<Record>()?.0))))
}

/// As [`to_json`], but a field's number gives way to what it stands for.
pub fn to_shown(value: &Dynamic) -> Option<Value> {
    match value.as_array_ref() {
        Ok(items) => items.iter().map(to_shown).collect(),
        Err(_) => to_json(meaning(value).as_ref().unwrap_or(value)),
    }
}

pub fn assignments(values: &[(String, Value)]) -> String {
    let each = values.iter().map(|(name, value)| format!("{name} = {}", in_words(value)));
    Vec::from_iter(each).join(", ")
}
