//! A folder of sources that its owner has built: which game it is, and where its executable is.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::executable::Executable;
use crate::{Error, Family};

/// A built checkout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checkout {
    /// Its top.
    pub folder: PathBuf,
    /// Which game it is.
    pub family: Family,
    /// Its executable.
    pub program: PathBuf,
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|it| it.modified()).ok()
}

impl Checkout {
    /// Unless an executable is named, it is the newest in the family's usual places.
    pub fn find(folder: &Path, executable: Option<&Path>) -> Result<Self, Error> {
        fs::read_dir(folder).map_err(Error::io(folder))?;
        let family = Family::ALL.into_iter().find(|it| folder.join(it.marker).is_file());
        let family = family.ok_or_else(|| Error::NotOpenDune(folder.to_owned()))?;
        let usual = family.executables.iter().map(|path| folder.join(path));
        let usual = usual.filter(|path| path.is_file()).max_by_key(|path| modified(path));
        let program = executable.map(Path::to_owned).or(usual);
        let program = program.ok_or_else(|| Error::NotBuilt(folder.to_owned(), family))?;
        Ok(Self { folder: folder.to_owned(), family, program })
    }

    pub(crate) fn header_folders(&self) -> [PathBuf; 2] {
        ["src", "include"].map(|name| self.folder.join(name))
    }

    pub(crate) fn version(&self) -> Option<String> {
        let [file, word] = self.family.version?;
        let text = fs::read_to_string(self.folder.join(file)).ok()?;
        let rest = text.split_once(word)?.1.trim_start();
        rest.split([')', '\n']).next().map(str::to_owned)
    }

    /// The most recently changed source, if it is newer than the executable.
    ///
    /// A C file that the executable was not linked from, such as another system's, does not count.
    pub fn newer_source(&self) -> Option<PathBuf> {
        let (built, bytes) = (modified(&self.program)?, fs::read(&self.program).ok()?);
        let linked = Executable::parse(&bytes).ok()?.source_names();
        // Stripping and link-time optimisation leave no list of the game's files.
        let is_listed = linked.contains(&"opendune.c");
        let counts = |path: &Path| match path.extension().and_then(OsStr::to_str) {
            Some("c") => !is_listed || linked.iter().any(|name| path.ends_with(name)),
            ending => ending == Some("h"),
        };
        let files = self.header_folders().into_iter().flat_map(WalkDir::new);
        let sources = files.flatten().map(|file| file.into_path()).filter(|path| counts(path));
        let (changed, newest) = sources.filter_map(|path| Some((modified(&path)?, path))).max()?;
        (changed > built).then_some(newest)
    }
}
