//! Picks out the changes that a player would notice.

use dune_engine::observe::{Change, Field, Part};
use dune_engine::{House, Position, Tile, UnitKind};

use super::value;
use crate::outcome::{State, Step, field, is_table};

const NOTICED: &[&str] = &[
    "credits",
    "storage",
    "allowance",
    "power_made",
    "power_used",
    "radar",
    "score",
    "kind",
    "owner",
    "hitpoints",
    "load",
    "order",
    "target",
    "reload",
    "deviation",
    "smoking",
    "activity",
    "countdown",
    "upgrade_level",
    "repairing",
    "upgrading",
    "on_hold",
    "decays",
    "lost_kind_0",
];
const MOST_TILES: usize = 6;
/// A unit as a target is its slot and this.
const UNIT_TARGETS: i32 = 0x4000;

/// `listed` has the slots of the case's units, which go by their number there.
pub fn describe(before: &State, step: &Step, listed: &[u16], all_fields: bool) -> Vec<String> {
    let told = |field: Field, number: i32| {
        let unit = listed.iter().position(|&slot| i32::from(slot) == number - UNIT_TARGETS);
        match (field.name(), unit) {
            _ if all_fields => value(field, number),
            ("target", Some(unit)) => format!("unit {unit}"),
            ("lost_kind_0", _) if number == 0 => "none".to_owned(),
            _ => value(field, number),
        }
    };
    let shift = |&Change { field, value }: &Change| {
        format!("{} → {}", told(field, before.value(field)), told(field, value))
    };
    if all_fields {
        return step
            .changes
            .iter()
            .map(|change| format!("{}: {}", change.field, shift(change)))
            .collect();
    }
    let mut after = before.clone();
    after.apply(step);
    let (mut lines, mut tiles, mut figures) = (Vec::new(), Vec::new(), 0);
    for record in
        step.changes.chunk_by(|one, other| one.field.code() >> 8 == other.field.code() >> 8)
    {
        let (Some(part), index) = (record[0].field.part(), record[0].field.index()) else {
            continue;
        };
        let get = |state: &State, name: &str| {
            part.field(name).map_or(0, |number| state.get((part, number), index))
        };
        let named = |name: &str| {
            value(Field::new(part, index, part.field(name).unwrap_or(0)), get(&after, name))
        };
        let at = || Position { x: get(&after, "x") as u16, y: get(&after, "y") as u16 }.tile();
        let subject = match part {
            Part::Game => "the mission".to_owned(),
            Part::House => House::from_number(index).map_or("", House::name).to_owned(),
            Part::Structure => format!("{} {} (structure {index})", named("owner"), named("kind")),
            Part::Unit => {
                let number = listed.iter().position(|&slot| slot == index);
                let number = number
                    .map_or_else(|| format!("slot {index}"), |number| format!("unit {number}"));
                format!("{} {} ({number})", named("owner"), named("kind"))
            }
            Part::Explosion if get(&after, "shown") == 1 => {
                lines.push(format!("explosion: {} at {}", named("kind"), at()));
                continue;
            }
            Part::Tile => {
                let tile = Tile::from_index(index);
                let built_on = after.get(field!(Tile, has_structure), index) == 1;
                tiles.extend(
                    (before.ground(tile) != after.ground(tile) && !built_on).then_some(tile),
                );
                continue;
            }
            _ => {
                figures += record.iter().filter(|change| is_table(change.field)).count();
                continue;
            }
        };
        let noticed = record.iter().filter(|change| NOTICED.contains(&change.field.name()));
        let mut news: Vec<_> =
            noticed.map(|change| describe_field(before, change, shift(change))).collect();
        let place = || {
            if get(&after, "off_map") == 1 {
                "off the map".to_owned()
            } else {
                format!("at {}", at())
            }
        };
        match (part, get(before, "used"), get(&after, "used")) {
            (Part::Unit | Part::Structure, 0, 0) => news.clear(),
            (_, 0, 1) => {
                let decays = if part == Part::Structure && get(&after, "decays") == 1 {
                    ", marked for decay"
                } else {
                    ""
                };
                let is_shot = part == Part::Unit
                    && UnitKind::from_number(get(&after, "kind"))
                        .is_some_and(UnitKind::is_projectile);
                let what = if is_shot { "damage" } else { "hit points" };
                news = vec![format!(
                    "new {}, with {} {what}{decays}",
                    place(),
                    get(&after, "hitpoints")
                )];
            }
            (_, 1, 0) => news = vec!["gone".to_owned()],
            _ if ["off_map", "x", "y"]
                .iter()
                .any(|name| get(before, name) != get(&after, name)) =>
            {
                news.insert(0, format!("now {}", place()));
            }
            _ => {}
        }
        lines.extend((!news.is_empty()).then(|| format!("{subject}: {}", news.join(", "))));
    }
    match tiles.len() {
        0..=MOST_TILES => lines.extend(
            tiles
                .iter()
                .map(|&tile| format!("{tile}: {} → {}", before.ground(tile), after.ground(tile))),
        ),
        many => lines.push(format!("{many} tiles change their ground")),
    }
    lines.extend((figures > 0).then(|| format!("{figures} figures are not 0; --all lists them")));
    lines
}

fn describe_field(before: &State, change: &Change, shift: String) -> String {
    match change.field.name() {
        name @ ("credits" | "hitpoints" | "load") => {
            format!("{name} {shift} ({:+})", change.value - before.value(change.field))
        }
        "lost_kind_0" => format!("first to rebuild {shift}"),
        name => format!("{} {shift}", name.replace('_', " ")),
    }
}
