//! An EMC file or an `ICON.MAP`, as text that a case can hold.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use dune_engine::{FileError, PictureGroup, Pictures, Program, Role, StructureKind, UnitKind};

use super::Contents;
use crate::input::mod_file::ModFile;

/// None if it is of neither sort. An `ICON.MAP` has no signature, so it goes by its ending.
pub fn read(file: &ModFile) -> Result<Option<Contents>> {
    let (name, bytes) = (file.name(), file.text.bytes());
    let (sort, read) = if bytes.starts_with(b"FORM") || name.ends_with(".EMC") {
        ("scripts", read_scripts(&name, bytes))
    } else if name.ends_with(".MAP") {
        ("picture numbers", Pictures::read(bytes).map(|pictures| Contents::Pictures { pictures }))
    } else {
        return Ok(None);
    };
    read.map(Some).with_context(|| format!("can't read {} as {sort}", file.path.display()))
}

/// A file with none of the game's names is for the largest role that it has enough scripts for.
fn read_scripts(name: &str, bytes: &[u8]) -> Result<Contents, FileError> {
    let role = match name {
        "UNIT.EMC" => Role::Units,
        "BUILD.EMC" => Role::Structures,
        "TEAM.EMC" => Role::Teams,
        _ => match Program::read_emc(Role::Teams, bytes)?.entries.len() {
            count if count >= UnitKind::ALL.len() => Role::Units,
            count if count >= StructureKind::ALL.len() => Role::Structures,
            _ => Role::Teams,
        },
    };
    let program = Program::read_emc(role, bytes)?;
    let (words, texts) = (program.words.len(), program.texts.len());
    Ok(Contents::Scripts { role, words, texts, listing: program.listing(role) })
}

pub fn picture_lines(pictures: &BTreeMap<PictureGroup, Vec<u16>>) -> String {
    let mut text = "# Picture numbers. Each list goes on by counting up.".to_owned();
    for (group, list) in pictures {
        let counted = list.windows(2).rev().take_while(|pair| pair[0] + 1 == pair[1]).count();
        text += &format!("\nworld.pictures.{group} = {:?}", &list[..list.len() - counted]);
    }
    text
}
