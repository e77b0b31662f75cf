//! The user's own files: a mod's profile, a scenario, and the game's scripts.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use dune_core::cases::{Digest, Mod};
use dune_core::rules::{Scenario, UserFiles};
use dune_core::support::terminal::remark;
use dune_engine::{GameData, Mode};

use crate::input::game_folder::{GameFile, GameFolder};
use crate::report::inspect::{IniFile, Sort};

#[derive(Args)]
pub struct ProfileOption {
    /// A mod's PROFILE.INI, whose figures both sides use
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
}

impl ProfileOption {
    pub fn path(&self) -> Option<&Path> {
        self.profile.as_deref()
    }

    pub fn figures(&self) -> Result<Option<Mod>> {
        self.path().map(read_profile).transpose()
    }
}

/// It fails if the game would misbehave on the file.
fn read_profile(path: &Path) -> Result<Mod> {
    let mut file = IniFile::read(path)?.expect(Sort::Profile)?;
    let figures = file.review_profile();
    file.accept().map(|()| figures)
}

/// Likewise. It gives the mission too, which is the one asked for, or else goes by the file's name.
pub fn read_scenario(
    path: &Path,
    mode: Mode,
    mission: Option<u8>,
    figures: &Mod,
) -> Result<(Scenario, u8)> {
    let mut file = IniFile::read(path)?.expect(Sort::Scenario)?;
    let scenario = file.scenario();
    let mission = mission.or(scenario.mission()).unwrap_or(1);
    file.review_scenario(&scenario.case(mode, mission, figures, false))?;
    file.accept().map(|()| (scenario, mission))
}

#[derive(Args)]
pub struct DataOption {
    /// A folder with your own UNIT.EMC, BUILD.EMC, TEAM.EMC and ICON.MAP, loose or in PAK files. They replace idle and stand-in scripts, and a PROFILE.INI there applies
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataOption {
    pub fn path(&self) -> Option<&Path> {
        self.data.as_deref()
    }

    pub fn folder(&self) -> Result<Option<GameFolder>> {
        self.data.as_deref().map(GameFolder::open).transpose()
    }

    /// The scripts, and the figures of the profile that is named, or else of the folder's.
    pub fn load(&self, profile: Option<&Path>) -> Result<UserFiles> {
        let Some(folder) = self.folder()? else {
            return Ok(UserFiles {
                figures: profile.map(read_profile).transpose()?,
                ..UserFiles::default()
            });
        };
        let found = GameData::NAMES.into_iter().map(|name| folder.find(name));
        let found: Vec<_> = found.collect::<Result<_>>()?;
        let files = [found[0].read()?, found[1].read()?, found[2].read()?, found[3].read()?];
        let hash = Digest::of_all(files.iter().map(|bytes| Digest::of(bytes)));
        let data = GameData::read(hash.to_string(), files)
            .map_err(|(n, why)| anyhow!("{} is damaged: {why}", found[n].path().display()))?;
        let own = if profile.is_none() {
            folder.look_for("PROFILE.INI")?.map(GameFile::path)
        } else {
            None
        };
        own.iter()
            .for_each(|path| remark!("The figures of {} apply, as in the game.", path.display()));
        let figures = profile.or(own.as_deref()).map(read_profile).transpose()?;
        Ok(UserFiles { figures, scenario: None, data: Some(data) })
    }
}

#[derive(Args)]
pub struct UserFileOptions {
    #[command(flatten)]
    profile: ProfileOption,
    /// A SCEN*.INI, whose world every case starts from
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
}

impl UserFileOptions {
    /// The first of the flags that is given, `--data` included.
    pub fn flag(&self, data: &DataOption) -> Option<&'static str> {
        let flags = [
            ("--profile", self.profile.path()),
            ("--scenario", self.scenario.as_deref()),
            ("--data", data.path()),
        ];
        flags.into_iter().find_map(|(flag, path)| path.map(|_| flag))
    }

    pub fn load(&self, data: &DataOption) -> Result<UserFiles> {
        let mut files = data.load(self.profile.path())?;
        if let Some(path) = &self.scenario {
            let figures = files.figures.clone().unwrap_or_default();
            files.scenario = Some(read_scenario(path, Mode::Enhanced, None, &figures)?.0);
        }
        Ok(files)
    }
}
