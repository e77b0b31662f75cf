//! Finds the files that the paths given to `inspect` stand for, and goes through them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use dune_core::sides::Side;
use rayon::prelude::*;

use super::destination::Destination;
use super::file::IniFile;
use super::inspector::Inspector;
use super::many::{Entry, Many};
use crate::input::game_folder::{GameFile, GameFolder, is_archive};

#[derive(Default)]
pub struct Sources {
    /// Each with whether it was named, and not just found in a folder or archive.
    pub files: Vec<(GameFile, bool)>,
    /// Each archive that can't be read, and why.
    damage: Vec<String>,
    /// Those whose names are not those of a file that `inspect` reads.
    skipped: Vec<String>,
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

    /// `png` is the folder for the maps.
    pub fn inspect(self, inspector: &Inspector, png: Option<&Path>) -> Result<Many> {
        let Self { files, damage, skipped } = self;
        let names = files.iter().map(|(file, _)| file.name.as_str());
        let maps =
            png.map(|folder| Destination::within(folder, names)).transpose()?.unwrap_or_default();
        // None for a file that was only found, and is some other INI file of the game's folder.
        let inspect = |game: &mut Box<dyn Side>,
                       (n, (file, is_named)): (usize, &(GameFile, bool))| {
            let (path, bytes) = (file.path(), file.read());
            let is_unrelated =
                |bytes: &Vec<u8>| IniFile::new(&path, bytes.clone()).likely_sort().is_none();
            if !is_named && file.name.ends_with(".INI") && bytes.as_ref().is_ok_and(is_unrelated) {
                return None;
            }
            Some(bytes.and_then(|bytes| inspector.inspect(&path, bytes, maps.get(n), &mut **game)))
        };
        let results: Vec<_> =
            files.par_iter().enumerate().map_init(|| inspector.oracle.start(), inspect).collect();

        let oracle = inspector.oracle.clone();
        let mut many = Many { entries: Vec::new(), skipped, oracle, unread: None };
        for ((file, is_named), result) in files.iter().zip(results) {
            let path = file.path().display().to_string();
            let Some(result) = result else {
                many.skipped.push(path);
                continue;
            };
            let result = result.map_err(|error| format!("{error:#}"));
            if *is_named && let Err(why) = &result {
                many.unread.get_or_insert_with(|| why.clone());
            }
            let name = file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
            many.entries.push(Entry { name, path, result });
        }
        let damaged =
            |why| Entry { name: "*.PAK".to_owned(), path: "*.PAK".to_owned(), result: Err(why) };
        many.entries.extend(damage.into_iter().map(damaged));
        Ok(many)
    }
}
