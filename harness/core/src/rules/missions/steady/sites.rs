//! Where the steady player builds.

use dune_engine::placement::Site;
use dune_engine::{StructureKind as S, Terrain, Tile, World};

use crate::rules::missions::situation::{Situation, tiles_between};

/// The tiles of a rectangle, grown by a margin on each side.
fn around(at: Tile, (width, height): (u8, u8), margin: i16) -> impl Iterator<Item = Tile> {
    let span = move |length: u8| -margin..i16::from(length) + margin;
    span(height).flat_map(move |dy| span(width).filter_map(move |dx| at.beside(dx, dy)))
}

pub fn nearest_spice(world: &World, from: Tile) -> Option<Tile> {
    let has_spice = |&tile: &Tile| {
        matches!(world.terrain(tile), Terrain::Spice | Terrain::ThickSpice)
            && world.map_size().contains(tile)
    };
    Tile::all().filter(has_spice).min_by_key(|&tile| tiles_between(from, tile))
}

/// It prefers concrete, leaves lanes between structures, and puts a refinery toward the spice.
pub fn best(view: &Situation, kind: S) -> Option<Tile> {
    let (world, home) = (view.world, view.base.first()?.at);
    let goal = match kind {
        S::Refinery => nearest_spice(world, home),
        S::Turret | S::RocketTurret => view.nearest_enemy(home).map(|(_, at)| at),
        _ => None,
    };
    let rate = |at: Tile| {
        let missing_slabs = match world.site(kind, at) {
            Site::Refused => return None,
            Site::Valid => 0,
            Site::ShortOfSlabs(missing) => u16::from(missing),
        };
        let ring = around(at, kind.size(), 1);
        let touched = ring.filter(|&tile| world.tile(tile).structure.is_some()).count() as u16;
        Some((2 * missing_slabs + 2 * touched + tiles_between(at, goal.unwrap_or(home)), at))
    };
    let tiles = view.base.iter().flat_map(|it| around(it.at, it.kind.size(), 3));
    tiles.filter_map(rate).min().map(|(_, at)| at)
}

/// The nearest place for an MCV to unfold that has rock around it.
pub fn for_yard(world: &World, from: Tile) -> Option<Tile> {
    let is_rock = |&tile: &Tile| world.terrain(tile) == Terrain::Rock;
    let rate = |&at: &Tile| {
        let rock = around(at, S::Yard.size(), 2).filter(is_rock).count() as i32;
        2 * i32::from(tiles_between(from, at)) - rock
    };
    Tile::all().filter(|&at| world.site(S::Yard, at) != Site::Refused).min_by_key(rate)
}
