//! The files that the paths given to `inspect` stand for.

use std::path::PathBuf;

use anyhow::Result;

use crate::input::game_folder::{GameFile, GameFolder, is_archive};

#[derive(Default)]
pub struct Sources {
    /// Each with whether it was named, and not just found in a folder or archive.
    pub files: Vec<(GameFile, bool)>,
    /// Each archive that can't be read, and why.
    pub damage: Vec<String>,
    /// Those whose names are not those of a file that `inspect` reads.
    pub skipped: Vec<String>,
}

impl Sources {
    pub fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut sources = Self::default();
        for path in paths {
            let found = if path.is_dir() {
                let folder = GameFolder::open(path)?;
                sources.damage.extend(folder.damage);
                folder.files
            } else if is_archive(path) {
                GameFile::packed_in(path)?
            } else {
                sources.files.push((GameFile::named(path)?, true));
                continue;
            };
            for file in found {
                match file.name.ends_with(".INI")
                    || file.name.ends_with(".EMC")
                    || file.name == "ICON.MAP"
                {
                    true => sources.files.push((file, false)),
                    false => sources.skipped.push(file.path().display().to_string()),
                }
            }
        }
        Ok(sources)
    }
}
