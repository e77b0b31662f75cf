//! A site of the Command & Conquer model.

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::Value;

use super::board::{Cell, Site};
use crate::other_games::complete_cnc_case;

/// What a cell may hold, the most prominent first.
const CONTENTS: [&str; 7] = ["unit", "tree", "wall", "flag", "flag_spot", "bib", "litter"];

/// None for another model's case.
pub fn site(input: &Value, output: &Value) -> Option<Markup> {
    let (scene, case) = (output["scene"].as_array()?, complete_cnc_case(input).ok()?);
    let cells = |list: &str| Vec::<Cell>::deserialize(&output[list]).ok();
    let places = scene.iter().map(|contents| Cell::deserialize(&contents["at"]).ok());
    let others = places.collect::<Option<Vec<_>>>()?;
    let look = |cell: Cell| {
        let listed = others.iter().position(|&at| at == cell).map(|n| &scene[n]);
        let ground = listed.unwrap_or(&case)["ground"].as_str().unwrap_or_default();
        let owned = |owner: &Value| if owner == "own" { "own" } else { "foreign" };
        match listed.map(|it| (it, CONTENTS.into_iter().find(|&thing| it[thing] == true))) {
            Some((it, _)) if !it["building"].is_null() => (owned(&it["building"]), "building"),
            Some((it, Some(thing))) => (owned(&it["owner"]), thing),
            _ if ground == "clear" => ("ground", ""),
            _ => ("other-ground", ground),
        }
    };
    let site = Site {
        name: case["structure"].as_str()?,
        allowed: output["allowed"].as_bool()?,
        footprint: cells("footprint")?,
        ring: cells("ring")?,
        others: others.clone(),
    };
    site.draw(|board| {
        html! {
            @for cell in board.cells() {
                @let (class, label) = look(cell);
                (board.square(cell, class, label))
            }
        }
    })
}
