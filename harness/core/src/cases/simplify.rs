//! The simpler cases that a case suggests. It works on the case as plain data, and so knows no rule.

use std::panic::{self, AssertUnwindSafe};

use dune_engine::World;
use dune_engine::clock::Phase;
use dune_engine::observe::{Change, Part};
use serde_json::Value;

use super::case::Case;
use crate::support::json::convert;

/// A case, and the search for a simpler one.
#[derive(Debug)]
pub struct CaseTree {
    failing: Case,
    on_trial: Option<Case>,
    /// The place in the list of edits, which carries over so that failed edits are not retried at once.
    next_edit: usize,
    /// Where that was after the last success. A whole lap with none ends the search.
    lap_start: usize,
}

impl CaseTree {
    pub fn new(case: Case) -> Self {
        Self { failing: case, on_trial: None, next_edit: 0, lap_start: 0 }
    }

    pub fn into_case(self) -> Case {
        self.failing
    }

    /// Passes over the case on trial. False if there is no other.
    pub fn try_next(&mut self) -> bool {
        let data: Value = convert(&self.failing).expect("a case is plain data");
        let edits = edits(&data);
        self.on_trial = None;
        while self.on_trial.is_none() && self.next_edit < self.lap_start + edits.len() {
            let edit = &edits[self.next_edit % edits.len()];
            let edited = edit.applied_to(&self.failing, data.clone());
            self.next_edit += 1;
            let mut case = edited.and_then(|data| convert::<Case>(&data));
            case.iter_mut().for_each(|case| case.world.data.clone_from(&self.failing.world.data));
            self.on_trial = case.filter(|case| *case != self.failing && case.check().is_ok());
        }
        self.on_trial.is_some()
    }

    pub fn current(&self) -> Case {
        self.on_trial.as_ref().unwrap_or(&self.failing).clone()
    }

    /// Keeps the case on trial, which still failed, and finds the next. False if there is none.
    pub fn simplify(&mut self) -> bool {
        if let Some(simpler) = self.on_trial.take() {
            self.failing = simpler;
            self.next_edit -= 1;
        }
        self.lap_start = self.next_edit;
        self.try_next()
    }
}

/// A change at a JSON pointer.
enum Edit {
    DropItems(String, std::ops::Range<usize>),
    DropKey(String, String),
    Lower(String, i64),
    /// Has an action run only this loop.
    OnePhase(String, Phase),
    /// Drops so many actions from the start, and begins with the numbers that they would have left.
    SkipAhead(usize),
}

/// Large cuts first: runs of actions and objects, then fields, then numbers, and last the numbers in lists, which are mostly coordinates.
fn edits(case: &Value) -> Vec<Edit> {
    let (mut cuts, mut keys, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    let mut listed_numbers = Vec::new();
    let mut pending = std::collections::VecDeque::from([(String::new(), case)]);
    while let Some((path, value)) = pending.pop_front() {
        match value {
            Value::Array(items) => {
                let lengths = std::iter::successors(Some(items.len()), |length| Some(length / 2));
                for length in lengths.take_while(|&length| length > 0) {
                    let runs = (0..items.len()).step_by(length).rev();
                    cuts.extend(runs.map(|start| {
                        Edit::DropItems(path.clone(), start..items.len().min(start + length))
                    }));
                }
                for (n, number) in
                    items.iter().enumerate().filter_map(|(n, item)| Some((n, item.as_i64()?)))
                {
                    listed_numbers.extend(nearer_zero(format!("{path}/{n}"), number));
                }
                let inner = items.iter().enumerate().filter(|(_, item)| item.is_object());
                pending.extend(inner.map(|(n, item)| (format!("{path}/{n}"), item)));
            }
            Value::Object(fields) => {
                // To name no phase is to run them all, so that is no simpler.
                let others = fields.iter().filter(|(key, _)| *key != "phases");
                keys.extend(
                    others.clone().map(|(key, _)| Edit::DropKey(path.clone(), key.clone())),
                );
                pending.extend(others.map(|(key, field)| (format!("{path}/{key}"), field)));
                let phases = fields.get("phases").and_then(Value::as_array).map_or(0, Vec::len);
                if fields.contains_key("ticks") && !fields.contains_key("to") && phases != 1 {
                    keys.extend(Phase::ALL.iter().map(|&it| Edit::OnePhase(path.clone(), it)));
                }
            }
            Value::Number(number) => {
                numbers.extend(nearer_zero(path, number.as_i64().unwrap_or(0)))
            }
            _ => {}
        }
    }
    let actions = case["actions"].as_array().map_or(0, Vec::len);
    cuts.extend((actions.saturating_sub(2).max(1)..actions).rev().map(Edit::SkipAhead));
    cuts.into_iter().chain(keys).chain(numbers).chain(listed_numbers).collect()
}

fn nearer_zero(path: String, number: i64) -> impl Iterator<Item = Edit> {
    let size = number.abs();
    let mut smaller = vec![0, 1, size / 2, size - size / 8, size - 1];
    smaller.retain(|smaller| (0..size).contains(smaller));
    smaller.dedup();
    smaller.into_iter().map(move |smaller| Edit::Lower(path.clone(), smaller * number.signum()))
}

impl Edit {
    fn applied_to(&self, original: &Case, mut case: Value) -> Option<Value> {
        match self {
            Self::Lower(path, lower) => *case.pointer_mut(path)? = (*lower).into(),
            Self::OnePhase(path, phase) => {
                case.pointer_mut(path)?["phases"] = [phase.name()].into()
            }
            Self::SkipAhead(count) => skip_ahead(original, &mut case, *count)?,
            Self::DropKey(path, key) => drop(case.pointer_mut(path)?.as_object_mut()?.remove(key)),
            Self::DropItems(path, run) => {
                case.pointer_mut(path)?.as_array_mut()?.drain(run.clone());
                let referring: &[&str] = match path.as_str() {
                    "/world/units" => &["unit", "by", "aboard"],
                    "/world/teams" => &["team"],
                    "/world/structures" => &["structure", "inside", "built"],
                    _ => &[],
                };
                renumber(&mut case, referring, &(run.start as u64..run.end as u64))?;
            }
        }
        Some(case)
    }
}

/// Only fields that a setup has under the same name are carried over. That is a guess, which the next trial checks.
fn skip_ahead(case: &Case, data: &mut Value, count: usize) -> Option<()> {
    const CARRIED: [&str; 6] = ["load", "hitpoints", "reload", "deviation", "countdown", "credits"];
    let (mut world, mut changes) = (World::new(&case.world).ok()?, Vec::new());
    let slots = Vec::from_iter((0..case.world.units.len()).map(|n| world.unit_slot(n as u8)));
    world.collect_changes(&mut Vec::new());
    let run =
        || case.actions[..count].iter().for_each(|it| _ = (world.apply(it), world.take_events()));
    panic::catch_unwind(AssertUnwindSafe(run)).ok()?;
    world.collect_changes(&mut changes);
    for Change { field, value } in
        changes.into_iter().filter(|it| CARRIED.contains(&it.field.name()))
    {
        let index = field.index();
        let (list, place) = match field.part() {
            Some(Part::Unit) => ("units", slots.iter().position(|&slot| slot == Some(index as u8))),
            Some(Part::Structure) => ("structures", Some(index.into())),
            Some(Part::House) => {
                ("houses", case.world.houses.iter().position(|house| house.name as u16 == index))
            }
            _ => continue,
        };
        if let Some(object) = place.and_then(|place| data["world"].get_mut(list)?.get_mut(place)) {
            object[field.name()] = value.into();
        }
    }
    data["world"]["seed"] = world.generators().0.state().into();
    data["actions"].as_array_mut()?.drain(..count);
    Some(())
}

/// Keeps references pointing at the same objects. None if one of those was dropped.
fn renumber(value: &mut Value, keys: &[&str], dropped: &std::ops::Range<u64>) -> Option<()> {
    match value {
        Value::Array(items) => items.iter_mut().try_for_each(|item| renumber(item, keys, dropped)),
        Value::Object(fields) => fields.iter_mut().try_for_each(|(key, field)| {
            match field
                .as_u64()
                .filter(|number| keys.contains(&key.as_str()) && *number >= dropped.start)
            {
                Some(number) => *field = (number.checked_sub(dropped.end)? + dropped.start).into(),
                None => renumber(field, keys, dropped)?,
            }
            Some(())
        }),
        _ => Some(()),
    }
}
