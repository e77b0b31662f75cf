//! Brings cases, claims and orders of format 1 to today's format, as they are read.

use dune_core::cases::{BARE, Case, Digest, REAL_TIME};
use dune_engine::Action;
use dune_engine::clock::Phase;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::spelling::{entries, is_scenario_worm};

/// The key A, with which both sides closed each message when answers of format 1 were saved.
const KEY_OF_FORMAT_1: u8 = 0x41;

/// `case` has the `world` and `actions` of a statement, or all the keys of a case's file.
pub fn migrate(format: i64, case: &mut Value) {
    if format > 1 {
        return;
    }
    write_out_phases(case);
    // Its frames have one pass to a tick, and no stalls.
    if let Some(world) = case
        .as_object_mut()
        .and_then(|it| it.entry("world").or_insert(Map::new().into()).as_object_mut())
    {
        world.entry(REAL_TIME).or_insert(false.into());
    }
    let has = |key| case.get(key).is_some();
    let is_answered = has("opendune_answer");
    let is_counterexample =
        case["question"].as_str().is_some_and(|it| it.starts_with("Is this true? "));
    if is_answered || is_counterexample || (has("rule") && !has("question")) {
        // The program saved it, and so it is meant just as it stands.
        for action in entries(case, "/actions") {
            action.insert(BARE.to_owned(), true.into());
        }
    }
    if is_answered {
        for worm in entries(case, "/world/units").filter(|unit| is_scenario_worm(unit)) {
            worm.entry("load").or_insert(0.into());
        }
        let may_show_message = case["world"]["scripts"].is_object()
            || entries(case, "/actions").any(|action| action.contains_key("native"));
        if let Some(world) = case.get_mut("world").filter(|it| may_show_message && it.is_object()) {
            world["message_key"] = KEY_OF_FORMAT_1.into();
        }
    }
}

/// Orders of format 1 are timed for one pass to a tick, with no stalls.
pub(super) fn is_one_pass(format: i64) -> bool {
    format == 1
}

/// A statement of format 1 that varies an action's `kind` may try every kind, and is not about any one.
pub fn allow_every_kind(format: i64, action: &mut Value) {
    if format == 1 {
        action[BARE] = true.into();
    }
}

/// In format 1, and in exported vectors, an `advance` that names no phase runs three.
pub fn write_out_phases(case: &mut Value) {
    for action in entries(case, "/actions") {
        let names_none = action.get("phases").is_none_or(|it| it.as_array() == Some(&Vec::new()));
        if names_none && action.get("do").is_some_and(|verb| verb == "advance") {
            action.insert("phases".to_owned(), Phase::OBJECTS.iter().map(|it| it.name()).collect());
        }
    }
}

/// A saved answer covers the digest of the case as it was stored, which migrating changes.
pub(super) fn digest_as_stored(format: i64, file: &Value) -> Option<Digest> {
    file.get("opendune_answer").filter(|_| format == 1)?;
    let world = file.get("world").map_or(Ok(Default::default()), Deserialize::deserialize).ok()?;
    let mut case = Case { world, actions: Deserialize::deserialize(&file["actions"]).ok()? };
    case.world.main_loop |= case.actions.iter().any(Action::needs_main_loop);
    Some(case.digest())
}
