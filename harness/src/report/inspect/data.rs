//! An EMC file or an `ICON.MAP`, as text that a case can hold.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use dune_engine::{FileError, PictureGroup, Pictures, Program, Role, StructureKind, UnitKind};
use serde_json::{Value, json};

use super::summary::counted;

pub enum DataFile {
    Scripts(Role, Program),
    Pictures(BTreeMap<PictureGroup, Vec<u16>>),
}

impl DataFile {
    /// None if it is of neither sort. An `ICON.MAP` has no signature, so it goes by its ending.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Option<Self>> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let (sort, read) = if bytes.starts_with(b"FORM") || name.ends_with(".EMC") {
            ("scripts", Self::read_scripts(&name, bytes))
        } else if name.ends_with(".MAP") {
            ("picture numbers", Pictures::read(bytes).map(Self::Pictures))
        } else {
            return Ok(None);
        };
        read.map(Some).with_context(|| format!("can't read {} as {sort}", path.display()))
    }

    /// A file with none of the game's names is for the largest role that it has enough scripts for.
    fn read_scripts(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let read = |role| Program::read_emc(role, bytes).map(|read| Self::Scripts(role, read));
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
            Self::Scripts(..) => "scripts",
            Self::Pictures(_) => "pictures",
        }
    }

    pub fn to_text(&self) -> String {
        match self {
            Self::Scripts(role, program) => format!(
                "# Scripts for {role}: {} and {}.\n{}",
                counted(program.words.len(), "word"),
                counted(program.texts.len(), "text"),
                program.listing(*role).join("\n")
            ),
            Self::Pictures(groups) => {
                let line = |(group, list): (&PictureGroup, &Vec<u16>)| {
                    format!("\nworld.pictures.{group} = {:?}", until_counting_up(list))
                };
                "# Picture numbers. Each list goes on by counting up.".to_owned()
                    + String::from_iter(groups.iter().map(line)).as_str()
            }
        }
    }

    pub fn to_json(&self) -> Value {
        let mut json = match self {
            Self::Scripts(role, program) => {
                json!({"role": role, "words": program.words.len(), "listing": program.listing(*role)})
            }
            Self::Pictures(groups) => json!({"pictures": groups}),
        };
        (json["format"], json["passed"], json["sort"]) =
            (json!(1), json!(true), json!(self.sort()));
        (json["oracle"], json["notes"]) = (json!({"kind": "engine"}), json!([]));
        json
    }
}

fn until_counting_up(list: &[u16]) -> &[u16] {
    let counted = list.windows(2).rev().take_while(|pair| pair[0] + 1 == pair[1]).count();
    &list[..list.len() - counted]
}
