//! What a typed case may leave unsaid, and what it may not say.

use dune_core::cases::{BARE, Case, Flaw, REAL_TIME};
use dune_engine::{Action, GameData, UnitKind};
use serde_json::{Map, Value};

use super::values::read_value;

type Table = Map<String, Value>;

/// What a scenario gives a sandworm.
const MEALS: u8 = 3;

/// The tables of the list at a JSON pointer.
pub(super) fn entries<'a>(case: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Table> {
    let items = case.pointer_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
    items.filter_map(Value::as_object_mut)
}

pub(super) fn is_scenario_worm(unit: &Table) -> bool {
    unit.get("kind").is_some_and(|kind| kind == UnitKind::Sandworm.name())
        && unit.get("from_scenario").is_some_and(|it| it == true)
}

/// Reads a table of `world` and `actions`, in today's format. It is not yet [checked](Case::check).
pub fn read_typed(mut typed: Value, data: Option<&GameData>) -> Result<Case, Flaw> {
    for worm in entries(&mut typed, "/world/units").filter(|unit| is_scenario_worm(unit)) {
        worm.entry("load").or_insert(MEALS.into());
    }
    let mut are_bare = Vec::new();
    for action in entries(&mut typed, "/actions") {
        // The game's button for an MCV says "Deploy".
        let is_of_unit = action.contains_key("unit") && !action.contains_key("structure");
        if let Some(verb) = action.get_mut("do").filter(|verb| is_of_unit && *verb == "deploy") {
            *verb = "unfold".into();
        }
        are_bare.push(action.remove(BARE).is_some_and(|it| it == true));
    }
    let mut case: Case = read_value(&typed)?;
    case.world.data = data.cloned();
    case.world.main_loop |= case.actions.iter().any(Action::needs_main_loop);
    if typed["world"][REAL_TIME].is_null() && typed["world"]["main_loop"] != false {
        let takes_input = case.actions.iter().any(|action| action.input().is_some());
        case.world.real_time = case.world.screen || takes_input || case.is_real_time_by_default();
    }
    case.world.main_loop |= case.world.real_time;
    for (n, (action, is_bare)) in case.actions.iter().zip(are_bare).enumerate() {
        if let Some(reason) = case.misleads(action).filter(|_| !is_bare) {
            let reason = format!("{reason}. To run it all the same, add `{BARE} = true`");
            return Err((format!("actions.{n}"), reason));
        }
    }
    Ok(case)
}
