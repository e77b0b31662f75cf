//! Writes the last moment of a run as a saved game.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use dune_core::cases::Case;
use dune_core::support::files::write_whole;
use dune_core::support::terminal::remark;
use dune_core::support::text::{program, shell_word};
use dune_engine::save::Save;
use dune_engine::{Scripts, World};

use crate::input::game_folder::read_limited;

#[derive(Args)]
pub struct SaveOption {
    /// Write the engine's last moment as a saved game. In a folder, it takes the first free _SAVEnnn.DAT
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl SaveOption {
    pub fn is_given(&self) -> bool {
        self.save.is_some()
    }

    /// It replaces only a save that was named, and never the run's own inputs.
    pub fn target(&self, inputs: &[PathBuf]) -> Result<Option<PathBuf>> {
        let Some(path) = &self.save else { return Ok(None) };
        if path.is_dir() {
            let is_free = |name: &String| {
                [name, &name.to_lowercase()]
                    .iter()
                    .all(|it| path.join(it).symlink_metadata().is_err())
            };
            let name = (0..1000).map(|n| format!("_SAVE{n:03}.DAT")).find(is_free);
            return name
                .map(|it| Some(path.join(it)))
                .with_context(|| format!("{} has no free number", path.display()));
        }
        if let Ok(real) = fs::canonicalize(path) {
            let shown = path.display();
            ensure!(
                inputs.iter().all(|input| !fs::canonicalize(input).is_ok_and(|it| it == real)),
                "--save would overwrite {shown}, which is being played"
            );
            let is_save = read_limited(path).is_ok_and(|it| it.is_empty() || Save::is_one(&it));
            ensure!(is_save, "--save would overwrite {shown}, which is no saved game");
        }
        Ok(Some(path.clone()))
    }
}

/// `world` is as the case leaves it.
pub fn write_save(path: &Path, case: &Case, world: &World) -> Result<()> {
    let save = world.save();
    write_whole(path, &save.to_bytes()[..])?;
    let (file, program) = (shell_word(path), program());
    match &case.world.scripts {
        _ if !save.is_loadable() => remark!(
            "Saved as {file}, but the game can't go on from there. See `{program} inspect {file}`."
        ),
        Scripts::Data(_) => remark!(
            "Saved as {file}. It needs the scripts and ICON.MAP of --data, and so opens in that game."
        ),
        own => remark!(
            "Saved as {file}. It needs the {} scripts and our own ICON.MAP, so open it with `{program} play {file} --window`. \
             For a save that your own game opens, give --data DIR.",
            own.name()
        ),
    }
    Ok(())
}
