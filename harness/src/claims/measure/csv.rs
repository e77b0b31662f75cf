//! The raw rows, as one table for a spreadsheet.

use dune_core::support::text::plain;
use serde_json::Value;

use super::{Measured, Measurements};
use crate::claims::trial::{Choice, Row};
use crate::claims::values::in_words;
use crate::report::chance::SEED_KEYS;

impl Measurements<'_> {
    /// A name that a statement lacks leaves its cells empty.
    pub fn to_csv(&self) -> String {
        let mut names = Vec::new();
        for (name, _) in self.statements.iter().flat_map(|it| it.cells(&it.rows[0])) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        // These two are no words of a claim's own, unless it has taken them.
        let own = ["statement", "oracle"].map(str::to_owned);
        let own = own.map(|it| if names.contains(&it) { it + " (measure)" } else { it });
        let mut lines = vec![Vec::from_iter(own.iter().chain(&names).map(|it| text(it))).join(",")];
        for measured in &self.statements {
            let start = format!("{},{}", measured.name(), measured.evidence.basis.as_ref());
            for cells in measured.rows.iter().map(|row| measured.cells(row)) {
                let cell = |name: &String| {
                    cells.iter().find(|it| it.0 == *name).map_or("", |it| it.1.as_str())
                };
                lines.push(names.iter().fold(start.clone(), |line, name| line + "," + cell(name)));
            }
        }
        lines.join("\n")
    }

    /// All that qualifies the rows, and has no place among them.
    pub fn remarks(&self) -> Vec<String> {
        let notes = self.statements.iter().flat_map(|it| {
            it.notes(Some("mode")).into_iter().map(|note| format!("{}: {note}", it.name()))
        });
        notes.chain(self.oracles()).collect()
    }
}

impl Measured<'_> {
    /// The varied names, `mode`, the seeds that were varied unasked, and the columns.
    fn cells(&self, row: &Row) -> Vec<(String, String)> {
        let is_varied = SEED_KEYS.map(|key| self.evidence.varied_seeds.contains(&key));
        let seeds = [0, 1].map(|n| row.choice.seeds[n].filter(|_| is_varied[n]));
        let varied = Choice { seeds, ..row.choice.clone() }.values(self.experiment).into_iter();
        let measured =
            self.columns.iter().map(|it| (it.name.to_owned(), cell(row.value(it.place))));
        varied.map(|(name, value)| (name, cell(Some(&value)))).chain(measured).collect()
    }
}

fn cell(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::Number(number)) => number.to_string(),
        Some(other) => text(&in_words(other)),
    }
}

/// What a spreadsheet would take for a formula gets an apostrophe in front, also after a semicolon,
/// at which some split a row whatever its quotes.
fn text(words: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let safe = Vec::from_iter(plain(words).split(';').map(defuse)).join(";");
    match safe.contains([',', ';', '"']) {
        true => format!("\"{}\"", safe.replace('"', "\"\"")),
        false => safe,
    }
}
