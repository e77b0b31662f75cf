//! Whether a checkout's executable was built from the sources that are there now.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::executable::Executable;

/// The most recently changed source of a checkout, if it is newer than the executable.
///
/// A C file that the executable was not linked from, such as another system's, does not count.
pub fn newer_source(checkout: &Path) -> Option<PathBuf> {
    let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    let program = checkout.join("bin/opendune");
    let (built, bytes) = (modified(&program)?, fs::read(&program).ok()?);
    let linked = Executable::parse(&bytes).ok()?.source_names();
    // Stripping and link-time optimisation leave no list of the game's files.
    let is_listed = linked.contains(&"opendune.c");
    let counts = |path: &Path| match path.extension().and_then(OsStr::to_str) {
        Some("c") => !is_listed || linked.iter().any(|name| path.ends_with(name)),
        ending => ending == Some("h"),
    };
    let files =
        ["src", "include"].into_iter().flat_map(|folder| WalkDir::new(checkout.join(folder)));
    let sources = files.flatten().map(|file| file.into_path()).filter(|path| counts(path));
    let (changed, newest) = sources.filter_map(|path| Some((modified(&path)?, path))).max()?;
    (changed > built).then_some(newest)
}
