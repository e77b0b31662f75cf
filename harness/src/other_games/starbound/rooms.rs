//! The ready-made rooms. They are our own, as the wiki shows none of the game's.

/// Across and down.
pub type Cell = [i32; 2];

const LEFT: Cell = [-1, 0];
const RIGHT: Cell = [1, 0];
const UP: Cell = [0, -1];
const DOWN: Cell = [0, 1];

pub struct Room {
    pub name: &'static str,
    pub size: Cell,
    /// Each is a cell of the room's edge, and the way that it opens.
    pub connectors: &'static [(Cell, Cell)],
}

pub const ENTRANCE: Room = Room {
    name: "entry",
    size: [3, 2],
    connectors: &[([0, 1], LEFT), ([2, 1], RIGHT), ([1, 1], DOWN)],
};

pub static ROOMS: [Room; 7] = [
    Room { name: "corridor", size: [4, 1], connectors: &[([0, 0], LEFT), ([3, 0], RIGHT)] },
    Room { name: "shaft", size: [2, 3], connectors: &[([0, 0], UP), ([1, 2], DOWN)] },
    Room {
        name: "hall",
        size: [5, 3],
        connectors: &[([0, 2], LEFT), ([4, 2], RIGHT), ([2, 0], UP)],
    },
    Room { name: "stairs", size: [3, 3], connectors: &[([0, 0], LEFT), ([2, 2], RIGHT)] },
    Room {
        name: "crossing",
        size: [3, 2],
        connectors: &[([0, 1], LEFT), ([2, 1], RIGHT), ([1, 0], UP), ([1, 1], DOWN)],
    },
    Room { name: "cellar", size: [3, 2], connectors: &[([0, 0], UP), ([2, 1], RIGHT)] },
    Room { name: "vault", size: [2, 2], connectors: &[([0, 1], LEFT)] },
];
