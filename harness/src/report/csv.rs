//! A table's cells for a spreadsheet.

use dune_core::support::text::plain;
use serde_json::Value;

use super::words::in_words;

pub fn cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::Number(number)) => number.to_string(),
        Some(other) => text(&in_words(other)),
    }
}

/// What a spreadsheet would take for a formula gets an apostrophe in front, also after a semicolon,
/// at which some split a row whatever its quotes.
pub fn text(words: &str) -> String {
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
