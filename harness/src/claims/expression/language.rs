//! Rhai, cut down to expressions over whole numbers, names and lists.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, LazyLock};

use dune_core::support::text::suggest;
use rhai::packages::{ArithmeticPackage, BasicArrayPackage, LogicPackage, Package};
use rhai::{Dynamic, Engine, EvalAltResult};
use serde_json::{Map, Value};

use super::compare;
use crate::claims::sorts::{from_data, meaning};
use crate::claims::view::View;

pub const MOST_DEPTH: usize = 48;
pub const MOST_OPERATIONS: u64 = 10_000;
const MOST_ITEMS: usize = 10_000;
pub const FUNCTIONS: [&str; 8] =
    ["abs", "min", "max", "distance", "len", "index_of", "without", "tile"];

pub type Evaluated<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// A table of a claim file, whose fields are read by name.
#[derive(Clone)]
pub struct Record(Arc<Map<String, Value>>);

/// A raw engine can't print, sleep or load modules, and nothing added here reaches outside.
pub static LANGUAGE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    for keyword in ["eval", "print", "debug", "Fn", "call", "curry"] {
        engine.disable_symbol(keyword);
    }
    engine
        .set_max_expr_depths(MOST_DEPTH)
        .set_max_operations(MOST_OPERATIONS)
        .set_max_string_size(MOST_ITEMS)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .set_fail_on_invalid_map_property(true)
        .register_type_with_name::<Record>("record")
        .register_type_with_name::<View>("record")
        .register_indexer_get(|record: &mut Record, name: &str| {
            let known = record.0.keys().map(String::as_str);
            record.0.get(name).map(from_json).ok_or_else(|| unknown_field(name, known))
        })
        .register_indexer_get(|view: &mut View, name: &str| view.field(name))
        .register_indexer_get(|view: &mut View, number: i64| view.numbered(number))
        .register_fn("len", |view: &mut View| view.count())
        .register_fn("tile", |view: &mut View, x: i64, y: i64| view.tile(x, y))
        .register_fn("contains", |range: &mut Range<i64>, n: i64| Range::contains(range, &n))
        .register_fn("contains", |range: &mut RangeInclusive<i64>, n: i64| {
            RangeInclusive::contains(range, &n)
        })
        .register_fn("distance", |dx: i64, dy: i64| {
            let (dx, dy) = (dx.saturating_abs(), dy.saturating_abs());
            dx.max(dy).saturating_add(dx.min(dy) / 2)
        });
    compare::register(&mut engine);
    engine
});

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
