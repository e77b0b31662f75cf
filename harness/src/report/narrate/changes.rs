//! Picks out the changes that a player would notice.

use dune_core::cases::{State, Step, field, is_table};
use dune_engine::internal::{Description, Notice};
use dune_engine::observe::{Change, Field, Part};
use dune_engine::{House, Position, Tile};

const MOST_TILES: usize = 6;

/// Every change of a step, the game's bookkeeping included.
pub fn list_all(before: &State, after: &State, step: &Step) -> Vec<String> {
    let line = |&Change { field, value }: &Change| {
        format!(
            "{field}: {} → {}",
            before.show(field, before.value(field)),
            after.show(field, value)
        )
    };
    step.changes.iter().map(line).collect()
}

/// `listed` has the slots of the case's units, which go by their number there.
pub fn describe(before: &State, after: &State, step: &Step, listed: &[u16]) -> Vec<String> {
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
            after.show(Field::new(part, index, part.field(name).unwrap_or(0)), get(after, name))
        };
        let at = || Position { x: get(after, "x") as u16, y: get(after, "y") as u16 }.tile();
        let subject = match part {
            Part::Game | Part::Interface => "the mission".to_owned(),
            Part::House => House::from_number(index).map_or("", House::name).to_owned(),
            Part::Structure => format!("{} {} (structure {index})", named("owner"), named("kind")),
            Part::Unit => {
                let number = listed.iter().position(|&slot| slot == index);
                let number = number
                    .map_or_else(|| format!("slot {index}"), |number| format!("unit {number}"));
                format!("{} {} ({number})", named("owner"), named("kind"))
            }
            Part::Team => format!("{} team {index}", named("owner")),
            Part::Explosion if get(after, "shown") == 1 => {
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
        let mut news = Vec::from_iter(
            record.iter().filter_map(|change| describe_field(before, change, listed)),
        );
        let place = || {
            if get(after, "off_map") == 1 {
                "off the map".to_owned()
            } else {
                format!("at {}", at())
            }
        };
        match (part, get(before, "used"), get(after, "used")) {
            (Part::Unit | Part::Structure, 0, 0) => news.clear(),
            (Part::Team, ..) => {}
            (_, 0, 1) => {
                let decays = if part == Part::Structure && get(after, "decays") == 1 {
                    ", marked for decay"
                } else {
                    ""
                };
                let is_shot = part == Part::Unit && after.is_projectile(index);
                let what = if is_shot { "damage" } else { "hit points" };
                news = vec![format!(
                    "new {}, with {} {what}{decays}",
                    place(),
                    get(after, "hitpoints")
                )];
            }
            (_, 1, 0) => news = vec!["gone".to_owned()],
            _ if ["off_map", "x", "y"].iter().any(|name| get(before, name) != get(after, name)) => {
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

/// A unit that the case lists goes by its number there.
pub fn show_value(description: &Description, number: i32, listed: &[u16]) -> String {
    let slot = description.unit_slot(number).map(u16::from);
    let unit = listed.iter().position(|&listed| Some(listed) == slot);
    unit.map_or_else(|| description.show(number), |unit| format!("unit {unit}"))
}

/// None if a player would not notice.
fn describe_field(
    before: &State,
    &Change { field, value }: &Change,
    listed: &[u16],
) -> Option<String> {
    let (description, old) = (before.description(field)?, before.value(field));
    let is_rebuild_list = (field.part()?, field.number()) == field!(House, lost_kind_0);
    let is_team = (field.part()?, field.number()) == field!(Unit, team);
    let show = |number: i32| match number {
        0 if is_rebuild_list || is_team => "none".to_owned(),
        // The game counts a unit's team from 1, and a case from 0.
        _ if is_team => (number - 1).to_string(),
        _ => show_value(&description, number, listed),
    };
    let label =
        if is_rebuild_list { "first to rebuild" } else { &description.name.replace('_', " ") };
    match description.notice {
        Notice::Hidden => None,
        Notice::Shown => Some(format!("{label} {} → {}", show(old), show(value))),
        Notice::Amount => {
            Some(format!("{label} {} → {} ({:+})", show(old), show(value), value - old))
        }
    }
}
