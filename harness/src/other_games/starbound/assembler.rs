//! Grows a dungeon from its entrance. Each new room is drawn from all that fit an open connector.

use std::collections::BTreeSet;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::rooms::{Cell, ENTRANCE, ROOMS, Room};

#[derive(Debug, Default, Serialize)]
pub struct Design {
    /// In the order in which they were attached.
    layout: Vec<Placed>,
    /// The two cells of each pair of joined connectors, the older room's first.
    doors: Vec<[Cell; 2]>,
    /// How many pairs of rooms share a cell.
    overlaps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Placed {
    name: &'static str,
    at: Cell,
    size: Cell,
}

impl Placed {
    fn new(room: &Room, at: Cell) -> Self {
        Self { name: room.name, at, size: room.size }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            self.at[axis] < other.at[axis] + other.size[axis]
                && other.at[axis] < self.at[axis] + self.size[axis]
        })
    }
}

fn sum(one: Cell, other: Cell) -> Cell {
    [one[0] + other[0], one[1] + other[1]]
}

fn opposite([x, y]: Cell) -> Cell {
    [-x, -y]
}

impl Design {
    /// It has fewer rooms if none fits any more.
    pub fn assemble(rooms: u16, seed: u64) -> Self {
        let (mut design, mut open) = (Self::default(), Vec::new());
        let mut next = Some((&ENTRANCE, [0, 0], None));
        for draw in 0..rooms {
            let Some((room, at, door)) = next else { break };
            design.layout.push(Placed::new(room, at));
            design.doors.extend(door);
            open.extend(room.connectors.iter().map(|&(cell, way)| (sum(at, cell), way)));
            // A connector that leads into a room can take no other.
            open.retain(|&(cell, way)| {
                design.has_space_for(&Placed { name: "", at: sum(cell, way), size: [1, 1] })
            });
            let fitting =
                Vec::from_iter(open.iter().flat_map(|&connector| design.fitting(connector)));
            let ticket = xxh3_64_with_seed(&draw.to_le_bytes(), seed);
            next = ticket.checked_rem(fitting.len() as u64).map(|n| fitting[n as usize]);
        }
        let earlier_ones = |(n, room): (usize, &Placed)| {
            design.layout[..n].iter().filter(|it| it.overlaps(room)).count()
        };
        design.overlaps = design.layout.iter().enumerate().map(earlier_ones).sum();
        design
    }

    /// Each room that can be attached there, with its place and the door.
    fn fitting(
        &self,
        (cell, way): (Cell, Cell),
    ) -> impl Iterator<Item = (&'static Room, Cell, Option<[Cell; 2]>)> {
        let beyond = sum(cell, way);
        let attached = ROOMS.iter().flat_map(move |room| {
            let facing =
                room.connectors.iter().filter(move |connector| connector.1 == opposite(way));
            facing.map(move |&(own, _)| (room, sum(beyond, opposite(own)), Some([cell, beyond])))
        });
        attached.filter(|&(room, at, _)| self.has_space_for(&Placed::new(room, at)))
    }

    fn has_space_for(&self, room: &Placed) -> bool {
        !self.layout.iter().any(|other| other.overlaps(room))
    }

    /// The same rooms in the same places, in whatever order they came.
    pub fn is_same_as(&self, other: &Self) -> bool {
        BTreeSet::from_iter(&self.layout) == BTreeSet::from_iter(&other.layout)
    }
}
