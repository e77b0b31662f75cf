//! A dungeon that the Starbound model assembled.

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::Value;

use super::board::Cell;
use super::figure;

const CELL: i64 = 22;

#[derive(Deserialize)]
struct Room {
    name: String,
    at: Cell,
    size: Cell,
}

/// None for another model's case, or if no room was asked for.
pub fn dungeon(output: &Value) -> Option<Markup> {
    let rooms = Vec::<Room>::deserialize(&output["layout"]).ok()?;
    let doors = Vec::<[Cell; 2]>::deserialize(&output["doors"]).ok()?;
    let first = [0, 1].map(|axis| rooms.iter().map(|room| room.at[axis]).min());
    let last = [0, 1].map(|axis| rooms.iter().map(|room| room.at[axis] + room.size[axis]).max());
    let (first, last) = ([first[0]?, first[1]?], [last[0]?, last[1]?]);
    let corner = |cell: Cell| [0, 1].map(|axis| (cell[axis] - first[axis]) * CELL + 2);
    let drawing = html! {
        @for (n, Room { name, at, size }) in rooms.iter().enumerate() {
            @let ([x, y], [width, height]) = (corner(*at), size.map(|cells| cells * CELL));
            rect.room.own[n == 0].ground[n > 0] x=(x) y=(y) width=(width) height=(height) { title { (name) } }
            text.small x=(x + width / 2) y=(y + height / 2) { (name) }
        }
        @for [one, other] in doors.iter().map(|door| door.map(corner)) {
            circle.bar cx=((one[0] + other[0] + CELL) / 2) cy=((one[1] + other[1] + CELL) / 2) r="4" {}
        }
    };
    let twins = match output["twins"].as_u64() {
        Some(twins @ 1..) => format!(" {twins} of the others have this very design."),
        _ => String::new(),
    };
    let caption = format!(
        "A model's dungeon of {} rooms, which are ours and not the game's. A dot marks two connectors that are joined.{twins}",
        rooms.len()
    );
    Some(figure(corner(last).map(|along| along + 2), &caption, &drawing))
}
