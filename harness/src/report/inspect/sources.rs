//! Finds the files that the paths given to `inspect` stand for, and goes through them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use dune_core::sides::Side;
use rayon::prelude::*;

use super::{Inspected, Inspector, Many};
use crate::input::game_folder::{GameFile, GameFolder, is_archive};
use crate::input::mod_file::{ModFile, Sort, is_name_of_save};

impl Inspector {
    pub fn inspect_all(&self, paths: &[PathBuf]) -> Result<Many> {
        let (mut files, mut named, mut damage) = (Vec::new(), BTreeSet::new(), Vec::new());
        for path in paths {
            if path.is_dir() {
                let folder = GameFolder::open(path)?;
                files.extend(folder.files);
                damage.extend(folder.damage);
            } else if is_archive(path) {
                files.extend(GameFile::packed_in(path)?);
            } else {
                files.push(GameFile::named(path)?);
                named.extend(files.last().map(GameFile::path));
            }
        }
        let (files, skipped): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|it| named.contains(&it.path()) || is_of_a_mod(it));
        let inspect = |game: &mut Box<dyn Side>, file: &GameFile| {
            let read = file.read().map(|bytes| ModFile::new(&file.path(), bytes));
            let found = read.and_then(|read| self.inspect(read, &mut **game));
            found.unwrap_or_else(|why| Inspected::unread(&file.path(), why))
        };
        let oracle = self.oracle.clone();
        let mut files: Vec<_> = files.par_iter().map_init(|| oracle.start(), inspect).collect();
        let damaged = |why| Inspected::unread("*.PAK".as_ref(), anyhow!("{why}"));
        files.extend(damage.into_iter().map(damaged));
        let skipped = skipped.iter().map(|file| file.path().display().to_string()).collect();
        Ok(Many { files, named, skipped, oracle })
    }
}

/// The game's folder has other INI files too. One that can't be read is kept, to be reported.
fn is_of_a_mod(file: &GameFile) -> bool {
    let is_unrelated = |bytes| Sort::likely(&ModFile::new(&file.path(), bytes)).is_none();
    let is_data =
        file.name.ends_with(".EMC") || file.name == "ICON.MAP" || is_name_of_save(&file.name);
    is_data || (file.name.ends_with(".INI") && !file.read().is_ok_and(is_unrelated))
}
