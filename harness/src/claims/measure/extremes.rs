//! The cases with the least and the most of a number, which make a measurement a search.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Column, Measured};
use crate::claims::example::as_map;
use crate::claims::trial::Row;
use crate::claims::values::{Named, assignments};
use crate::report::spread::Shape;

#[derive(Serialize)]
pub struct Extremes {
    least: Extreme,
    most: Extreme,
}

#[derive(Serialize)]
struct Extreme {
    value: i64,
    /// Those of the first case that has it.
    #[serde(serialize_with = "as_map")]
    values: Named,
    /// How many other combinations have it too.
    ties: usize,
}

impl Measured<'_> {
    /// None unless it is a number that varies.
    pub(super) fn extremes(&self, column: &Column) -> Option<Extremes> {
        let Shape::Numbers(numbers) = &column.whole.shape else { return None };
        let has_modes = self.modes_differ();
        let extreme = |value: i64| {
            let has_it = |row: &&Row| row.value(column.place).is_some_and(|it| *it == value);
            let mut values = self.varied(self.rows.iter().find(has_it)?);
            values.retain(|(name, _)| has_modes || name != "mode");
            let all = self.rows.iter().filter(has_it).map(|it| (&it.choice.picks, it.choice.seeds));
            Some(Extreme { value, values, ties: BTreeSet::from_iter(all).len() - 1 })
        };
        (numbers.min < numbers.max)
            .then_some(Extremes { least: extreme(numbers.min)?, most: extreme(numbers.max)? })
    }

    pub fn extremes_in_words(&self, column: &Column) -> Vec<String> {
        let told = |(word, Extreme { value, values, ties }): (&str, Extreme)| {
            let others = if ties > 0 { format!(", and {ties} more") } else { String::new() };
            format!("The {word} is {value}, with {}{others}.", assignments(&values))
        };
        let both = self.extremes(column).map(|it| [("least", it.least), ("most", it.most)]);
        both.into_iter().flatten().map(told).collect()
    }
}
