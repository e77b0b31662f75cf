//! What only the reading of a file adds to a world.

use crate::kinds::named;
use crate::{House, Refusal, World};

named! {
    /// How a team behaves.
    #[derive(Default)]
    Tactic {
        #[default]
        Normal = "normal", Staging = "staging", Flee = "flee", Kamikaze = "kamikaze", Guard = "guard",
    }
}

named! {
    /// What sort of unit a team takes in.
    #[derive(Default)]
    TeamMovement {
        #[default]
        Foot = "foot", Tracked = "tracked", Harvester = "harvester", Wheeled = "wheeled",
        Winged = "winged", Slither = "slither",
    }
}

named! {
    /// Where a reinforcement arrives.
    #[derive(Default)]
    Arrival {
        #[default]
        North = "north", East = "east", South = "south", West = "west", Air = "air",
        Visible = "visible", EnemyBase = "enemybase", HomeBase = "homebase",
    }
}

/// How many teams there can be, and how many reinforcements.
pub(crate) const SLOTS: usize = 16;
/// The bytes for the name of a picture, the zero at its end included.
pub(crate) const PICTURE_ROOM: usize = 14;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub win_flags: u16,
    pub lose_flags: u16,
    pub seed: u32,
    pub time_out: u16,
    pub minimap: u16,
    pub cursor: u16,
    pub selection: u16,
    pub started: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Team {
    /// Its own slot, if that is in use.
    pub slot: Option<u8>,
    pub owner: House,
    pub tactic: Tactic,
    pub movement: TeamMovement,
    pub fewest: u16,
    pub most: u16,
}

#[derive(Clone, Copy, Debug, Default)]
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub settings: Settings,
    /// For the briefing, for winning and for losing.
    pub pictures: [[u8; PICTURE_ROOM]; 3],
    pub teams: [Team; SLOTS],
    pub reinforcements: [Reinforcement; SLOTS],
    /// What the INI reader last answered.
    pub answer: Vec<u8>,
}

impl World {
    pub(crate) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub(crate) fn count_down_reinforcements(&mut self) {
        if self.clock < self.next_countdown {
            return;
        }
        self.next_countdown = self.clock.wrapping_add(600);
        let mut due = false;
        for waiting in self.extras.iter_mut().flat_map(|extras| &mut extras.reinforcements) {
            due |= waiting.time_left == 1;
            waiting.time_left = waiting.time_left.saturating_sub(1);
        }
        if due {
            self.refuse(Refusal::ReinforcementDue);
        }
    }
}
