//! An EMC file or an `ICON.MAP`, as text that a case can hold.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use dune_engine::{FileError, PictureGroup, Pictures, Program, Role, StructureKind, UnitKind};
use serde::Serialize;

use super::summary::counted;

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "kebab-case")]
pub enum DataFile {
    Scripts {
        role: Role,
        words: usize,
        #[serde(skip)]
        texts: usize,
        listing: Vec<String>,
    },
    Pictures {
        pictures: BTreeMap<PictureGroup, Vec<u16>>,
    },
}

impl DataFile {
    /// None if it is of neither sort. An `ICON.MAP` has no signature, so it goes by its ending.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Option<Self>> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let (sort, read) = if bytes.starts_with(b"FORM") || name.ends_with(".EMC") {
            ("scripts", Self::read_scripts(&name, bytes))
        } else if name.ends_with(".MAP") {
            ("picture numbers", Pictures::read(bytes).map(|pictures| Self::Pictures { pictures }))
        } else {
            return Ok(None);
        };
        read.map(Some).with_context(|| format!("can't read {} as {sort}", path.display()))
    }

    /// A file with none of the game's names is for the largest role that it has enough scripts for.
    fn read_scripts(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let read = |role| {
            let program = Program::read_emc(role, bytes)?;
            let (words, texts) = (program.words.len(), program.texts.len());
            Ok(Self::Scripts { role, words, texts, listing: program.listing(role) })
        };
        match name {
            "UNIT.EMC" => read(Role::Units),
            "BUILD.EMC" => read(Role::Structures),
            "TEAM.EMC" => read(Role::Teams),
            _ => match Program::read_emc(Role::Teams, bytes)?.entries.len() {
                count if count >= UnitKind::ALL.len() => read(Role::Units),
                count if count >= StructureKind::ALL.len() => read(Role::Structures),
                _ => read(Role::Teams),
            },
        }
    }

    pub fn sort(&self) -> &'static str {
        match self {
            Self::Scripts { .. } => "scripts",
            Self::Pictures { .. } => "pictures",
        }
    }

    pub fn to_text(&self) -> String {
        match self {
            Self::Scripts { role, words, texts, listing } => format!(
                "# Scripts for {role}: {} and {}.\n{}",
                counted(*words, "word"),
                counted(*texts, "text"),
                listing.join("\n")
            ),
            Self::Pictures { pictures } => {
                let line = |(group, list): (&PictureGroup, &Vec<u16>)| {
                    format!("\nworld.pictures.{group} = {:?}", until_counting_up(list))
                };
                "# Picture numbers. Each list goes on by counting up.".to_owned()
                    + String::from_iter(pictures.iter().map(line)).as_str()
            }
        }
    }
}

fn until_counting_up(list: &[u16]) -> &[u16] {
    let counted = list.windows(2).rev().take_while(|pair| pair[0] + 1 == pair[1]).count();
    &list[..list.len() - counted]
}
