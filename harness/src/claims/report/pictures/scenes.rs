//! Pictures of the map: a site with its ring, and a shot's path.

use dune_core::cases::{State, field};
use dune_engine::observe::Part;
use dune_engine::{Action, Terrain, Tile};
use maud::{Markup, html};

use super::board::{Board, Cell, Site, rectangle};
use crate::claims::answered::AnsweredCase;

pub fn site(run: &AnsweredCase) -> Option<Markup> {
    let (Action::CheckSite { kind, at } | Action::Place { kind, at, .. }) =
        *run.case.actions.last()?
    else {
        return None;
    };
    let (first, (width, height)) = ([at.x(), at.y()].map(i64::from), kind.size());
    let last = [first[0] + i64::from(width) - 1, first[1] + i64::from(height) - 1];
    let footprint: Vec<_> = rectangle(first, last).collect();
    let around = rectangle(first.map(|n| n - 1), last.map(|n| n + 1));
    let ring = around.filter(|cell| !footprint.contains(cell)).collect();
    let (start, allowed) = (run.state(run.last_step() - 1), run.outcome.steps.last()?.reply? != 0);
    let corner = |slot| position(start, Part::Structure, slot).map(|along| along / 256);
    let others = start.slots(Part::StructureOrder).map(corner).collect();
    Site { name: kind.name(), allowed, footprint, ring, others }
        .draw(|board| ground(board, run, start))
}

/// Needs a case that stops at least twice while the shot flies.
pub fn flight(run: &AnsweredCase) -> Option<Markup> {
    let in_flight = |step| {
        let (state, slot) = (run.state(step), run.state(step).shots().next()?);
        Some(position(state, Part::Unit, slot))
    };
    let mut path: Vec<_> = (1..=run.last_step()).filter_map(in_flight).collect();
    // An explosion may be over before the case ends.
    let exploding = |step| {
        let (state, slot) = (run.state(step), run.state(step).explosions().next()?);
        Some(position(state, Part::Explosion, slot))
    };
    let blast = (1..=run.last_step()).rev().find_map(exploding).filter(|_| path.len() > 1)?;
    let start = run.state(0);
    path.push(blast);
    let units = start.slots(Part::UnitOrder);
    let units: Vec<_> = units.map(|slot| position(start, Part::Unit, slot)).collect();
    let cells: Vec<Cell> =
        path.iter().chain(&units).map(|at| at.map(|along| along / 256)).collect();
    let board = Board::around(&cells)?;
    let points: Vec<_> = path.iter().map(|&at| board.point(at)).collect();
    let [x, y] = board.point(blast);
    let drawing = html! {
        (ground(&board, run, start))
        polyline.trace points=(super::charts::polyline(&points)) {}
        @for [x, y] in &points { circle.dot cx=(x) cy=(y) r="2.5" {} }
        circle.blast cx=(x) cy=(y) r="10" {}
    };
    let caption =
        "The shot at each step. The circle is where it explodes, a quarter of a tile in radius.";
    Some(board.figure(caption, &drawing))
}

fn position(state: &State, part: Part, slot: u16) -> [i64; 2] {
    let at = state.position(part, slot);
    [at.x, at.y].map(i64::from)
}

/// Labels whatever is not the world's usual ground.
fn ground(board: &Board, run: &AnsweredCase, state: &State) -> Markup {
    let square = |cell: Cell| {
        let tile = Tile::try_from(cell.to_vec()).ok()?;
        let read = |field| state.get(field, tile.index());
        let slot = (read(field!(Tile, occupant)) - 1) as u16;
        let terrain = state.ground(tile);
        let (name, owner) = if read(field!(Tile, has_structure)) != 0 {
            (state.structure_kind(slot)?.name(), state.get(field!(Structure, owner), slot))
        } else if read(field!(Tile, has_unit)) != 0 {
            (state.unit_kind(slot)?.name(), state.get(field!(Unit, owner), slot))
        } else if matches!(terrain, Terrain::Slab | Terrain::Wall) {
            (terrain.name(), read(field!(Tile, owner)))
        } else if terrain == run.case.world.ground() {
            return Some(board.square(cell, "ground", ""));
        } else {
            return Some(board.square(cell, "other-ground", terrain.name()));
        };
        Some(match owner == run.case.world.player() as i32 {
            true => board.square(cell, "own", name),
            false => board.square(cell, "foreign", &format!("rival {name}")),
        })
    };
    html! { @for square in board.cells().filter_map(square) { (square) } }
}
