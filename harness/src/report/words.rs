//! Values and times in words.

use serde_json::Value;

/// A value without JSON's quotes.
pub fn in_words(value: &Value) -> String {
    match value {
        Value::String(name) => name.clone(),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(in_words)).join(", "))
        }
        Value::Object(fields) => {
            let each = fields.iter().map(|(key, field)| format!("{key}: {}", in_words(field)));
            format!("{{{}}}", Vec::from_iter(each).join(", "))
        }
        other => other.to_string(),
    }
}

pub fn cut_short(words: &str, most: usize) -> String {
    if words.chars().count() > most {
        format!("{words:.0$}…", most - 1)
    } else {
        words.to_owned()
    }
}

/// As a clock shows it.
pub fn minutes(ticks: u32) -> String {
    format!("{}:{:02}", ticks / 3600, ticks / 60 % 60)
}

/// The first few, and a count of the rest. None if there are none.
pub fn listed<T: ToString>(names: impl IntoIterator<Item = T>) -> Option<String> {
    listed_up_to(8, names)
}

pub fn listed_up_to<T: ToString>(
    most: usize,
    names: impl IntoIterator<Item = T>,
) -> Option<String> {
    let mut names = names.into_iter();
    let first = Vec::from_iter(names.by_ref().take(most).map(|name| name.to_string()));
    match names.count() {
        0 => (!first.is_empty()).then(|| first.join(", ")),
        more => Some(format!("{} and {more} more", first.join(", "))),
    }
}
