//! Makes a new case from one that was worth keeping. It works on plain data, and so knows no rule.

use dune_engine::Mode;
use serde_json::Value;

use super::dice::Dice;
use crate::cases::Case;
use crate::support::json::convert;

/// The parent with a few changes, some of them taken from a fresh case. None if that is no valid case.
pub fn vary(parent: &Case, fresh: &Case, number: u64) -> Option<Case> {
    let (d, mut case) = (Dice::new(number), parent.clone());
    (case.world.seed, case.world.range_seed) = (d.word(), d.word() as u16);
    for _ in 0..=d.below(3) {
        let place = d.below(case.actions.len());
        match d.below(8) {
            0 => case.world.mode = Some(d.pick(Mode::ALL)),
            1 => case.actions.push(case.actions.get(place)?.clone()),
            2 => {
                case.actions.insert(place, fresh.actions.get(d.below(fresh.actions.len()))?.clone())
            }
            3 if case.actions.len() > 1 => drop(case.actions.remove(place)),
            _ => case = with_other_values(&case, fresh, &d)?,
        }
    }
    case.check().is_ok().then_some(case)
}

fn with_other_values(case: &Case, fresh: &Case, d: &Dice) -> Option<Case> {
    let (mut data, donor): (Value, Value) = (convert(case)?, convert(fresh)?);
    for _ in 0..=d.below(3) {
        let part = if d.percent(70) { "world" } else { "actions" };
        alter(&mut data[part], &donor[part], d);
    }
    convert(&data)
}

/// Goes down both trees to one value, which it nudges or takes from the donor.
fn alter(value: &mut Value, donor: &Value, d: &Dice) {
    let any_item = |list: &'_ Vec<Value>| d.below(list.len());
    match value {
        Value::Array(items) if !items.is_empty() => {
            let (place, other) = (any_item(items), donor.as_array().map_or(0, any_item));
            alter(&mut items[place], &donor[other], d);
        }
        Value::Object(fields) if d.percent(20) => {
            let theirs = donor.as_object().and_then(|it| it.iter().nth(d.below(it.len())));
            fields.extend(theirs.map(|(key, field)| (key.clone(), field.clone())));
        }
        Value::Object(fields) => {
            let place = d.below(fields.len());
            if let Some((key, field)) = fields.iter_mut().nth(place) {
                alter(field, &donor[key], d);
            }
        }
        Value::Number(number) if donor.is_null() || d.percent(70) => {
            let old = number.as_i64().unwrap_or(0);
            *value = d.pick(&[old - 1, old + 1, old + i64::from(d.spread(4)), old / 2]).into();
        }
        Value::Bool(flag) => *flag = !*flag,
        _ if !donor.is_null() => value.clone_from(donor),
        _ => {}
    }
}
