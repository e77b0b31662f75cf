//! Reads a case's file.

use anyhow::Result;
use dune_core::cases::{CaseFile, FORMAT, Flaw};
use dune_core::rules::Rule;
use dune_engine::GameData;
use serde_json::Value;

use super::migration::{digest_as_stored, migrate};
use super::spelling::read_typed;
use super::typed::TypedFile;
use super::values::read_value;

/// The file's format and its keys, before anything is made of them.
pub fn case_keys(file: &TypedFile) -> Result<(i64, Value)> {
    file.keys(1..=FORMAT, ("statements", "is a claim, for `claims` or `measure`"))
}

/// `data` is needed only if the case names a user's scripts.
pub fn read_case(file: &TypedFile, data: Option<&GameData>) -> Result<CaseFile> {
    let (format, keys) = case_keys(file)?;
    of_keys(format, keys, data).map_err(|(path, reason)| file.error_at(&path, &reason))
}

pub fn check_rule(name: Option<&str>) -> Result<(), Flaw> {
    name.map(Rule::named).transpose().map(drop).map_err(|why| ("rule".to_owned(), why.to_string()))
}

fn of_keys(format: i64, mut keys: Value, data: Option<&GameData>) -> Result<CaseFile, Flaw> {
    let stored = digest_as_stored(format, &keys);
    migrate(format, &mut keys);
    let take = |key| Some((key, keys.as_object_mut()?.remove(key)?));
    let typed = ["world", "actions"].into_iter().filter_map(take).collect();
    let mut file: CaseFile = read_value(&keys)?;
    check_rule(file.rule.as_deref())?;
    let case = read_typed(typed, data)?;
    case.check()?;
    if let Some(answer) = &mut file.opendune_answer {
        answer.stored_case = stored.filter(|&stored| stored != case.digest());
    }
    Ok(CaseFile { format: FORMAT, world: case.world, actions: case.actions, ..file })
}
