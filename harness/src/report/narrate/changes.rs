//! Picks out the changes that a player would notice.

use dune_core::cases::{State, Step, field, is_table};
use dune_engine::internal::{Description, Notice};
use dune_engine::observe::{Change, Field, Part};
use dune_engine::{House, Tile};

const MOST_TILES: usize = 6;

/// Every change of a step, the game's bookkeeping included.
pub fn list_all(before: &State, after: &State, step: &Step) -> Vec<String> {
    let line = |&Change { field, value }: &Change| {
        let old = before.show(field, before.value(field));
        format!("{field}: {old} → {}", after.show(field, value))
    };
    step.changes.iter().map(line).collect()
}

/// `listed` has the slots of the case's units, which go by their number there.
pub fn describe(before: &State, after: &State, step: &Step, listed: &[u16]) -> Vec<String> {
    let records = || step.changes.chunk_by(|a, b| a.field.code() >> 8 == b.field.code() >> 8);
    let mut lines =
        Vec::from_iter(records().filter_map(|it| describe_record(before, after, it, listed)));
    let fields = records().map(|it| it[0].field).filter(|it| it.part() == Some(Part::Tile));
    let mut tiles = Vec::from_iter(fields.map(|it| Tile::from_index(it.index())));
    let is_built_on = |tile: Tile| after.get(field!(Tile, has_structure), tile.index()) == 1;
    tiles.retain(|&tile| before.ground(tile) != after.ground(tile) && !is_built_on(tile));
    let ground = |&tile: &Tile| format!("{tile}: {} → {}", before.ground(tile), after.ground(tile));
    match tiles.len() {
        0..=MOST_TILES => lines.extend(tiles.iter().map(ground)),
        many => lines.push(format!("{many} tiles change their ground")),
    }
    let figures = step.changes.iter().filter(|change| is_table(change.field)).count();
    lines.extend((figures > 0).then(|| format!("{figures} figures are not 0; --all lists them")));
    lines
}

/// The line on the changes to one unit, house or the like. None if a player would notice none of them.
fn describe_record(
    before: &State,
    after: &State,
    record: &[Change],
    listed: &[u16],
) -> Option<String> {
    let (part, index) = (record[0].field.part()?, record[0].field.index());
    let get = |state: &State, name| part.field(name).map_or(0, |n| state.get((part, n), index));
    let named =
        |name| after.show(Field::new(part, index, part.field(name).unwrap_or(0)), get(after, name));
    let at = after.position(part, index).tile();
    let object = || format!("{} {}", named("owner"), named("kind"));
    let subject = match (part, listed.iter().position(|&slot| slot == index)) {
        (Part::Game | Part::Interface | Part::Screen, _) => "the mission".to_owned(),
        (Part::House, _) => House::from_number(index).map_or("", House::name).to_owned(),
        (Part::Structure, _) => format!("{} (structure {index})", object()),
        (Part::Unit, Some(number)) => format!("{} (unit {number})", object()),
        (Part::Unit, None) => format!("{} (slot {index})", object()),
        (Part::Team, _) => format!("{} team {index}", named("owner")),
        (Part::Explosion, _) if get(after, "shown") == 1 => {
            return Some(format!("explosion: {} at {at}", named("kind")));
        }
        _ => return None,
    };
    let mut news =
        Vec::from_iter(record.iter().filter_map(|it| describe_field(before, it, listed)));
    let place = if get(after, "off_map") == 1 { "off the map" } else { &format!("at {at}") };
    let has_moved = ["off_map", "x", "y"].iter().any(|name| get(before, name) != get(after, name));
    match (part, get(before, "used"), get(after, "used")) {
        (Part::Unit | Part::Structure, 0, 0) => return None,
        (Part::Team, ..) => {}
        (_, 0, 1) => {
            let is_shot = part == Part::Unit && after.is_projectile(index);
            let what = if is_shot { "damage" } else { "hit points" };
            let decays = part == Part::Structure && get(after, "decays") == 1;
            news = vec![format!("new {place}, with {} {what}", get(after, "hitpoints"))];
            news.extend(decays.then(|| "marked for decay".to_owned()));
        }
        (_, 1, 0) => news = vec!["gone".to_owned()],
        _ if has_moved => news.insert(0, format!("now {place}")),
        _ => {}
    }
    (!news.is_empty()).then(|| format!("{subject}: {}", news.join(", ")))
}

/// A unit that the case lists goes by its number there.
pub fn show_value(description: &Description, number: i32, listed: &[u16]) -> String {
    let slot = description.unit_slot(number).map(u16::from);
    let unit = listed.iter().position(|&listed| Some(listed) == slot);
    unit.map_or_else(|| description.show(number), |unit| format!("unit {unit}"))
}

/// None if a player would not notice.
fn describe_field(before: &State, change: &Change, listed: &[u16]) -> Option<String> {
    let &Change { field, value } = change;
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
    let told = format!("{label} {} → {}", show(old), show(value));
    match description.notice {
        Notice::Hidden => None,
        Notice::Shown => Some(told),
        Notice::Amount => Some(format!("{told} ({:+})", value - old)),
    }
}
