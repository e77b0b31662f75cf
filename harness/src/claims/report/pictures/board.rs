//! A patch of map to draw on.

use maud::{Markup, html};

const TILE: i64 = 40;
const MOST_TILES: i64 = 24;

pub type Cell = [i64; 2];

pub struct Board {
    first: Cell,
    last: Cell,
}

impl Board {
    /// The smallest with a margin of one around these cells, unless that is too large to read.
    pub fn around(cells: &[Cell]) -> Option<Self> {
        let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
        let first = [along(0).min()? - 1, along(1).min()? - 1];
        let last = [along(0).max()? + 1, along(1).max()? + 1];
        (last[0] - first[0] < MOST_TILES && last[1] - first[1] < MOST_TILES)
            .then_some(Self { first, last })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        rectangle(self.first, self.last)
    }

    /// Where a position in 256ths of a tile is drawn.
    pub fn point(&self, position: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| (position[axis] - self.first[axis] * 256) * TILE / 256)
    }

    pub fn square(&self, cell: Cell, class: &str, label: &str) -> Markup {
        let [x, y] = self.point(cell.map(|along| along * 256));
        html! {
            rect class=(class) x=(x + 1) y=(y + 1) width=(TILE - 2) height=(TILE - 2) {}
            @if !label.is_empty() {
                @let words: Vec<_> = label.split([' ', '-', '_']).collect();
                @let first_line = y + TILE + 1 - 9 * words.len() as i64;
                @for (n, word) in (0..).zip(&words) {
                    text.small x=(x + TILE / 2) y=(first_line + 9 * n) { (word) }
                }
            }
        }
    }

    pub fn figure(&self, caption: &str, drawing: &Markup) -> Markup {
        super::figure(self.point(self.last.map(|along| (along + 1) * 256)), caption, drawing)
    }
}

/// A structure's footprint with its ring, in either game.
pub struct Site<'a> {
    pub name: &'a str,
    pub allowed: bool,
    pub footprint: Vec<Cell>,
    pub ring: Vec<Cell>,
    /// More cells to show, if there is room.
    pub others: Vec<Cell>,
}

impl Site<'_> {
    pub fn draw(&self, ground: impl FnOnce(&Board) -> Markup) -> Option<Markup> {
        let whole = Board::around(&[&self.ring[..], &self.others].concat());
        let board = whole.or_else(|| Board::around(&self.ring))?;
        let drawing = html! {
            (ground(&board))
            @for &cell in &self.ring { (board.square(cell, "ring", "")) }
            @for &cell in &self.footprint { (board.square(cell, "footprint", "")) }
        };
        let (name, answer) = (self.name, if self.allowed { "allowed" } else { "refused" });
        let key = "A solid line marks its footprint, and a dotted one the ring.";
        Some(board.figure(&format!("The {name} is {answer} here. {key}"), &drawing))
    }
}

pub fn rectangle(first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
    (first[1]..=last[1]).flat_map(move |y| (first[0]..=last[0]).map(move |x| [x, y]))
}
