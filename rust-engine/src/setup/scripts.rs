//! The scripts that a world runs.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize, de};

use super::{Setup, SetupError};
use crate::basics::{Role, sparse};
use crate::files::FileError;
use crate::state::{Art, Pictures, Program};

sparse! {
    /// A program for each role, in the language of `docs/reference/scripts.md`.
    #[derive(Default)]
    Programs {
        ;
        /// For every unit.
        units: Source,
        /// For every structure.
        structures: Source,
        /// For every team.
        teams: Source,
    }
}

/// The scripts that a world runs, typed as `"idle"`, `"stand-in"`, a table of programs, or `{ data = "HASH" }`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scripts {
    /// No script does anything.
    #[default]
    Idle,
    /// Our own, which play a whole game. They say nothing about when Dune II's units act.
    StandIn,
    /// The case's own.
    Typed(Programs),
    /// A user's files, with their picture numbers. A world holds only their [hash](GameData::hash).
    Data(String),
}

/// A user's own `UNIT.EMC`, `BUILD.EMC`, `TEAM.EMC` and `ICON.MAP`.
#[derive(Clone, Debug)]
pub struct GameData {
    hash: String,
    files: Arc<[Vec<u8>; 4]>,
    programs: Arc<[Program; 3]>,
    pictures: Pictures,
    /// The rest of their folder, for a world with a screen.
    pub folder: Option<Arc<ScreenFiles>>,
}

/// A folder of the game's files, which OpenDUNE reads by itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct ScreenFiles {
    pub path: std::path::PathBuf,
    /// The files in it and in its archives, in capitals.
    pub names: std::collections::BTreeSet<String>,
    pub art: Art,
}

impl GameData {
    /// The files, in the order in which [`read`](Self::read) takes them.
    pub const NAMES: [&str; 4] = ["UNIT.EMC", "BUILD.EMC", "TEAM.EMC", "ICON.MAP"];

    /// The hash is the caller's name for the files. An error has the place of the one at fault.
    pub fn read(hash: String, files: [Vec<u8>; 4]) -> Result<Self, (usize, FileError)> {
        let program = |role: Role| {
            Program::read_emc(role, &files[role as usize]).map_err(|error| (role as usize, error))
        };
        let programs = [program(Role::Units)?, program(Role::Structures)?, program(Role::Teams)?];
        let pictures = Pictures::new(&Pictures::read(&files[3]).map_err(|error| (3, error))?);
        Ok(Self { hash, files: files.into(), programs: programs.into(), pictures, folder: None })
    }

    /// What worlds know it by.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// The bytes that it was read from.
    pub fn files(&self) -> &[Vec<u8>; 4] {
        &self.files
    }
}

impl PartialEq for GameData {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for GameData {}

/// How [`Scripts`] are written.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Written<'a> {
    Name(&'a str),
    Typed(&'a Programs),
    Data { data: &'a str },
}

impl Serialize for Scripts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Typed(programs) => Written::Typed(programs),
            Self::Data(data) => Written::Data { data },
            named => Written::Name(named.name()),
        }
        .serialize(serializer)
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Scripts {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Scripts".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Written::json_schema(generator)
    }
}

/// Written by hand, so that a slip in a table's key gets its own message.
impl<'de> Deserialize<'de> for Scripts {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Scripts;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("\"idle\", \"stand-in\", or a table of programs")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Scripts, E> {
                let named = [Scripts::Idle, Scripts::StandIn]
                    .into_iter()
                    .find(|scripts| scripts.name() == name);
                named.ok_or_else(|| E::unknown_variant(name, &["idle", "stand-in"]))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut table: A) -> Result<Scripts, A::Error> {
                let (mut programs, mut data) = (Programs::default(), None);
                while let Some(key) = table.next_key::<String>()? {
                    match key.as_str() {
                        "units" => programs.units = table.next_value()?,
                        "structures" => programs.structures = table.next_value()?,
                        "teams" => programs.teams = table.next_value()?,
                        "data" => data = Some(table.next_value()?),
                        _ => {
                            return Err(de::Error::unknown_field(
                                &key,
                                &["units", "structures", "teams", "data"],
                            ));
                        }
                    }
                }
                match (data, Scripts::from(programs)) {
                    (None, typed) => Ok(typed),
                    (Some(hash), Scripts::Idle) => Ok(Scripts::Data(hash)),
                    _ => Err(de::Error::custom("give either `data` or programs")),
                }
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

impl From<Programs> for Scripts {
    fn from(programs: Programs) -> Self {
        if programs == Programs::default() { Self::Idle } else { Self::Typed(programs) }
    }
}

/// A program's lines. It may be typed as one text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(from = "Typed")]
pub struct Source(pub Vec<String>);

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a program: a text, or a list of lines")]
enum Typed {
    Text(String),
    Lines(Vec<String>),
}

impl From<Typed> for Source {
    fn from(typed: Typed) -> Self {
        match typed {
            Typed::Text(text) => text.as_str().into(),
            Typed::Lines(lines) => Self(lines),
        }
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        Self(text.lines().map(str::to_owned).collect())
    }
}

impl Programs {
    /// For units, structures and teams.
    pub fn of([units, structures, teams]: [Source; 3]) -> Self {
        Self { units, structures, teams }
    }

    /// The source of [`Scripts::StandIn`].
    pub fn stand_in() -> Self {
        Self::of(
            [
                include_str!("stand_in/units.script"),
                include_str!("stand_in/structures.script"),
                include_str!("stand_in/teams.script"),
            ]
            .map(Source::from),
        )
    }

    fn assemble(&self) -> Result<Arc<[Program; 3]>, SetupError> {
        let assemble = |role: Role, source: &Source| {
            Program::assemble(role, &source.0).map_err(|error| SetupError {
                path: format!("scripts.{role}.{}", error.line - 1),
                reason: error.to_string(),
            })
        };
        Ok([
            assemble(Role::Units, &self.units)?,
            assemble(Role::Structures, &self.structures)?,
            assemble(Role::Teams, &self.teams)?,
        ]
        .into())
    }
}

impl Scripts {
    /// What results call them: `idle`, `stand-in`, `typed` or `data`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::StandIn => "stand-in",
            Self::Typed(_) => "typed",
            Self::Data(_) => "data",
        }
    }
}

impl Setup {
    /// The scripts that play a whole game: those of its [`data`](Self::data), or else the stand-ins.
    pub fn playing_scripts(&self) -> Scripts {
        self.data.as_ref().map_or(Scripts::StandIn, |data| Scripts::Data(data.hash.clone()))
    }

    /// Whether it runs the scripts of a user's copy of the game.
    pub fn has_games_scripts(&self) -> bool {
        matches!(self.scripts, Scripts::Data(_))
    }

    /// Gives it a user's files, if there are any. Their scripts replace idle and stand-in ones.
    pub fn use_data(&mut self, data: Option<&GameData>) {
        self.data = data.cloned();
        if data.is_some() && matches!(self.scripts, Scripts::Idle | Scripts::StandIn) {
            self.scripts = self.playing_scripts();
        }
    }

    /// The user's folder, if the screen is to show their files.
    #[doc(hidden)]
    pub fn screen_files(&self) -> Option<&ScreenFiles> {
        let uses_data = self.screen && self.has_games_scripts();
        self.data.as_ref().filter(|_| uses_data)?.folder.as_deref()
    }

    /// The programs of its units, structures and teams.
    pub fn programs(&self) -> Result<Arc<[Program; 3]>, SetupError> {
        type Shared = LazyLock<Result<Arc<[Program; 3]>, SetupError>>;
        static IDLE: Shared = LazyLock::new(|| Programs::default().assemble());
        static STAND_IN: Shared = LazyLock::new(|| Programs::stand_in().assemble());
        match (&self.scripts, &self.data) {
            (Scripts::Idle, _) => IDLE.clone(),
            (Scripts::StandIn, _) => STAND_IN.clone(),
            (Scripts::Typed(programs), _) => programs.assemble(),
            (Scripts::Data(hash), Some(data)) if *hash == data.hash => Ok(data.programs.clone()),
            (Scripts::Data(hash), data) => {
                let given = data.as_ref().map_or("none are given".to_owned(), |data| {
                    format!("those given have {}", data.hash)
                });
                Err(SetupError {
                    path: "scripts".to_owned(),
                    reason: format!(
                        "it runs the game's files that have the hash {hash}, and {given}"
                    ),
                })
            }
        }
    }

    /// Its picture numbers: its own if it lists any, or else those that go with its scripts.
    pub fn picture_numbers(&self) -> Pictures {
        let data = self
            .data
            .as_ref()
            .filter(|_| self.pictures.is_empty() && matches!(self.scripts, Scripts::Data(_)));
        match data {
            Some(data) => data.pictures.clone(),
            None if self.real_time && self.pictures.is_empty() => Pictures::distinct(),
            None => Pictures::new(&self.pictures),
        }
    }
}
