//! A case as it is typed and saved. `docs/cases.md` describes the file.

use std::fmt::Write;

use anyhow::Result;
use dune_engine::{Action, GameData, Setup, UnitKind};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::case::Case;
use super::digest::SavedAnswer;
use super::migration::{digest_as_stored, migrate};
use super::spelling::BARE;
use crate::support::typed::TypedFile;
use crate::support::values::{Flaw, read_value};

/// Of cases and of claims.
pub const FORMAT: i64 = 2;

/// A case as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    format: i64,
    /// What the case is meant to show.
    pub question: Option<String>,
    pub rule: Option<String>,
    /// A digest of the case with what OpenDUNE answered, which lets a saved failure be replayed without it.
    pub opendune_answer: Option<SavedAnswer>,
    #[serde(default)]
    pub world: Setup,
    #[serde(default)]
    pub actions: Vec<Action>,
}

impl CaseFile {
    pub fn new(rule: Option<&str>, case: &Case) -> Self {
        let Case { world, actions } = case.clone();
        Self {
            format: FORMAT,
            question: None,
            rule: rule.map(str::to_owned),
            opendune_answer: None,
            world,
            actions,
        }
    }

    /// The file's format and its keys, before anything is made of them.
    pub fn keys(file: &TypedFile) -> Result<(i64, Value)> {
        file.keys(1..=FORMAT, ("statements", "is a claim, for `claims` or `measure`"))
    }

    /// `data` is needed only if the case names a user's scripts.
    pub fn parse(file: &TypedFile, data: Option<&GameData>) -> Result<Self> {
        let (format, keys) = Self::keys(file)?;
        Self::of_keys(format, keys, data).map_err(|(path, reason)| file.error_at(&path, &reason))
    }

    fn of_keys(format: i64, mut keys: Value, data: Option<&GameData>) -> Result<Self, Flaw> {
        let stored = digest_as_stored(format, &keys);
        migrate(format, &mut keys);
        let take = |key| Some((key, keys.as_object_mut()?.remove(key)?));
        let typed = ["world", "actions"].into_iter().filter_map(take).collect();
        let mut file: Self = read_value(&keys)?;
        let case = Case::from_typed(typed, data)?;
        case.check()?;
        if let Some(answer) = &mut file.opendune_answer {
            answer.stored_case = stored.filter(|&stored| stored != case.digest());
        }
        Ok(Self { format: FORMAT, world: case.world, actions: case.actions, ..file })
    }

    /// A case that names no rule counts as a sequence.
    pub fn belongs_to(&self, rule: &str) -> bool {
        self.rule.as_deref().unwrap_or("sequence") == rule
    }

    pub fn case(&self) -> Case {
        Case { world: self.world.clone(), actions: self.actions.clone() }
    }

    /// One line for each setting, object and action.
    pub fn to_toml(&self) -> String {
        let mut document = toml_edit::ser::to_document(self).expect("a case is plain data");
        if self.opendune_answer.is_some_and(|it| it.stored_case.is_some()) {
            document.remove("opendune_answer");
        }
        for (n, unit) in self.world.units.iter().enumerate() {
            if unit.kind == UnitKind::Sandworm && unit.from_scenario {
                document["world"]["units"][n]["load"] = toml_edit::value(i64::from(unit.load));
            }
        }
        let case = self.case();
        for (n, _) in self.actions.iter().enumerate().filter(|(_, it)| case.misleads(it).is_some())
        {
            document["actions"][n][BARE] = toml_edit::value(true);
        }
        let mut text = String::new();
        for (key, item) in document.iter() {
            write_entry(
                &mut text,
                key,
                item.as_value().expect("the serializer writes inline values"),
            );
        }
        text
    }
}

fn write_entry(text: &mut String, key: &str, value: &toml_edit::Value) {
    let _ = match value {
        toml_edit::Value::InlineTable(table)
            if matches!(key, "world" | "world.figures" | "world.scripts" | "world.pictures") =>
        {
            return table
                .iter()
                .for_each(|(inner, value)| write_entry(text, &format!("{key}.{inner}"), value));
        }
        toml_edit::Value::Array(items)
            if items.iter().all(|item| item.is_inline_table())
                && (items.len() > 1 || items.iter().any(|item| text_of(item).is_some())) =>
        {
            let lines: Vec<_> =
                items.iter().map(|item| format!("  {},\n", spelled(item))).collect();
            writeln!(text, "{key} = [\n{}]", lines.concat())
        }
        toml_edit::Value::Array(lines) if key.starts_with("world.scripts") => {
            let lines = String::from_iter(
                lines.iter().map(|line| format!("  {},\n", line.to_string().trim())),
            );
            writeln!(text, "{key} = [\n{lines}]")
        }
        _ => writeln!(text, "{key} = {}", value.to_string().trim()),
    };
}

fn text_of(action: &toml_edit::Value) -> Option<&toml_edit::Array> {
    action.as_inline_table()?.get("text")?.as_array()
}

/// Keeps line ends in sight, and a code page's bytes from acting on a terminal.
fn escape(byte: char) -> String {
    match byte {
        '\n' | '\r' | '\t' | '"' | '\\' => byte.escape_default().to_string(),
        ' '..='~' => byte.to_string(),
        _ => format!("\\u{:04X}", u32::from(byte)),
    }
}

/// An item on one line, except that an INI text gets a line for each of its own.
fn spelled(item: &toml_edit::Value) -> String {
    let mut item = item.clone();
    let text = item.as_inline_table_mut().and_then(|action| action.get_mut("text")?.as_array_mut());
    if let Some(text) = text {
        for line in text.iter_mut() {
            let escaped: String = line.as_str().unwrap_or_default().chars().map(escape).collect();
            *line = format!("\"{escaped}\"").parse().expect("all that TOML minds is escaped");
            line.decor_mut().set_prefix("\n    ");
        }
        text.set_trailing_comma(true);
        text.set_trailing("\n  ");
    }
    item.to_string().trim().to_owned()
}

impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\n{}", CaseFile::new(None, self).to_toml())
    }
}
