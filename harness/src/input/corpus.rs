//! The folder of cases that `fuzz --corpus` starts from and adds to.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use dune_core::cases::{Case, CaseFile};
use dune_core::support::files::write_whole;

use super::case_file::read_case;
use super::typed::TypedFile;

/// A folder that is not there yet is made.
pub fn read(folder: &Path) -> Result<Vec<CaseFile>> {
    let list = || {
        fs::create_dir_all(folder)?;
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()
    };
    let mut paths =
        list().with_context(|| format!("can't use {} as a corpus", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort();
    paths.iter().map(|path| read_case(&TypedFile::read(path)?, None)).collect()
}

/// Takes each case with its rule, and returns how many were new. It changes no file that is there.
pub fn add<'a>(folder: &Path, finds: impl Iterator<Item = (&'a str, &'a Case)>) -> Result<usize> {
    let mut added = 0;
    for (rule, case) in finds {
        let path = folder.join(format!("{rule}-{}.toml", case.digest()));
        if path.symlink_metadata().is_err() {
            write_whole(&path, CaseFile::new(Some(rule), case).to_toml().as_bytes())?;
            added += 1;
        }
    }
    Ok(added)
}
