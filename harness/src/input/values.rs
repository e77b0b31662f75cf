//! Turns the values that a user typed into our types, or says in the user's terms why they don't fit.

use std::fmt::{self, Display};

use dune_core::cases::Flaw;
use dune_core::support::text::suggest;
use serde::de::{self, DeserializeOwned, Expected, Unexpected};
use serde_json::Value;
use serde_path_to_error::Segment;
use serde_value::ValueDeserializer;

pub fn read_value<T: DeserializeOwned>(value: &Value) -> Result<T, Flaw> {
    T::deserialize(value).or_else(|_| {
        let copy = serde_value::to_value(value).expect("JSON is plain data");
        serde_path_to_error::deserialize(ValueDeserializer::<Misfit>::new(copy))
            .map_err(|error| locate(value, &error))
    })
}

/// An error within an action has the path of the whole action, so the key at fault is looked for there.
fn locate(root: &Value, error: &serde_path_to_error::Error<Misfit>) -> Flaw {
    let Misfit { reason, culprit } = error.inner();
    let mut path = Vec::from_iter(error.path().iter().filter_map(|segment| match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
        Segment::Unknown => None,
    }));
    let table = root.pointer(&String::from_iter(path.iter().map(|key| format!("/{key}"))));
    let mut entries = table.and_then(Value::as_object).into_iter().flatten();
    let at_fault = entries.find(|(key, value)| culprit == *key || culprit == *value);
    path.extend(at_fault.map(|(key, _)| key.clone()));
    (path.join("."), reason.clone())
}

#[derive(Debug)]
struct Misfit {
    reason: String,
    /// The key or the value at fault, or null.
    culprit: Value,
}

impl Misfit {
    fn unknown(sort: &str, typed: &str, known: &[&str]) -> Self {
        let advice = suggest(typed, known.iter().copied());
        Self { reason: format!("unknown {sort} `{typed}`. {advice}"), culprit: typed.into() }
    }

    fn unwanted(complaint: &str, found: Unexpected, wanted: &dyn Expected) -> Self {
        let (told, culprit) = match found {
            Unexpected::Map => ("found a table".to_owned(), Value::Null),
            Unexpected::Seq => ("found a list".to_owned(), Value::Null),
            Unexpected::Signed(number) => (format!("{complaint}: {found}"), number.into()),
            Unexpected::Unsigned(number) => (format!("{complaint}: {found}"), number.into()),
            Unexpected::Str(text) => (format!("{complaint}: {found}"), text.into()),
            _ => (format!("{complaint}: {found}"), Value::Null),
        };
        Self { reason: format!("{told}, expected {}", in_words(wanted)), culprit }
    }
}

/// Serde names what it wants by Rust's types.
fn in_words(wanted: &dyn Expected) -> String {
    let whole = |least: i64, most: i64| format!("a whole number from {least} to {most}");
    match wanted.to_string().as_str() {
        "u8" => whole(0, u8::MAX.into()),
        "i8" => whole(i8::MIN.into(), i8::MAX.into()),
        "u16" => whole(0, u16::MAX.into()),
        "i16" => whole(i16::MIN.into(), i16::MAX.into()),
        "u32" => whole(0, u32::MAX.into()),
        "a sequence" => "a list, such as [1, 2] or a [[header]] in double brackets".to_owned(),
        "string or map" => "a name, or a table such as { unit = 1 }".to_owned(),
        other if other.starts_with("struct ") || other.contains(" enum ") => "a table".to_owned(),
        other => other.to_owned(),
    }
}

impl de::Error for Misfit {
    fn custom<T: Display>(reason: T) -> Self {
        Self { reason: reason.to_string(), culprit: Value::Null }
    }

    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        Self::unwanted("invalid type", found, wanted)
    }

    fn invalid_value(found: Unexpected, wanted: &dyn Expected) -> Self {
        Self::unwanted("invalid value", found, wanted)
    }

    fn unknown_variant(typed: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("name", typed, known)
    }

    fn unknown_field(typed: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("field", typed, known)
    }
}

impl Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Misfit {}
