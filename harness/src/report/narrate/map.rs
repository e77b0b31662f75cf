//! A small map of where a case happens, before and after.

use std::collections::BTreeSet;
use std::fmt::Write;

use dune_core::cases::{Case, State, Step, field, subjects};
use dune_engine::observe::Part;
use dune_engine::{Action, Target, Terrain, Tile};

const MOST_COLUMNS: u8 = 16;
const MOST_ROWS: u8 = 12;

/// The tiles whose ground or occupant a step changes.
pub fn altered_tiles(step: &Step) -> impl Iterator<Item = Tile> {
    let shown = [field!(Tile, ground), field!(Tile, occupant)].map(|(part, n)| (Some(part), n));
    let fields = step.changes.iter().map(|change| change.field);
    let fields = fields.filter(move |field| shown.contains(&(field.part(), field.number())));
    fields.map(|field| Tile::from_index(field.index()))
}

/// The states before and after, side by side. None if position plays no part in the case.
pub fn draw(case: &Case, altered: &BTreeSet<Tile>, states: [&State; 2]) -> Option<String> {
    use Action::{Deploy, Fire, Harvest, TurretFire};
    let spatial = |action: &Action| {
        matches!(action, Fire { .. } | TurretFire { .. } | Harvest { .. } | Deploy { .. })
            || subjects(action).iter().any(|subject| matches!(subject, Target::Tile(_)))
    };
    let named = case.actions.iter().filter(|action| spatial(action)).flat_map(subjects);
    let mut points: Vec<Tile> = named.filter_map(|subject| case.listed_tile(subject)).collect();
    let focus = *points.first()?;
    let near = |tile: &Tile| {
        tile.x().abs_diff(focus.x()) < MOST_COLUMNS - 2
            && tile.y().abs_diff(focus.y()) < MOST_ROWS / 2
    };
    points.extend(altered);
    points.retain(near);
    let span = |along: fn(Tile) -> u8, most: u8| {
        let places = || points.iter().map(|&tile| along(tile));
        let (low, high) = (places().fold(63, u8::min), places().fold(0, u8::max));
        let low = low.max(along(focus).saturating_sub(most - 3)).saturating_sub(1);
        low..=(high + 1).min(low + most - 1).min(63)
    };
    let (columns, rows) = (span(Tile::x, MOST_COLUMNS), span(Tile::y, MOST_ROWS));
    let width = (2 * columns.len()).max(14);
    let mut text = format!("    {:width$}   after\n", format!("before, x {}+", columns.start()));
    let mut legend = BTreeSet::new();
    for y in rows {
        let [left, right] = states.map(|state| {
            let marks: Vec<_> = columns.clone().map(|x| mark(state, Tile::new(x, y))).collect();
            legend.extend(marks.iter().copied());
            marks.iter().flat_map(|&(symbol, _)| [symbol, ' ']).collect::<String>()
        });
        let _ = writeln!(text, "{y:3} {left:width$}   {}", right.trim_end());
    }
    let legend = Vec::from_iter(legend.iter().map(|(mark, meaning)| format!("{mark} {meaning}")));
    Some(format!("{text}    {}\n", legend.join("  ")))
}

fn mark(state: &State, tile: Tile) -> (char, &'static str) {
    let on_tile = |&slot: &u16| {
        state.get(field!(Unit, off_map), slot) == 0
            && state.position(Part::Unit, slot).tile() == tile
    };
    let get = |field| state.get(field, tile.index());
    let is_players = |owner: i32| owner == state.get(field!(Game, player), 0);
    let unit = state.slots(Part::UnitOrder).find(on_tile);
    let unit = unit.map(|slot| is_players(state.get(field!(Unit, owner), slot)));
    let structure =
        (get(field!(Tile, has_structure)) == 1).then(|| is_players(get(field!(Tile, owner))));
    match state.ground(tile) {
        _ if get(field!(Tile, has_explosion)) == 1 => ('*', "explosion"),
        _ if unit == Some(true) => ('U', "player's unit"),
        _ if unit == Some(false) => ('u', "computer's unit"),
        _ if structure == Some(true) => ('S', "player's structure"),
        _ if structure == Some(false) => ('s', "computer's structure"),
        Terrain::Rock | Terrain::MostlyRock | Terrain::Structure => ('.', "rock"),
        Terrain::Sand | Terrain::Dune | Terrain::PartialDune | Terrain::PartialRock => {
            ('~', "sand")
        }
        Terrain::Mountain | Terrain::PartialMountain => ('^', "mountain"),
        Terrain::Spice => (':', "spice"),
        Terrain::ThickSpice => ('%', "thick spice"),
        Terrain::Slab => ('=', "slab"),
        Terrain::Wall => ('#', "wall"),
        Terrain::DestroyedWall => ('x', "destroyed wall"),
        Terrain::Bloom => ('o', "bloom"),
    }
}
