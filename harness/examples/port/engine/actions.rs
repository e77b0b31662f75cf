//! Turns a request's numbers back into one of the engine's actions, by way of how a case writes it.

use dune_verify::engine::clock::Phase;
use dune_verify::engine::{Action, Blast, House, Order, Role, StructureKind, UnitKind};
use serde_json::{Value, json};

const CLICKS: [&str; 15] = [
    "map",
    "look",
    "aim",
    "order",
    "shift-order",
    "name",
    "cancel",
    "repair",
    "production",
    "place",
    "launch",
    "menu",
    "upgrade",
    "build",
    "buy",
];

fn tile(index: usize) -> Value {
    json!([index % 64, index / 64])
}

fn target(code: usize) -> Value {
    match code >> 14 {
        1 => json!({ "unit": code % 0x4000 }),
        2 => json!({ "structure": code % 0x4000 }),
        3 => json!({ "tile": [code / 2 % 64, code / 256 % 64] }),
        _ => Value::Null,
    }
}

fn item(is_structure: bool, number: usize) -> &'static str {
    if is_structure { StructureKind::NAMES[number] } else { UnitKind::NAMES[number] }
}

fn click(on: usize, at: usize, what: usize, more: usize) -> Value {
    match CLICKS[on] {
        name @ ("map" | "look" | "aim") => json!({ name: target(at) }),
        name @ ("order" | "shift-order") => json!({ name: Order::NAMES[what] }),
        "build" => json!({ "build": item(more == 1, what) }),
        "buy" => json!({ "buy": [UnitKind::NAMES[what], more] }),
        name => name.into(),
    }
}

pub fn read(call: &Value) -> Option<Action> {
    let verb = call["do"].as_str()?;
    let number = |key: &str| call[key].as_u64().unwrap_or_default() as usize;
    let bytes = |key: &str| serde_json::from_value::<Vec<u8>>(call[key].clone()).ok();
    let mut typed = serde_json::Map::new();
    for (key, given) in call.as_object()? {
        let n = number(key);
        let (key, value) = match (verb, key.as_str()) {
            (
                _,
                "dx" | "of_yard" | "built" | "what" | "more" | "role" | "second" | "third"
                | "fourth",
            ) => continue,
            ("click", "at") | ("save", "description") => continue,
            ("click", "on") => ("on", click(n, number("at"), number("what"), number("more"))),
            ("launch", "kind") => ("kind", UnitKind::NAMES[n].into()),
            ("explode", "kind") => ("kind", Blast::NAMES[n].into()),
            (_, "kind") => ("kind", StructureKind::NAMES[n].into()),
            (_, "house") => ("house", House::NAMES[n].into()),
            (_, "item") => ("item", item(number("of_yard") == 1, n).into()),
            (_, key @ ("at" | "from" | "to")) => (key, tile(n)),
            (_, "target") => ("target", target(n)),
            (_, "by") => ("by", target(n)["unit"].clone()),
            (_, "dy") => ("offset", json!([call["dx"], given])),
            (_, "seed") => ("seed", (given.as_i64()? as u32).into()),
            (_, "on" | "key") | ("advance", "paused") if *given == -1 || key == "paused" => {
                continue;
            }
            (_, key @ ("on" | "menu" | "paused" | "unprepared")) => (key, (n == 1).into()),
            (_, "phases") => {
                let named = Phase::ALL.iter().filter(|&&phase| n >> phase as u8 & 1 == 1);
                ("phases", named.map(|phase| phase.name()).collect())
            }
            (_, "until") => (
                "until",
                [Value::Null, "impact".into(), json!({ "built": call["built"] })][n].clone(),
            ),
            (_, "caller") => (["unit", "structure", "team"][number("role")], given.clone()),
            (_, "native") => ("native", Role::ALL[number("role")].natives()[n].name().into()),
            (_, "first") => {
                let words = ["first", "second", "third", "fourth"].map(|key| call[key].as_u64());
                ("with", words.into_iter().flatten().collect())
            }
            (_, key @ ("section" | "key")) => (key, String::from_utf8(bytes(key)?).ok()?.into()),
            (_, "text") => ("text", json!([])),
            ("load", "bytes") => return Some(Action::Load { bytes: bytes("bytes")? }),
            (_, key) => (key, given.clone()),
        };
        typed.insert(key.to_owned(), value);
    }
    let mut action = serde_json::from_value(typed.into()).ok()?;
    if let Action::ReadIni { text, .. }
    | Action::LoadScenario { text, .. }
    | Action::LoadProfile { text }
    | Action::Begin { text } = &mut action
    {
        *text = bytes("text")?.into();
    }
    Some(action)
}
