//! A part of a case with holes: `"=expression"` for a value, `if` and `repeat` on a list's entry.
//! Actions may also stand in groups, and have a `stop_when`.

use std::collections::BTreeMap;

use dune_core::cases::Flaw;
use serde_json::Value;

use super::expression::{Bindings, Expression};
use super::flaw;

/// Nested `repeat`s multiply.
pub const MOST_VALUES: usize = 50_000;
const BYTES_A_VALUE: usize = 100;

pub type Table = BTreeMap<String, Template>;

#[derive(Clone)]
pub struct Template {
    /// Its dotted path in the file.
    pub at: String,
    shape: Shape,
}

#[derive(Clone)]
enum Shape {
    Literal(Value),
    Formula(Expression),
    List(Vec<Entry>),
    Table(Table),
}

#[derive(Clone)]
struct Entry {
    condition: Option<Expression>,
    repeat: Option<Expression>,
    stop_when: Option<Expression>,
    /// Whether the template is a list of actions, to be spliced in.
    is_group: bool,
    template: Template,
}

/// A list with every round written out.
#[derive(Default)]
pub struct Rounds<'a> {
    pub items: Vec<Value>,
    /// What each item was filled from.
    pub sources: Vec<&'a Template>,
    /// In order of place, and inner ones first.
    pub stops: Vec<Stop<'a>>,
}

/// The end of a round, at which the remaining rounds may be left out.
pub struct Stop<'a> {
    pub condition: &'a Expression,
    /// How many actions come before the first round.
    pub start: usize,
    /// How many come before it.
    pub place: usize,
    /// From 1.
    pub round: i64,
    /// Which of the stops ends the last round.
    pub last: usize,
}

impl Template {
    pub fn parse_actions(value: &Value, at: String) -> Result<Self, Flaw> {
        Self::parse(value, at, true)
    }

    fn parse(value: &Value, at: String, lists_actions: bool) -> Result<Self, Flaw> {
        let shape = match value {
            Value::String(text) if text.starts_with('=') => {
                Shape::Formula(Expression::compile(&text[1..], at.clone())?)
            }
            Value::Array(items) => {
                let entry = |(n, item)| Entry::parse(item, format!("{at}.{n}"), lists_actions);
                Shape::List(items.iter().enumerate().map(entry).collect::<Result<_, _>>()?)
            }
            Value::Object(fields) => Shape::Table(parse_table(fields, &at)?),
            other => Shape::Literal(other.clone()),
        };
        Ok(Self { at, shape })
    }

    /// Whether it is a table in which this key is an expression.
    pub fn works_out(&self, key: &str) -> bool {
        let Shape::Table(fields) = &self.shape else { return false };
        fields.get(key).is_some_and(|field| matches!(field.shape, Shape::Formula(_)))
    }

    pub fn stop_conditions(&self) -> Vec<&Expression> {
        let Shape::List(entries) = &self.shape else { return Vec::new() };
        let inner = entries.iter().flat_map(|entry| entry.template.stop_conditions());
        entries.iter().flat_map(|entry| &entry.stop_when).chain(inner).collect()
    }

    /// Like [`Self::fill`], for a list.
    pub fn fill_rounds<'a>(
        &'a self,
        bindings: &mut Bindings,
        room: &mut usize,
        rounds: &mut Rounds<'a>,
    ) -> Result<(), Flaw> {
        let Shape::List(entries) = &self.shape else {
            let Value::Array(actions) = self.fill(bindings, room)? else {
                return flaw(&self.at, "`actions` is a list, in square brackets");
            };
            rounds.sources.extend(actions.iter().map(|_| self));
            rounds.items.extend(actions);
            return Ok(());
        };
        self.take_up(1, room)?;
        for entry in entries {
            let (copies, mut own_stops) = (entry.copies(bindings)?, Vec::new());
            let start = rounds.items.len();
            // Leaving an entry out takes time too.
            self.take_up((copies == 0).into(), room)?;
            for round in 1..=copies {
                if entry.is_group {
                    entry.template.fill_rounds(bindings, room, rounds)?;
                } else {
                    rounds.items.push(entry.template.fill(bindings, room)?);
                    rounds.sources.push(&entry.template);
                }
                if let Some(condition) = &entry.stop_when {
                    own_stops.push(rounds.stops.len());
                    let place = rounds.items.len();
                    rounds.stops.push(Stop { condition, start, place, round, last: 0 });
                }
            }
            let last = rounds.stops.len().saturating_sub(1);
            own_stops.into_iter().for_each(|n| rounds.stops[n].last = last);
        }
        Ok(())
    }

    /// The expressions that are worked out before the case runs.
    pub fn holes(&self) -> Vec<&Expression> {
        match &self.shape {
            Shape::Literal(_) => Vec::new(),
            Shape::Formula(expression) => vec![expression],
            Shape::List(entries) => entries.iter().flat_map(Entry::holes).collect(),
            Shape::Table(fields) => fields.values().flat_map(Self::holes).collect(),
        }
    }

    /// `room` is how many more values the case may hold.
    fn fill(&self, bindings: &mut Bindings, room: &mut usize) -> Result<Value, Flaw> {
        let value = match &self.shape {
            Shape::Literal(value) => value.clone(),
            Shape::Formula(expression) => bindings.value(expression)?,
            Shape::List(_) => {
                let mut rounds = Rounds::default();
                return self.fill_rounds(bindings, room, &mut rounds).map(|()| rounds.items.into());
            }
            Shape::Table(fields) => {
                return self.take_up(1, room).and_then(|()| fill_table(fields, bindings, room));
            }
        };
        self.take_up(1 + bulk(&value), room).map(|()| value)
    }

    fn take_up(&self, values: usize, room: &mut usize) -> Result<(), Flaw> {
        let full = || (self.at.clone(), format!("a case holds at most {MOST_VALUES} values"));
        room.checked_sub(values).map(|left| *room = left).ok_or_else(full)
    }

    /// Where in the file a part of the filled value came from.
    pub fn origin(&self, path: &[&str], bindings: &mut Bindings) -> &str {
        let Some((&first, rest)) = path.split_first() else { return &self.at };
        let inner = match (&self.shape, first.parse::<i64>()) {
            (Shape::Table(fields), _) => fields.get(first),
            (Shape::List(entries), Ok(mut place)) => {
                let holds_it = |entry: &&Entry| {
                    place -= entry.copies(bindings).unwrap_or(0);
                    place < 0
                };
                entries.iter().find(holds_it).map(|entry| &entry.template)
            }
            _ => None,
        };
        inner.map_or(&self.at, |inner| inner.origin(rest, bindings))
    }
}

pub fn parse_table<'a>(
    fields: impl IntoIterator<Item = (&'a String, &'a Value)>,
    at: &str,
) -> Result<Table, Flaw> {
    let parse = |key, value| Template::parse(value, format!("{at}.{key}"), false);
    fields.into_iter().map(|(key, value)| Ok((key.clone(), parse(key, value)?))).collect()
}

pub fn fill_table(table: &Table, bindings: &mut Bindings, room: &mut usize) -> Result<Value, Flaw> {
    table.iter().map(|(key, field)| Ok((key, field.fill(bindings, room)?))).collect()
}

/// How many values one holds inside it.
fn bulk(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() / BYTES_A_VALUE,
        Value::Array(items) => items.iter().map(|item| 1 + bulk(item)).sum(),
        Value::Object(fields) => fields.values().map(|field| 1 + bulk(field)).sum(),
        _ => 0,
    }
}

impl Entry {
    fn parse(value: &Value, at: String, is_action: bool) -> Result<Self, Flaw> {
        let mut value = value.clone();
        let mut take = |key: &str| {
            let given = value.as_object_mut()?.remove(key)?;
            let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
            Some(Expression::compile(text.trim_start_matches('='), format!("{at}.{key}")))
        };
        let (condition, repeat) = (take("if").transpose()?, take("repeat").transpose()?);
        let stop_when = is_action.then(|| take("stop_when")).flatten().transpose()?;
        if stop_when.is_some() && repeat.is_none() {
            return flaw(at, "`stop_when` needs `repeat`, the most rounds to run");
        }
        let group = value.as_object().filter(|table| is_action && table.contains_key("actions"));
        if let Some(key) = group.and_then(|group| group.keys().find(|&key| key != "actions")) {
            let keys = "only `actions`, `repeat`, `stop_when` and `if`";
            return flaw(format!("{at}.{key}"), format!("a group has no `{key}`, {keys}"));
        }
        let template = match group {
            Some(group) => Template::parse_actions(&group["actions"], format!("{at}.actions"))?,
            None => Template::parse(&value, at, false)?,
        };
        Ok(Self { condition, repeat, stop_when, is_group: group.is_some(), template })
    }

    fn holes(&self) -> impl Iterator<Item = &Expression> {
        self.condition.iter().chain(&self.repeat).chain(self.template.holes())
    }

    fn copies(&self, bindings: &mut Bindings) -> Result<i64, Flaw> {
        match (&self.condition, &self.repeat) {
            (Some(condition), _) if !bindings.truth(condition)? => Ok(0),
            (_, Some(repeat)) => Ok(bindings.number(repeat)?.max(0)),
            _ => Ok(1),
        }
    }
}
