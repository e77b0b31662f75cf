//! What only the reading of a file adds to a world.

use crate::basics::Arrival;

/// How many reinforcements there can be.
pub(crate) const SLOTS: usize = 16;
/// The bytes for the name of a picture, the zero at its end included.
pub(crate) const PICTURE_ROOM: usize = 14;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub win_flags: u16,
    pub lose_flags: u16,
    pub seed: u32,
    pub time_out: u16,
    pub minimap: u16,
    pub cursor: u16,
    pub selection: u16,
    pub started: u32,
    /// Of the campaign's map. They are only passed on from one save to the next.
    pub regions: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reinforcement {
    /// The slot of the unit, which waits off the map.
    pub unit: u16,
    pub arrival: Arrival,
    /// Both in steps of 600 ticks.
    pub time_left: u16,
    pub period: u16,
    pub repeats: bool,
}

impl Reinforcement {
    pub const NONE: Self =
        Self { unit: u16::MAX, arrival: Arrival::North, time_left: 0, period: 0, repeats: false };
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FileState {
    pub settings: Settings,
    /// For the briefing, for winning and for losing.
    pub pictures: [[u8; PICTURE_ROOM]; 3],
    pub reinforcements: [Reinforcement; SLOTS],
    /// What the INI reader last answered.
    pub answer: Vec<u8>,
}
