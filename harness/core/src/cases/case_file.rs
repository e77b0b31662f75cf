//! A case as it is typed and saved. `docs/reference/cases.md` describes the file.

use std::fmt::Write;

use dune_engine::{Action, Blast, Setup, StructureKind, UnitKind};
use serde::{Deserialize, Serialize};

use super::case::Case;
use super::digest::SavedAnswer;

/// The key that allows an action which does less than its words say.
pub const BARE: &str = "bare";
/// The key of a world that a file may leave to its actions.
pub const REAL_TIME: &str = "real_time";
/// Of cases and of claims.
pub const FORMAT: i64 = 2;

/// A case as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    pub format: i64,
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
        if !self.world.real_time && case.is_real_time_by_default() {
            document["world"][REAL_TIME] = toml_edit::value(false);
        }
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

impl Case {
    /// Why an action can't do what its words say, and which one can.
    pub fn misleads(&self, action: &Action) -> Option<&'static str> {
        let kind_of = |number: u8| Some(self.world.structures.get(usize::from(number))?.kind);
        Some(match *action {
            Action::Explode { kind: Blast::Gas, .. } => {
                "this shows only the picture of gas, and turns no unit. Gas comes from a rocket's impact: \
                 use `launch` with kind = \"gas-rocket\", or `fire` with a deviator"
            }
            Action::Explode { kind: Blast::Swallow, .. } => {
                "this shows only the picture of a meal, and no unit is eaten: use `fire` with a sandworm"
            }
            Action::Launch { kind, .. } if !kind.is_projectile() => {
                "only a projectile can be launched: use `fire` for a unit's shot, or `build` for the unit itself"
            }
            Action::Build { structure, menu: false, .. }
                if kind_of(structure) == Some(StructureKind::Starport) =>
            {
                "at a starport this buys nothing: use `order-buy`"
            }
            _ => return None,
        })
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
