//! A folder of the game's files, loose or in PAK archives, in any letter case.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use dune_engine::internal::ScreenFiles;
use dune_engine::screen::Art;

const MOST_BYTES: u64 = 1 << 20;

/// A file's bytes, unless there are over 1 MiB. `X.PAK/NAME` is a file of an archive.
pub fn read_limited(path: &Path) -> Result<Vec<u8>> {
    GameFile::named(path)?.read()
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pak"))
}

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
    /// A packed file is named as if its archive were a folder.
    pub fn named(path: &Path) -> Result<Self> {
        let (loose, shown) = (Self::loose(path), path.display());
        ensure!(
            !(is_archive(path) && path.is_file()),
            "{shown} is an archive; name one of its files, as {shown}/NAME. `inspect {shown}` lists them"
        );
        let Some(archive) = path.parent().filter(|it| is_archive(it) && it.is_file()) else {
            return Ok(loose);
        };
        let packed = Self::packed_in(archive)?.into_iter().find(|file| file.name == loose.name);
        packed.with_context(|| format!("{} has no {}", archive.display(), loose.name))
    }

    fn loose(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        Self { name, holder: path.to_owned(), place: None }
    }

    /// The files of an archive. Of two with one name, the game takes the later.
    pub fn packed_in(archive: &Path) -> Result<Vec<Self>> {
        let list = || {
            let (file, mut start) = (File::open(archive)?, Vec::new());
            let length = file.metadata()?.len();
            file.take(MOST_BYTES).read_to_end(&mut start)?;
            anyhow::Ok(dune_engine::pak::list(&start, length)?)
        };
        let listed = list().with_context(|| format!("can't read {}", archive.display()))?;
        let mut files = Vec::from_iter(listed.into_iter().rev().map(|(name, place)| Self {
            name: name.to_uppercase(),
            holder: archive.to_owned(),
            place: Some(place),
        }));
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.name.clone()));
        files.reverse();
        Ok(files)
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
        let read = || {
            let (mut file, mut bytes) = (File::open(&self.holder)?, Vec::new());
            let mut length = MOST_BYTES + 1;
            if let Some(place) = &self.place {
                file.seek(SeekFrom::Start(place.start))?;
                length = length.min(place.end - place.start);
            }
            file.take(length).read_to_end(&mut bytes).map(|_| bytes)
        };
        let path = self.path();
        let bytes = read().with_context(|| format!("can't read {}", path.display()))?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "{} is over the limit of 1 MiB", path.display());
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

    /// What both sides need to know of it for OpenDUNE to show its pictures.
    pub fn for_screen(&self) -> Result<ScreenFiles> {
        let [texts, radar, buttons] =
            Art::NAMES.map(|name| self.look_for(name)?.map(GameFile::read).transpose());
        let files = [texts?, radar?, buttons?];
        let art = Art::read(files.each_ref().map(Option::as_deref)).map_err(|(n, why)| {
            anyhow!("{} is damaged: {why}", self.path.join(Art::NAMES[n]).display())
        })?;
        let names = self.files.iter().map(|file| file.name.clone()).collect();
        Ok(ScreenFiles { path: std::path::absolute(&self.path)?, names, art })
    }

    pub fn find(&self, name: &str) -> Result<&GameFile> {
        self.look_for(name)?.with_context(|| {
            let damage = String::from_iter(self.damage.iter().map(|why| format!("\n{why}")));
            format!("{} has no {name}, loose or in a PAK file{damage}", self.path.display())
        })
    }

    /// Between two archives the game goes by the order in which the system lists them, so that is not guessed.
    pub fn look_for(&self, name: &str) -> Result<Option<&GameFile>> {
        let name = name.to_uppercase();
        let mut found = self.files.iter().filter(|file| file.name == name);
        let Some(first) = found.next() else { return Ok(None) };
        for rival in found.filter(|file| file.place.is_some() == first.place.is_some()) {
            ensure!(
                rival.read()? == first.read()?,
                "{} and {} differ, and the game may take either; move one out of the folder",
                first.path().display(),
                rival.path().display()
            );
        }
        Ok(Some(first))
    }
}
