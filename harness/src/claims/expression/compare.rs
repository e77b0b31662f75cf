//! Comparisons. Rhai would call `true == 1` false, and so decide a statement over a slip. Here, two
//! values that can never be equal are an error.

use std::any::TypeId;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use dune_core::support::text::suggest;
use dune_engine::internal::Type;
use rhai::{Array, Dynamic, Engine, ImmutableString};

use crate::claims::sorts::{ANY, Sort, meaning};
use crate::claims::values::{Evaluated, Record, to_json};
use crate::claims::view::View;

pub fn register(engine: &mut Engine) {
    engine.set_fast_operators(false);
    engine.register_fn("==", |a: Dynamic, b: Dynamic| equal(&a, &b));
    engine.register_fn("!=", |a: Dynamic, b: Dynamic| equal(&a, &b).map(|same| !same));
    // Rhai's own functions for two lists would take precedence over those for any two values.
    let lists = [TypeId::of::<Array>(); 2];
    engine.register_raw_fn("==", lists, |_, given| equal(given[0], given[1]));
    engine.register_raw_fn("!=", lists, |_, given| equal(given[0], given[1]).map(|same| !same));
    let orders = [
        ("<", Ordering::is_lt as fn(_) -> _),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
    ];
    for (operator, holds) in orders {
        engine.register_fn(operator, move |a: Dynamic, b: Dynamic| order(&a, &b).map(holds));
    }
    // A typed function would not see the list's own tag, which an empty list is known by.
    for holder in [TypeId::of::<Array>(), TypeId::of::<i64>()] {
        let types = [holder, TypeId::of::<Dynamic>()];
        engine.register_raw_fn("contains", types, |_, given| {
            Ok(place(given[0], given[1])?.is_some())
        });
    }
    for sought in [TypeId::of::<Dynamic>(), TypeId::of::<ImmutableString>()] {
        engine.register_raw_fn("index_of", [TypeId::of::<Array>(), sought], |_, given| {
            Ok(place(given[0], given[1])?.map_or(-1, |place| place as i64))
        });
    }
    engine.register_fn("without", without);
}

pub fn equal(a: &Dynamic, b: &Dynamic) -> Evaluated<bool> {
    check_names(a, b)?;
    check_names(b, a)?;
    if let (Ok(one), Ok(other)) = (a.as_array_ref(), b.as_array_ref()) {
        let mut pairs = one.iter().zip(other.iter());
        return pairs.try_fold(one.len() == other.len(), |same, (a, b)| Ok(equal(a, b)? && same));
    }
    let across = equal_across(a, b).or_else(|| equal_across(b, a));
    across.unwrap_or_else(|| order(a, b).map(Ordering::is_eq))
}

/// For the values of different types that may be compared all the same.
fn equal_across(a: &Dynamic, b: &Dynamic) -> Option<Evaluated<bool>> {
    let field = Sort::of(a).and_then(|sort| sort.field);
    if let Some(meant) = meaning(a).filter(|meant| meant.type_id() == b.type_id()) {
        return Some(equal(&meant, b));
    }
    // A table of the claim's own may well be compared with the name that stands for none.
    if b.is_string()
        && (a.is::<Record>() || a.is_int() && field.is_some_and(|it| it.names().count() > 0))
    {
        return Some(Ok(false));
    }
    let is_number_for_none = field?.none.map(i64::from) == Some(b.as_int().ok()?);
    let name = a.as_immutable_string_ref().ok().filter(|_| is_number_for_none)?;
    Some(Ok(*name == "none"))
}

fn order(a: &Dynamic, b: &Dynamic) -> Evaluated<Ordering> {
    if let (Ok(one), Ok(other)) = (a.as_int(), b.as_int()) {
        return Ok(as_written(a, one, other).cmp(&as_written(b, other, one)));
    }
    if let (Ok(one), Ok(other)) = (a.as_bool(), b.as_bool()) {
        return Ok(one.cmp(&other));
    }
    if let (Ok(one), Ok(other)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        return Ok(one.cmp(&*other));
    }
    let is_range = |it: &&Dynamic| it.is::<Range<i64>>() || it.is::<RangeInclusive<i64>>();
    let sorts = match [a, b] {
        both if both.iter().any(|it| it.is::<View>()) => {
            "a whole record; name one of its fields".to_owned()
        }
        both if both.iter().any(is_range) => "a range; use `in`".to_owned(),
        _ => format!("{} with {}", type_in_words(a), type_in_words(b)),
    };
    Err(format!("can't compare {sorts}").into())
}

/// A signed field counts as its 16 bits against a number that only those could reach.
fn as_written(value: &Dynamic, number: i64, other: i64) -> i64 {
    let is_signed =
        || Sort::of(value).and_then(|sort| sort.field).is_some_and(|it| it.kind == Type::Signed16);
    if (0x8000..=0xFFFF).contains(&other) && is_signed() { number & 0xFFFF } else { number }
}

fn type_in_words(value: &Dynamic) -> &'static str {
    match value {
        _ if value.is_int() => "a number",
        _ if value.is_bool() => "true or false",
        _ if value.is_string() => "a name",
        _ if value.is_array() => "a list",
        _ if value.is_unit() => "nothing, as an `if` without `else` gives",
        _ => "a table",
    }
}

/// Fails if `other` is, or lists, a name that `value` can never have or hold.
fn check_names(value: &Dynamic, other: &Dynamic) -> Evaluated<()> {
    let is_target = |sort: &Sort| sort.field.is_some_and(|field| field.kind == Type::Target);
    let Some(sort) = Sort::of(value).filter(|sort| !sort.names.is_empty()) else { return Ok(()) };
    if let Ok(items) = other.as_array_ref() {
        return items.iter().try_for_each(|item| check_names(value, item));
    }
    let Ok(name) = other.as_immutable_string_ref() else { return Ok(()) };
    let can_be = |name: &str| name != "none" && sort.names.contains(&name);
    let which = match Sort::of(other) {
        Some(own) if own.name == ANY || own.name == sort.name => return Ok(()),
        Some(own) if is_target(own) && is_target(sort) => return Ok(()),
        Some(own) if own.names.iter().any(|name| can_be(name)) => return Ok(()),
        Some(own) => format!("`{}`: they have no name in common", own.name),
        None if *name == "none" || can_be(&name) => return Ok(()),
        None if is_target(sort) && name.contains(' ') => return Ok(()),
        None => {
            let advice = suggest(&name, sort.names.iter().copied());
            format!("'{}', which it can never be. {advice}", *name)
        }
    };
    Err(format!("can't compare `{}` with {which}", sort.name).into())
}

/// Where a value first stands in a list. Every item is compared, so that a slip in any is found.
fn place(list: &Dynamic, sought: &Dynamic) -> Evaluated<Option<usize>> {
    let list = &meaning(list).unwrap_or_else(|| list.clone());
    let items = list.as_array_ref().map_err(|_| "`in` takes a list or a range on its right")?;
    if Sort::of(list).is_some()
        && !sought.is_string()
        && meaning(sought).is_none_or(|it| !it.is_string())
    {
        return Err(format!("can't compare {} with a list of names", type_in_words(sought)).into());
    }
    check_names(list, sought)?;
    let mut each = items.iter().enumerate();
    each.try_fold(None, |found, (n, item)| Ok(found.or(equal(item, sought)?.then_some(n))))
}

fn without(items: Dynamic, unwanted: Dynamic) -> Evaluated {
    let (Ok(all), Ok(others)) = (items.as_array_ref(), unwanted.as_array_ref()) else {
        return Err("`without` takes two lists, as in `list.without(others)`".into());
    };
    check_names(&items, &unwanted)?;
    let plain = |items: &Array| {
        let plain: Option<Vec<_>> = items.iter().map(to_json).collect();
        plain.ok_or("`without` can't compare records; take a field of each")
    };
    let (values, unwanted): (_, HashSet<_>) = (plain(&all)?, HashSet::from_iter(plain(&others)?));
    // One pair is enough to show that the lists are of different sorts.
    if let Some((one, other)) =
        all.first().zip(others.first()).filter(|(one, _)| !one.is::<Record>())
    {
        equal(one, other)?;
    }
    let kept = all.iter().zip(values).filter(|(_, value)| !unwanted.contains(value));
    let mut kept = Dynamic::from_array(kept.map(|(item, _)| item.clone()).collect());
    kept.set_tag(items.tag());
    Ok(kept)
}
