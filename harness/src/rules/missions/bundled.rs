//! How `play` starts a mission, and the missions that come with the program.

use dune_engine::{Action, Mode, Setup};

use crate::model::{Case, Digest, Mod, playing_scripts};
use crate::rules::user_files::Scenario;

pub struct Bundled {
    pub name: &'static str,
    /// The mission of the campaign that it is played as, which decides what can be built.
    pub mission: u8,
    pub text: &'static str,
}

macro_rules! bundled {
    ($name:literal, $mission:literal) => {
        Bundled {
            name: $name,
            mission: $mission,
            text: include_str!(concat!("../../../missions/", $name, ".ini")),
        }
    };
}

/// The first is the default.
pub const BUNDLED: [Bundled; 4] = [
    bundled!("crossing", 6),
    bundled!("quota", 2),
    bundled!("three-houses", 9),
    bundled!("last-stand", 8),
];

impl Bundled {
    pub fn scenario(&self) -> Scenario {
        Scenario { text: self.text.as_bytes().to_vec().into(), number: None }
    }
}

pub struct Start {
    pub scenario: Scenario,
    pub mission: u8,
    pub mode: Mode,
    /// Of both of the game's generators, and of the random player.
    pub seed: u64,
    pub figures: Mod,
}

impl Start {
    pub const DEFAULT_SEED: u64 = 0;
    pub const DEFAULT_TICKS: u32 = 100_000;

    pub fn case(&self) -> Case {
        let (mut world, Digest(bits)) = (Setup::default(), Digest::of(&self.seed.to_le_bytes()));
        (world.mode, world.mission, world.scenario_number) =
            (Some(self.mode), Some(self.mission), self.scenario.number);
        (world.seed, world.range_seed) = (bits as u32, (bits >> 32) as u16);
        (world.main_loop, world.scripts, world.figures) =
            (true, playing_scripts(), self.figures.clone());
        Case { world, actions: vec![Action::Begin { text: self.scenario.text.clone() }] }
    }
}
