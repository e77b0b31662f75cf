//! Picks from many records, and adds them up: `after.units.where('owner', 'ordos').sum('hitpoints')`.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine};

use super::compare::equal;
use crate::claims::values::{Evaluated, Record};
use crate::claims::view::View;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("where", |all: Dynamic, name: &str, wanted: Dynamic| {
            keep(all, |item| matches(&field(item, name)?, &wanted))
        })
        .register_fn("near", |all: Dynamic, x: i64, y: i64, reach: i64| {
            keep(all, |item| {
                Ok(place(item)?.is_some_and(|[a, b]| {
                    distance(a.saturating_sub(x), b.saturating_sub(y)) <= reach
                }))
            })
        })
        .register_fn("within", |all: Dynamic, left: i64, top: i64, right: i64, bottom: i64| {
            keep(all, |item| {
                Ok(place(item)?.is_some_and(|[x, y]| {
                    (left..=right).contains(&x) && (top..=bottom).contains(&y)
                }))
            })
        })
        .register_fn("sum", sum)
        .register_fn("distance", distance);
}

/// The game's own: the longer side, and half of the shorter.
fn distance(dx: i64, dy: i64) -> i64 {
    let (dx, dy) = (dx.saturating_abs(), dy.saturating_abs());
    dx.max(dy).saturating_add(dx.min(dy) / 2)
}

fn items(all: Dynamic) -> Evaluated<Array> {
    match all.try_cast_result::<View>() {
        Ok(view) => view.items(),
        Err(other) => other.into_array().map_err(|_| "this works on a list of records".into()),
    }
}

fn field(item: &Dynamic, name: &str) -> Evaluated {
    match (item.read_lock::<View>(), item.read_lock::<Record>()) {
        (Some(view), _) => view.field(name),
        (_, Some(record)) => record.field(name),
        _ => Err(format!("only a record has a field such as `{name}`").into()),
    }
}

fn keep(all: Dynamic, is_wanted: impl Fn(&Dynamic) -> Evaluated<bool>) -> Evaluated<Array> {
    let kept = items(all)?.into_iter().map(|item| Ok(is_wanted(&item)?.then_some(item)));
    kept.filter_map(Result::transpose).collect()
}

/// What an event has for a key that does not apply to it.
fn is_none(value: &Dynamic) -> bool {
    value.as_immutable_string_ref().is_ok_and(|it| *it == "none")
}

/// `wanted` is a value, a range, or a list of values.
fn matches(value: &Dynamic, wanted: &Dynamic) -> Evaluated<bool> {
    if let Ok(choices) = wanted.as_array_ref()
        && !value.is_array()
    {
        return choices.iter().try_fold(false, |found, it| Ok(matches(value, it)? || found));
    }
    let range = wanted.read_lock::<RangeInclusive<i64>>().map(|it| it.clone());
    let range = range
        .or_else(|| wanted.read_lock::<Range<i64>>().map(|it| it.start..=it.end.saturating_sub(1)));
    match range {
        _ if is_none(value) && !wanted.is_string() => Ok(false),
        Some(range) => {
            Ok(range.contains(&value.as_int().map_err(|_| "only a number can be in a range")?))
        }
        None => equal(value, wanted),
    }
}

fn place(item: &Dynamic) -> Evaluated<Option<[i64; 2]>> {
    Ok(field(item, "at")?.into_typed_array().ok().and_then(|it| it.try_into().ok()))
}

fn sum(all: Dynamic, name: &str) -> Evaluated<i64> {
    items(all)?.iter().try_fold(0, |sum: i64, item| match field(item, name)? {
        value if is_none(&value) => Ok(sum),
        value => {
            Ok(sum.saturating_add(value.as_int().map_err(|_| format!("`{name}` is no number"))?))
        }
    })
}
