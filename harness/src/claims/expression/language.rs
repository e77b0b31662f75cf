//! Rhai, cut down to expressions over whole numbers, names and lists.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use rhai::Engine;
use rhai::packages::{ArithmeticPackage, BasicArrayPackage, LogicPackage, Package};

use super::{compare, selection};
use crate::claims::values::Record;
use crate::claims::view::View;

pub const MOST_DEPTH: usize = 48;
pub const MOST_OPERATIONS: u64 = 10_000;
const MOST_ITEMS: usize = 10_000;
pub const FUNCTIONS: [&str; 12] = [
    "abs", "min", "max", "distance", "len", "index_of", "without", "tile", "where", "near",
    "within", "sum",
];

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
        .register_indexer_get(|record: &mut Record, name: &str| record.field(name))
        .register_indexer_get(|view: &mut View, name: &str| view.field(name))
        .register_indexer_get(|view: &mut View, number: i64| view.numbered(number))
        .register_fn("len", |view: &mut View| view.count())
        .register_fn("tile", |view: &mut View, x: i64, y: i64| view.tile(x, y))
        .register_fn("contains", |range: &mut Range<i64>, n: i64| Range::contains(range, &n))
        .register_fn("contains", |range: &mut RangeInclusive<i64>, n: i64| {
            RangeInclusive::contains(range, &n)
        });
    selection::register(&mut engine);
    compare::register(&mut engine);
    engine
});
