//! A case as it is typed and saved. `docs/cases.md` describes the file.

use std::fmt::Write;

use anyhow::Result;
use dune_engine::{Action, Setup};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::DeTable;

use super::case::{Case, feed_scenario_worms, is_scenario_worm};
use super::digest::SavedAnswer;
use crate::support::typed::TypedFile;

const FORMAT: i64 = 1;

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

    pub fn parse(file: &TypedFile) -> Result<Self> {
        let file = &with_unfolding(file);
        let mut parsed: Self = file.parse(FORMAT, ("statements", "is a claim, for `claims`"))?;
        // A saved case is already as it was run, and one from an earlier release leaves out a load of 0.
        if parsed.opendune_answer.is_none() && parsed.world.units.iter().any(is_scenario_worm) {
            let typed: serde_json::Value = toml::from_str(&file.text)?;
            feed_scenario_worms(&mut parsed.world, &typed["world"]);
        }
        parsed.world.main_loop |= parsed.actions.iter().any(Action::needs_main_loop);
        parsed
            .case()
            .check()
            .map(|()| parsed)
            .map_err(|(path, reason)| file.error_at(&path, &reason))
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
        for (n, unit) in self.world.units.iter().enumerate() {
            if is_scenario_worm(unit) && !unit.fields.contains_key("load") {
                document["world"]["units"][n]["load"] = toml_edit::value(i64::from(unit.load));
            }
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

/// The game's button for an MCV says "Deploy", so a `deploy` of a `unit` is read as `unfold`.
fn with_unfolding(file: &TypedFile) -> TypedFile {
    let (root, mut text) = (DeTable::parse_recoverable(&file.text).0, file.text.clone());
    let actions = root.get_ref().get("actions").and_then(|list| list.get_ref().as_array());
    for action in actions.into_iter().flat_map(|list| list.iter().rev()).map(Spanned::get_ref) {
        if let Some(verb) = action.get("do")
            && verb.get_ref().as_str() == Some("deploy")
            && action.get("unit").is_some()
            && action.get("structure").is_none()
        {
            text.replace_range(verb.span(), "\"unfold\"");
        }
    }
    TypedFile { name: file.name.clone(), text }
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
