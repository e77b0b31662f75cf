//! The user's own files: a mod's profile, and the game's scripts.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use dune_core::cases::{Digest, Mod};
use dune_core::rules::UserFiles;
use dune_core::support::terminal::remark;
use dune_engine::GameData;

use crate::input::game_folder::{GameFile, GameFolder};
use crate::input::mod_file::read_profile;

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
        let folder = self.folder()?;
        let data = folder.as_ref().map(read_data).transpose()?;
        let own = match &folder {
            Some(it) if profile.is_none() => it.look_for("PROFILE.INI")?.map(GameFile::path),
            _ => None,
        };
        own.iter().for_each(|it| remark!("The figures of {} apply, as in the game.", it.display()));
        let figures = profile.or(own.as_deref()).map(read_profile).transpose()?;
        Ok(UserFiles { figures, data, ..UserFiles::default() })
    }
}

fn read_data(folder: &GameFolder) -> Result<GameData> {
    let found = GameData::NAMES.into_iter().map(|name| folder.find(name));
    let found: Vec<_> = found.collect::<Result<_>>()?;
    let files = [found[0].read()?, found[1].read()?, found[2].read()?, found[3].read()?];
    let hash = Digest::of_all(files.iter().map(|bytes| Digest::of(bytes)));
    let mut data = GameData::read(hash.to_string(), files)
        .map_err(|(n, why)| anyhow!("{} is damaged: {why}", found[n].path().display()))?;
    let for_screen = folder
        .for_screen()
        .inspect_err(|why| remark!("A screen shows our own pictures, as {why:#}"));
    data.folder = for_screen.ok().map(Into::into);
    Ok(data)
}
