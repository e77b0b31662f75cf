//! Saves the pictures of scenarios' maps.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, ensure};
use dune_core::support::files::{OutputFolder, check_replaceable, write_named};

use super::{Contents, Inspected};

/// It replaces only an empty file or an earlier picture.
pub fn save_one(path: &Path, png: &[u8]) -> Result<()> {
    check_replaceable(path, ["--png", "picture"], |start| start.starts_with(b"\x89PNG"))?;
    write_named(path, png)
}

/// A file whose map can't be saved fails. An archive may hold any name, and two may hold the same.
pub fn save_all(folder: &Path, files: &mut [Inspected]) -> Result<()> {
    let is_png = folder.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    let is_folder = !is_png && !folder.is_file();
    ensure!(is_folder, "for several files --png needs a folder, and {} is none", folder.display());
    let (mut output, mut uses) = (OutputFolder::open(folder, "pictures"), BTreeMap::new());
    for found in files {
        let (Contents::Scenario { png: Some(png), .. } | Contents::Save { png: Some(png), .. }) =
            &found.contents
        else {
            continue;
        };
        let name = found.file.name();
        let stem = name
            .trim_end_matches(".INI")
            .trim_end_matches(".DAT")
            .replace(|it: char| !it.is_alphanumeric(), "_");
        let name = match *uses.entry(stem.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => format!("{stem}.png"),
            n => format!("{stem}-{n}.png"),
        };
        if let Err(why) = output.write(&name, Cursor::new(png)) {
            *found = Inspected::unread(&found.file.path, why);
        }
    }
    Ok(())
}
