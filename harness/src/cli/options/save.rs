//! Writes the last moment of a run as a saved game.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use dune_core::cases::Case;
use dune_core::support::files::{check_replaceable, is_same_file, write_named};
use dune_core::support::terminal::remark;
use dune_core::support::text::{program, shell_word};
use dune_engine::save::Save;
use dune_engine::{Scripts, World};

#[derive(Args)]
pub struct SaveOption {
    /// Write the engine's last moment as a saved game. In a folder, it takes the first free _SAVEnnn.DAT
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl SaveOption {
    pub fn path(&self) -> Option<&Path> {
        self.save.as_deref()
    }

    /// It replaces only a save that was named, and never one of the run's inputs.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let Some(path) = self.path().filter(|it| !it.is_dir()) else { return Ok(()) };
        let is_input = inputs.iter().any(|input| input.exists() && is_same_file(input, path));
        ensure!(!is_input, "--save would overwrite {}, which is being played", path.display());
        check_replaceable(path, ["--save", "saved game"], Save::is_one)
    }
}

/// Takes the name by making the file, as a game or another run may be saving there too.
fn reserve_name(folder: &Path) -> Result<PathBuf> {
    for name in (0..1000).map(|n| format!("_SAVE{n:03}.DAT")) {
        let path = folder.join(&name);
        if folder.join(name.to_lowercase()).symlink_metadata().is_err() {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => {
                    made.with_context(|| format!("can't write {}", path.display()))?;
                    return Ok(path);
                }
            }
        }
    }
    bail!("{} has no free number", folder.display())
}

/// `world` is as the case leaves it.
pub fn write_save(target: &Path, case: &Case, world: &World) -> Result<()> {
    let save = world.save();
    let path = if target.is_dir() { &reserve_name(target)? } else { target };
    write_named(path, &save.to_bytes()[..])?;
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
