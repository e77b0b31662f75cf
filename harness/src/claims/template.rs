//! A part of a case with holes: `"=expression"` for a value, `if` and `repeat` on a list's entry.

use serde_json::Value;

use super::expression::{Bindings, Expression};
use crate::model::Flaw;

/// Nested `repeat`s multiply.
pub const MOST_VALUES: usize = 50_000;
const BYTES_A_VALUE: usize = 100;

#[derive(Clone)]
pub struct Template {
    /// Its dotted path in the file.
    at: String,
    shape: Shape,
}

#[derive(Clone)]
enum Shape {
    Literal(Value),
    Formula(Expression),
    List(Vec<Entry>),
    Table(Vec<(String, Template)>),
}

#[derive(Clone)]
struct Entry {
    condition: Option<Expression>,
    repeat: Option<Expression>,
    template: Template,
}

impl Template {
    pub fn parse(value: &Value, at: String) -> Result<Self, Flaw> {
        let shape = match value {
            Value::String(text) if text.starts_with('=') => {
                Shape::Formula(Expression::compile(&text[1..], at.clone())?)
            }
            Value::Array(items) => {
                let entry = |(n, item)| Entry::parse(item, format!("{at}.{n}"));
                Shape::List(items.iter().enumerate().map(entry).collect::<Result<_, _>>()?)
            }
            Value::Object(fields) => {
                let field = |(key, value): (&String, _)| {
                    Ok((key.clone(), Self::parse(value, format!("{at}.{key}"))?))
                };
                Shape::Table(fields.iter().map(field).collect::<Result<_, Flaw>>()?)
            }
            other => Shape::Literal(other.clone()),
        };
        Ok(Self { at, shape })
    }

    pub fn expressions(&self) -> Vec<&Expression> {
        match &self.shape {
            Shape::Literal(_) => Vec::new(),
            Shape::Formula(expression) => vec![expression],
            Shape::List(entries) => entries.iter().flat_map(Entry::expressions).collect(),
            Shape::Table(fields) => {
                fields.iter().flat_map(|(_, field)| field.expressions()).collect()
            }
        }
    }

    /// `room` is how many more values the case may hold.
    pub fn fill(&self, bindings: &mut Bindings, room: &mut usize) -> Result<Value, Flaw> {
        self.take_up(1, room)?;
        let whole =
            |value: Value, room: &mut usize| self.take_up(bulk(&value), room).map(|()| value);
        match &self.shape {
            Shape::Literal(value) => whole(value.clone(), room),
            Shape::Formula(expression) => whole(bindings.value(expression)?, room),
            Shape::List(entries) => {
                let mut items = Vec::new();
                for entry in entries {
                    let copies = entry.copies(bindings)?;
                    // Leaving an entry out takes time too.
                    self.take_up((copies == 0).into(), room)?;
                    for _ in 0..copies {
                        items.push(entry.template.fill(bindings, room)?);
                    }
                }
                Ok(items.into())
            }
            Shape::Table(fields) => {
                fill_table(fields.iter().map(|(key, field)| (key, field)), bindings, room)
            }
        }
    }

    fn take_up(&self, values: usize, room: &mut usize) -> Result<(), Flaw> {
        let full = || (self.at.clone(), format!("a case holds at most {MOST_VALUES} values"));
        room.checked_sub(values).map(|left| *room = left).ok_or_else(full)
    }

    /// Where in the file a part of the filled value came from.
    pub fn origin(&self, path: &[&str], bindings: &mut Bindings) -> &str {
        let Some((&first, rest)) = path.split_first() else { return &self.at };
        let inner = match (&self.shape, first.parse::<i64>()) {
            (Shape::Table(fields), _) => {
                fields.iter().find(|(key, _)| key == first).map(|(_, field)| field)
            }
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

pub fn fill_table<'a>(
    fields: impl IntoIterator<Item = (&'a String, &'a Template)>,
    bindings: &mut Bindings,
    room: &mut usize,
) -> Result<Value, Flaw> {
    fields.into_iter().map(|(key, field)| Ok((key, field.fill(bindings, room)?))).collect()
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
    fn parse(value: &Value, at: String) -> Result<Self, Flaw> {
        let mut value = value.clone();
        let mut take = |key: &str| {
            let given = value.as_object_mut()?.remove(key)?;
            let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
            Some(Expression::compile(text.trim_start_matches('='), format!("{at}.{key}")))
        };
        let (condition, repeat) = (take("if").transpose()?, take("repeat").transpose()?);
        Ok(Self { condition, repeat, template: Template::parse(&value, at)? })
    }

    fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.condition.iter().chain(&self.repeat).chain(self.template.expressions())
    }

    fn copies(&self, bindings: &mut Bindings) -> Result<i64, Flaw> {
        match (&self.condition, &self.repeat) {
            (Some(condition), _) if !bindings.truth(condition)? => Ok(0),
            (_, Some(repeat)) => Ok(bindings.number(repeat)?.max(0)),
            _ => Ok(1),
        }
    }
}
