//! A case is a world and a list of actions. `docs/cases.md` describes its file.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use dune_engine::clock::Until;
use dune_engine::{Action, Item, Setup, StructureKind, Target, World};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::outcome::Digest;
use crate::rules::Rule;
use crate::typed::TypedFile;

const FORMAT: i64 = 1;
const MOST_ACTIONS: usize = 2_000;
/// Keeps the longest case far below the time at which the game counts as hung.
const MOST_FRAMES: u64 = 100_000;
const MOST_TICKS: u64 = 100_000_000;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub world: Setup,
    pub actions: Vec<Action>,
}

/// Something wrong with a case: the dotted path of the field, and the reason.
pub type Flaw = (String, String);

impl Case {
    pub fn digest(&self) -> Digest {
        Digest::of(&serde_json::to_vec(self).expect("a case is plain data"))
    }

    /// Checks that the world is consistent, and that the actions are within the limits.
    pub fn check(&self) -> Result<(), Flaw> {
        World::new(&self.world).map_err(|error| (format!("world.{}", error.path), error.reason))?;
        if !(1..=MOST_ACTIONS).contains(&self.actions.len()) {
            return Err((
                "actions".to_owned(),
                format!("a case has from 1 to {MOST_ACTIONS} actions"),
            ));
        }
        let (mut all_ticks, mut all_frames) = (0, 0);
        for (n, action) in self.actions.iter().enumerate() {
            let Action::Advance { ticks, frame, .. } = *action else { continue };
            if frame == Some(0) {
                return Err((
                    format!("actions.{n}.frame"),
                    "a frame is at least 1 tick".to_owned(),
                ));
            }
            all_ticks += u64::from(ticks);
            all_frames += u64::from(ticks.div_ceil(frame.unwrap_or(1).into()));
            if all_frames > MOST_FRAMES || all_ticks > MOST_TICKS {
                let limit = format!(
                    "a case runs at most {MOST_FRAMES} frames and {MOST_TICKS} ticks; try a longer `frame`"
                );
                return Err((format!("actions.{n}.ticks"), limit));
            }
        }
        self.check_first_action()
    }

    /// A slip in the first action, which would otherwise be skipped and seem to agree.
    fn check_first_action(&self) -> Result<(), Flaw> {
        let flaw = |reason: String| Err(("actions.0".to_owned(), reason));
        for target in self.actions.first().map(subjects).unwrap_or_default() {
            match target {
                Target::Unit(n) if usize::from(n) >= self.world.units.len() => {
                    return flaw(format!("there is no unit {n}; `world.units` is numbered from 0"));
                }
                Target::Structure(n) if usize::from(n) >= self.world.structures.len() => {
                    return flaw(format!(
                        "there is no structure {n}; `world.structures` is numbered from 0"
                    ));
                }
                _ => {}
            }
        }
        if let Some(&Action::Build { structure, item, .. }) = self.actions.first() {
            let builder = self.world.structures[usize::from(structure)].kind;
            if matches!(item, Item::Structure(_)) != (builder == StructureKind::Yard) {
                return flaw(format!("a {builder} can't build a {item}"));
            }
        }
        Ok(())
    }
}

/// The units, structures and tiles that an action names, the one that acts first.
pub fn subjects(action: &Action) -> Vec<Target> {
    use Action as A;
    use Target::{Structure, Tile, Unit};
    match *action {
        A::CheckSite { at, .. } | A::Place { at, .. } => vec![Tile(at)],
        A::PlaceReady { structure, at } => vec![Structure(structure), Tile(at)],
        A::Offers { structure }
        | A::PickNext { structure }
        | A::Build { structure, .. }
        | A::Cancel { structure }
        | A::Hold { structure, .. }
        | A::Repair { structure, .. }
        | A::Upgrade { structure, .. }
        | A::Deploy { structure }
        | A::Refine { structure }
        | A::Destroy { structure }
        | A::Advance { until: Some(Until::Built(structure)), .. } => vec![Structure(structure)],
        A::Harvest { unit } | A::Status { unit } | A::Die { unit } => vec![Unit(unit)],
        A::Enter { unit, structure } => vec![Unit(unit), Structure(structure)],
        A::Aim { unit, target } => vec![Unit(unit), target],
        A::Fire { unit, target } => [Unit(unit)].into_iter().chain(target).collect(),
        A::TurretFire { structure, target } => vec![Structure(structure), target],
        A::Launch { from, target, .. } => vec![Tile(from), target],
        A::Explode { at, by, .. } => [Tile(at)].into_iter().chain(by.map(Unit)).collect(),
        A::Damage { target, .. } => vec![target],
        _ => Vec::new(),
    }
}

/// A case as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    format: i64,
    /// What the case is meant to show.
    pub question: Option<String>,
    pub rule: Option<String>,
    /// A digest of the case with what OpenDUNE answered, which lets a saved failure be replayed without it.
    pub opendune_answer: Option<Digest>,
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
        let parsed: Self = file.parse(FORMAT, ("statements", "is a claim, for `claims`"))?;
        if let Some(Err(unknown)) = parsed.rule.as_deref().map(Rule::named) {
            return Err(file.error_at("rule", &unknown.to_string()));
        }
        parsed
            .case()
            .check()
            .map(|()| parsed)
            .map_err(|(path, reason)| file.error_at(&path, &reason))
    }

    pub fn case(&self) -> Case {
        Case { world: self.world.clone(), actions: self.actions.clone() }
    }

    /// One line for each setting, object and action.
    pub fn to_toml(&self) -> String {
        let document = toml_edit::ser::to_document(self).expect("a case is plain data");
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
        toml_edit::Value::InlineTable(table) if matches!(key, "world" | "world.figures") => {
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

/// A case that comes with the program.
pub struct Shipped {
    /// Its file's name, without the ending.
    pub name: String,
    pub text: String,
    pub file: CaseFile,
}

impl Shipped {
    pub fn examples() -> Result<Vec<Self>> {
        Self::parse_all(
            "harness/examples",
            EXAMPLES.files().map(|file| (file.path(), file.contents())),
        )
    }

    pub fn regressions() -> Result<Vec<Self>> {
        Self::parse_all("fixtures/regressions", dune_fixtures::files("regressions"))
    }

    fn parse_all<'a>(
        folder: &str,
        files: impl Iterator<Item = (&'a Path, &'a [u8])>,
    ) -> Result<Vec<Self>> {
        let cases =
            files.filter(|(path, _)| path.extension().is_some_and(|ending| ending == "toml"));
        let parse = |(path, bytes): (&Path, &[u8])| {
            let typed = TypedFile::new(&Path::new(folder).join(path), bytes.to_vec())?;
            let name = path.with_extension("").display().to_string();
            Ok(Self { name, file: CaseFile::parse(&typed)?, text: typed.text })
        };
        cases.map(parse).collect()
    }

    /// A case that names no rule counts as a sequence.
    pub fn belongs_to(&self, rule: &Rule) -> bool {
        self.file.rule.as_deref().unwrap_or("sequence") == rule.name
    }
}
