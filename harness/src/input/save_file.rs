//! Puts the saved game that a typed `load` names into the action itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use dune_core::cases::Flaw;
use dune_engine::Action;
use dune_engine::ini::Severity;
use dune_engine::save::Save;
use serde_json::Value;

use super::game_folder::read_limited;

/// A file that names more would take a long time and much memory.
const MOST_FILES: usize = 100;

/// Returns the paths of the saves, which start from `folder`.
pub fn embed_saves(keys: &mut Value, folder: &Path) -> Result<Vec<PathBuf>, Flaw> {
    let (mut pending, mut saves) = (vec![(String::new(), keys)], Vec::new());
    while let Some((path, value)) = pending.pop() {
        match value {
            Value::Array(items) => pending
                .extend(items.iter_mut().enumerate().map(|(n, it)| (format!("{path}{n}."), it))),
            Value::Object(table) if table.get("do").is_some_and(|it| it == "load") => {
                let Some(file) = table.remove("file") else { continue };
                let load = match file.as_str() {
                    _ if saves.len() == MOST_FILES => {
                        Err(format!("a file names at most {MOST_FILES} saves"))
                    }
                    Some(name) if !table.contains_key("bytes") => {
                        saves.push(folder.join(name));
                        read_load(&folder.join(name)).map_err(|why| format!("{why:#}"))
                    }
                    _ => Err("give either a path as `file`, or `bytes`".to_owned()),
                };
                table.insert(
                    "bytes".to_owned(),
                    load.map_err(|why| (format!("{path}file"), why))?["bytes"].take(),
                );
            }
            Value::Object(table) => {
                pending.extend(table.iter_mut().map(|(key, it)| (format!("{path}{key}."), it)))
            }
            _ => {}
        }
    }
    Ok(saves)
}

fn read_load(path: &Path) -> Result<Value> {
    let bytes = read_limited(path)?;
    let save =
        Save::read(&bytes).with_context(|| format!("can't read {} as a save", path.display()))?;
    if let Some(error) = save.faults().into_iter().find(|it| it.severity == Severity::Error) {
        bail!("the game would misbehave on {}: {}", path.display(), error.text);
    }
    Ok(serde_json::to_value(Action::Load { bytes })?)
}
