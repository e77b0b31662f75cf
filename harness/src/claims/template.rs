//! A part of a case with holes: `"=expression"` for a value, `if` and `repeat` on a list's entry.
//! Actions may also stand in groups, and have a `stop_when`.

use dune_core::cases::Flaw;
use serde_json::Value;

use super::expression::{Bindings, Expression};

/// Nested `repeat`s multiply.
pub const MOST_VALUES: usize = 50_000;
const BYTES_A_VALUE: usize = 100;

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
    Table(Vec<(String, Template)>),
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

/// A list of actions with every round written out.
#[derive(Default)]
pub struct Rounds<'a> {
    pub actions: Vec<Value>,
    /// What each action was filled from.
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
    pub fn parse(value: &Value, at: String) -> Result<Self, Flaw> {
        let shape = match value {
            Value::String(text) if text.starts_with('=') => {
                Shape::Formula(Expression::compile(&text[1..], at.clone())?)
            }
            Value::Array(items) => {
                let entry = |(n, item)| Entry::parse(item, format!("{at}.{n}"), false);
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

    pub fn parse_actions(value: &Value, at: String) -> Result<Self, Flaw> {
        let Value::Array(items) = value else { return Self::parse(value, at) };
        let entry = |(n, item)| Entry::parse(item, format!("{at}.{n}"), true);
        let entries = items.iter().enumerate().map(entry).collect::<Result<_, _>>()?;
        Ok(Self { shape: Shape::List(entries), at })
    }

    /// Whether it is a table in which this key is an expression.
    pub fn works_out(&self, key: &str) -> bool {
        let Shape::Table(fields) = &self.shape else { return false };
        fields.iter().any(|(name, field)| name == key && matches!(field.shape, Shape::Formula(_)))
    }

    pub fn stop_conditions(&self) -> Vec<&Expression> {
        let Shape::List(entries) = &self.shape else { return Vec::new() };
        let inner = entries.iter().flat_map(|entry| entry.template.stop_conditions());
        entries.iter().flat_map(|entry| &entry.stop_when).chain(inner).collect()
    }

    /// Like [`Self::fill`], for a list of actions.
    pub fn fill_rounds<'a>(
        &'a self,
        bindings: &mut Bindings,
        room: &mut usize,
        rounds: &mut Rounds<'a>,
    ) -> Result<(), Flaw> {
        let Shape::List(entries) = &self.shape else {
            let Value::Array(actions) = self.fill(bindings, room)? else {
                return Err((
                    self.at.clone(),
                    "`actions` is a list, in square brackets".to_owned(),
                ));
            };
            rounds.sources.extend(actions.iter().map(|_| self));
            rounds.actions.extend(actions);
            return Ok(());
        };
        self.take_up(1, room)?;
        for entry in entries {
            let (copies, mut own_stops) = (entry.copies(bindings)?, Vec::new());
            let start = rounds.actions.len();
            self.take_up((copies == 0).into(), room)?;
            for round in 1..=copies {
                if entry.is_group {
                    entry.template.fill_rounds(bindings, room, rounds)?;
                } else {
                    rounds.actions.push(entry.template.fill(bindings, room)?);
                    rounds.sources.push(&entry.template);
                }
                if let Some(condition) = &entry.stop_when {
                    own_stops.push(rounds.stops.len());
                    rounds.stops.push(Stop {
                        condition,
                        start,
                        place: rounds.actions.len(),
                        round,
                        last: 0,
                    });
                }
            }
            let last = rounds.stops.len().saturating_sub(1);
            own_stops.into_iter().for_each(|n| rounds.stops[n].last = last);
        }
        Ok(())
    }

    /// Those that are worked out before the case runs.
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
            return Err((at, "`stop_when` needs `repeat`, the most rounds to run".to_owned()));
        }
        let group = value.as_object().filter(|table| is_action && table.contains_key("actions"));
        let template = match group {
            None => Template::parse(&value, at)?,
            Some(group) => {
                if let Some(key) = group.keys().find(|&key| key != "actions") {
                    let reason = format!(
                        "a group has no `{key}`, only `actions`, `repeat`, `stop_when` and `if`"
                    );
                    return Err((format!("{at}.{key}"), reason));
                }
                Template::parse_actions(&group["actions"], format!("{at}.actions"))?
            }
        };
        Ok(Self { condition, repeat, stop_when, is_group: group.is_some(), template })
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
