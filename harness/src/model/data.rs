//! The user's own scripts and picture numbers. A process has at most one set, which cases name by its hash.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use dune_engine::{GameData, Pictures, Program, Role, Scripts, Setup, SetupError, World};
use serde::{Deserialize, Serialize};

use super::digest::Digest;
use crate::support::game_folder::GameFolder;

static IN_USE: OnceLock<(DataFiles, GameData)> = OnceLock::new();

/// Each file's path and bytes, in the order of [`Self::NAMES`].
#[derive(Clone, Serialize, Deserialize)]
pub struct DataFiles(Vec<(String, Vec<u8>)>);

impl DataFiles {
    const NAMES: [&str; 4] = ["UNIT.EMC", "BUILD.EMC", "TEAM.EMC", "ICON.MAP"];

    pub fn read(folder: &GameFolder) -> Result<Self> {
        let read = |name| {
            folder.find(name).and_then(|file| Ok((file.path().display().to_string(), file.read()?)))
        };
        Self::NAMES.into_iter().map(read).collect::<Result<_>>().map(Self)
    }

    pub fn in_use() -> Option<&'static Self> {
        IN_USE.get().map(|(files, _)| files)
    }

    /// Checks them, and makes them those of this process.
    pub fn put_to_use(self) -> Result<()> {
        let damaged = |n: usize| format!("{} is damaged", self.0[n].0);
        let program = |role: Role| {
            Program::read_emc(role, &self.0[role as usize].1)
                .with_context(|| damaged(role as usize))
        };
        let programs = [program(Role::Units)?, program(Role::Structures)?, program(Role::Teams)?];
        let pictures = Pictures::new(&Pictures::read(&self.0[3].1).with_context(|| damaged(3))?);
        let hash = Digest::of_all(self.0.iter().map(|(_, bytes)| Digest::of(bytes)));
        IN_USE
            .set((self, GameData::new(hash.to_string(), programs, pictures)))
            .map_err(|_| anyhow!("a process takes one set of the game's files"))
    }
}

pub fn game_data() -> Option<&'static GameData> {
    IN_USE.get().map(|(_, data)| data)
}

pub fn new_world(setup: &Setup) -> Result<World, SetupError> {
    World::with_data(setup, game_data())
}

/// The scripts that play a whole game: the user's, or else our stand-ins.
pub fn playing_scripts() -> Scripts {
    game_data().map_or(Scripts::StandIn, |data| Scripts::Data(data.hash().to_owned()))
}

/// Gives a world the user's scripts, if there are any, unless it has programs of its own. Says whether it did.
pub fn apply_data(world: &mut Setup) -> bool {
    let applies =
        game_data().is_some() && matches!(world.scripts, Scripts::Idle | Scripts::StandIn);
    if applies {
        world.scripts = playing_scripts();
    }
    applies
}
