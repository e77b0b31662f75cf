//! The raw rows, as one table for a spreadsheet.

use dune_core::support::text::plain;
use serde_json::Value;

use super::{Measured, Measurements, Row};
use crate::claims::space::in_words;

impl Measurements<'_> {
    /// A name that a statement lacks leaves its cells empty.
    pub fn to_csv(&self) -> String {
        let mut names: Vec<&str> = Vec::new();
        for (name, _) in self.statements.iter().flat_map(|it| it.cells(&it.rows[0])) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        // These two are no words of a claim's own, unless it has taken them.
        let own = ["statement", "oracle"]
            .map(|it| if names.contains(&it) { format!("{it} (measure)") } else { it.to_owned() });
        let mut csv = line(own.iter().map(String::as_str).chain(names.iter().copied()).map(text));
        for measured in &self.statements {
            let start = [text(&measured.name()), text(measured.basis.into())];
            for row in &measured.rows {
                let cells = Vec::from_iter(measured.cells(row));
                let find = |name: &&str| cells.iter().find(|(known, _)| known == name)?.1.map(cell);
                csv += &line(
                    start
                        .iter()
                        .cloned()
                        .chain(names.iter().map(|it| find(it).unwrap_or_default())),
                );
            }
        }
        csv
    }
}

impl Measured<'_> {
    fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a str, Option<&'a Value>)> {
        let varied = row.varied.iter().map(|(name, value)| (name.as_str(), Some(value)));
        let measured = self.columns.iter().zip(&row.values);
        varied.chain(measured.map(|(column, value)| (column.name.as_str(), value.as_ref())))
    }
}

fn line(cells: impl Iterator<Item = String>) -> String {
    Vec::from_iter(cells).join(",") + "\n"
}

fn cell(value: &Value) -> String {
    match value {
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => text(&in_words(value)),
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
