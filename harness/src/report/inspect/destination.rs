//! Where a scenario's map is drawn.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use dune_core::support::files::{OutputFolder, write_whole};

use super::picture;

pub enum Destination<'a> {
    Named(&'a Path),
    Within(Arc<Mutex<OutputFolder>>, String),
}

impl Destination<'_> {
    /// One for each name. An archive may hold any name, and two may hold the same.
    pub fn within<'a>(folder: &Path, names: impl Iterator<Item = &'a str>) -> Result<Vec<Self>> {
        let is_file =
            folder.is_file() || folder.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        ensure!(
            !is_file,
            "for several files --png needs a folder, and {} is none",
            folder.display()
        );
        let output = Arc::new(Mutex::new(OutputFolder::open(folder, "pictures")));
        let mut taken = BTreeSet::new();
        let destination = |name: &str| {
            let stem = name.trim_end_matches(".INI").replace(|it: char| !it.is_alphanumeric(), "_");
            let mut names = (1..)
                .map(|n| if n == 1 { format!("{stem}.png") } else { format!("{stem}-{n}.png") });
            let free =
                names.find(|name| taken.insert(name.clone())).expect("the names have no end");
            Self::Within(output.clone(), free)
        };
        Ok(names.map(destination).collect())
    }

    pub fn write(&self, png: &[u8]) -> Result<PathBuf> {
        match self {
            Self::Named(path) => {
                let shown = path.display();
                ensure!(
                    picture::may_replace(path),
                    "--png would overwrite {shown}, which is no picture"
                );
                write_whole(path, png).map(|()| path.into())
            }
            Self::Within(folder, name) => {
                folder.lock().expect("nothing panics under this lock").write(name, Cursor::new(png))
            }
        }
    }
}
