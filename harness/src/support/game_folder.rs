//! A folder of the game's files, loose or in PAK archives, in any letter case.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::typed::MOST_BYTES;

/// A file that is loose, or a part of an archive.
#[derive(Clone)]
pub struct GameFile {
    /// In capitals.
    pub name: String,
    holder: PathBuf,
    /// None for a loose file.
    place: Option<Range<u64>>,
}

impl GameFile {
    pub fn loose(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        Self { name, holder: path.to_owned(), place: None }
    }

    /// The files of an archive.
    pub fn packed_in(archive: &Path) -> Result<Vec<Self>> {
        let list = || {
            let (file, mut start) = (File::open(archive)?, Vec::new());
            let length = file.metadata()?.len();
            file.take(MOST_BYTES).read_to_end(&mut start)?;
            anyhow::Ok(dune_engine::pak::list(&start, length)?)
        };
        let files =
            list().with_context(|| format!("can't read {}", archive.display()))?.into_iter();
        Ok(files
            .map(|(name, place)| Self {
                name: name.to_uppercase(),
                holder: archive.to_owned(),
                place: Some(place),
            })
            .collect())
    }

    /// What messages call it. A packed file is named as if its archive were a folder.
    pub fn path(&self) -> PathBuf {
        if self.place.is_some() {
            format!("{}/{}", self.holder.display(), self.name).into()
        } else {
            self.holder.clone()
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let Some(place) = &self.place else { return super::typed::read_limited(&self.holder) };
        ensure!(
            place.end - place.start <= MOST_BYTES,
            "{} is over the limit of 1 MiB",
            self.path().display()
        );
        let (mut archive, mut bytes) = (File::open(&self.holder)?, Vec::new());
        archive.seek(SeekFrom::Start(place.start))?;
        archive.take(place.end - place.start).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

pub struct GameFolder {
    path: PathBuf,
    /// The loose ones first, as the game prefers those.
    pub files: Vec<GameFile>,
    /// What is wrong with each archive that can't be read. That matters only if a file is missing.
    pub damage: Vec<String>,
}

impl GameFolder {
    pub fn open(path: &Path) -> Result<Self> {
        let entries =
            fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<_> =
            entries.with_context(|| format!("can't read the folder {}", path.display()))?;
        paths.retain(|path| path.is_file());
        paths.sort();
        let (archives, mut files): (Vec<_>, Vec<_>) = paths
            .iter()
            .map(|path| GameFile::loose(path))
            .partition(|file| file.name.ends_with(".PAK"));
        let mut damage = Vec::new();
        for archive in archives {
            match GameFile::packed_in(&archive.holder) {
                Ok(packed) => files.extend(packed),
                Err(error) => damage.push(format!("{error:#}")),
            }
        }
        Ok(Self { path: path.to_owned(), files, damage })
    }

    pub fn find(&self, name: &str) -> Result<&GameFile> {
        self.files.iter().find(|file| file.name == name.to_uppercase()).with_context(|| {
            let damage = String::from_iter(self.damage.iter().map(|why| format!("\n{why}")));
            format!("{} has no {name}, loose or in a PAK file{damage}", self.path.display())
        })
    }
}
