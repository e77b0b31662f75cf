//! Where Command & Conquer lets a structure stand.
//!
//! - The footprint is the structure's body and its bib. All of it must be on the map, on clear land
//!   or road, and free of objects, walls, owned bibs, flags and flags' home spots.
//! - It must touch, if only at a corner, a building, wall, bib or flag of the builder's.
//! - Which of these tests apply depends on how the structure arrives: see [`Route`].

mod case;
mod cell;
mod map;
mod shapes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use anyhow::Result;
use case::{Owner, Route};
use cell::Cell;
use map::{Contents, Map};
use serde::Serialize;
use shapes::Structure;

pub use case::Case;

/// The first test that a site fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Reason {
    Allowed,
    OffMap,
    Object,
    Flag,
    OwnedBib,
    Wall,
    Ground,
    NotAdjacent,
}

/// The `on_` and `beside_` fields describe the site, whether or not the route asks about them.
#[derive(Debug, Serialize)]
pub struct Outcome {
    allowed: bool,
    reason: Reason,
    on_map: bool,
    on_buildable_ground: bool,
    on_object: bool,
    on_wall: bool,
    on_owned_bib: bool,
    on_flag: bool,
    beside_building: bool,
    beside_wall: bool,
    beside_bib: bool,
    beside_flag: bool,
    corner_only: bool,
    footprint_cells: usize,
    footprint: BTreeSet<Cell>,
    body: BTreeSet<Cell>,
    bib: BTreeSet<Cell>,
    ring: BTreeSet<Cell>,
    blocked: BTreeSet<Cell>,
    anchors: BTreeSet<Cell>,
    scene: Vec<SceneCell>,
}

#[derive(Debug, Serialize)]
struct SceneCell {
    at: Cell,
    #[serde(flatten)]
    contents: Contents,
}

pub fn judge_site(case: Case) -> Result<Outcome> {
    case.check()?;
    let map = Map::new(&case)?;
    let (body, bib) = (case.structure.body(case.at), case.structure.bib(case.at));
    let footprint = &body | &bib;
    // Not only the ring: the game looks around every footprint cell, so at the others too.
    let around: BTreeSet<Cell> = footprint.iter().flat_map(|cell| cell.neighbours()).collect();
    let anchors: BTreeSet<Cell> =
        around.iter().copied().filter(|&cell| map.get(cell).is_builders()).collect();

    let on_map = footprint.iter().all(|cell| cell.is_on_map());
    let obstacle = footprint.iter().find_map(|&cell| obstacle_in(map.get(cell)));
    let reason = match obstacle {
        _ if !on_map && must_be_on_map(case.by, case.structure) => Reason::OffMap,
        Some(obstacle) if case.by != Route::Scenario => obstacle,
        _ if anchors.is_empty() && case.by.needs_adjacency() => Reason::NotAdjacent,
        _ => Reason::Allowed,
    };

    let on = |test: fn(Contents) -> bool| footprint.iter().any(|&cell| test(map.get(cell)));
    let beside = |test: fn(Contents) -> bool| anchors.iter().any(|&cell| test(map.get(cell)));
    let shares_side = |anchor: &Cell| footprint.iter().any(|cell| cell.shares_side(*anchor));
    let is_blocked = |cell: &Cell| !cell.is_on_map() || obstacle_in(map.get(*cell)).is_some();
    Ok(Outcome {
        allowed: reason == Reason::Allowed,
        reason,
        on_map,
        on_buildable_ground: !on(|cell| !cell.ground.is_buildable()),
        on_object: on(Contents::has_object),
        on_wall: on(|cell| cell.wall),
        on_owned_bib: on(Contents::has_owned_bib),
        on_flag: on(Contents::has_flag_or_spot),
        beside_building: beside(|cell| cell.building == Some(Owner::Own)),
        beside_wall: beside(|cell| cell.wall && cell.owner == Owner::Own),
        beside_bib: beside(|cell| cell.bib && cell.owner == Owner::Own),
        beside_flag: beside(|cell| cell.flag && cell.owner == Owner::Own),
        corner_only: !anchors.is_empty() && !anchors.iter().any(shares_side),
        footprint_cells: footprint.len(),
        ring: &around - &footprint,
        blocked: footprint.iter().copied().filter(is_blocked).collect(),
        scene: map.listed().map(|(at, contents)| SceneCell { at, contents }).collect(),
        footprint,
        body,
        bib,
        anchors,
    })
}

fn obstacle_in(cell: Contents) -> Option<Reason> {
    [
        (cell.has_object(), Reason::Object),
        (cell.has_flag_or_spot(), Reason::Flag),
        (cell.has_owned_bib(), Reason::OwnedBib),
        (cell.wall, Reason::Wall),
        (!cell.ground.is_buildable(), Reason::Ground),
    ]
    .into_iter()
    .find_map(|(present, reason)| present.then_some(reason))
}

/// A scenario's structures meet the map's edge only in a second test, which a yard is spared.
fn must_be_on_map(route: Route, structure: Structure) -> bool {
    (route, structure) != (Route::Scenario, Structure::ConstructionYard)
}
