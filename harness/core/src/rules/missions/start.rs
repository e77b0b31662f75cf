//! How `play` starts a mission.

use dune_engine::mission::Bundled;
use dune_engine::{Action, GameData, Mode, Scripts, Speed};

use crate::cases::{Case, Digest, Mod};
use crate::rules::user_files::Scenario;

/// How the main loop runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// One pass to a tick, with no stalls.
    OnePass,
    RealTime,
    /// In real time, with OpenDUNE's screen drawn.
    Screen,
}

#[derive(Clone)]
pub struct Start {
    pub scenario: Scenario,
    pub mission: u8,
    pub mode: Mode,
    pub pace: Pace,
    pub speed: Speed,
    /// Of both of the game's generators, and of the player.
    pub seed: u64,
    pub figures: Mod,
    pub data: Option<GameData>,
}

impl Start {
    pub const DEFAULT_SEED: u64 = 0;
    pub const DEFAULT_TICKS: u32 = 100_000;

    /// As `play` starts it unless told otherwise.
    pub fn new(scenario: Scenario, mission: u8) -> Self {
        Self {
            scenario,
            mission,
            mode: Mode::Enhanced,
            pace: Pace::RealTime,
            speed: Speed::Normal,
            seed: Self::DEFAULT_SEED,
            figures: Mod::new(),
            data: None,
        }
    }

    pub fn bundled(bundled: &Bundled) -> Self {
        Self::new(Scenario { text: bundled.scenario(), number: None }, bundled.mission)
    }

    pub fn case(&self) -> Case {
        let mut world = self.scenario.world(self.mode, self.mission, &self.figures);
        let Digest(bits) = Digest::of(&self.seed.to_le_bytes());
        (world.seed, world.range_seed) = (bits as u32, (bits >> 32) as u16);
        (world.main_loop, world.scripts) = (true, Scripts::StandIn);
        (world.real_time, world.screen) = (self.pace != Pace::OnePass, self.pace == Pace::Screen);
        world.speed = Some(self.speed).filter(|&it| it != world.speed());
        world.use_data(self.data.as_ref());
        let begin = Action::Begin { text: self.scenario.text.clone() };
        let start = if self.scenario.is_save() { self.scenario.load(false) } else { begin };
        Case { world, actions: vec![start] }
    }
}
