//! Saved games, such as `_SAVE000.DAT`. [`saving`](crate::time::saving) tells what a load does.
//!
//! A save is an IFF `FORM` of type `SCEN`. A chunk's length is big-endian, and all within it is
//! little-endian. The chunks are `NAME`, `INFO`, `PLYR`, `UNIT`, `BLDG`, `MAP `, `TEAM` and `ODUN`.
//!
//! ```
//! use dune_engine::save::Save;
//! use dune_engine::{Action, House, Setup, Tile, UnitKind, World};
//!
//! let mut setup = Setup::default();
//! setup.add_unit(UnitKind::Tank, House::Ordos, Tile::new(5, 5));
//! let bytes = World::new(&setup)?.save().to_bytes();
//! assert!(Save::read(&bytes)?.faults().is_empty());
//!
//! let mut world = World::new(&Setup::default())?;
//! world.apply(&Action::Load { bytes })?;
//! assert_eq!(world.units().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod faults;
mod records;
mod scripts;
mod tape;

pub use self::faults::Fault;
use self::records::Addition;
pub(crate) use self::records::Info;
use self::tape::{Record, Tape};
use super::{FileError, require};
use crate::basics::{House, Tile};
use crate::state::{HouseState, Square, Structure, Team, Unit};

/// That of the DOS game's 1.07, and of OpenDUNE.
const VERSION: u16 = 0x0290;
/// Saves of the last mission can have units of this house, which the game drops.
const STRAY_HOUSE: u8 = 13;
const NAMES: [[u8; 4]; 8] =
    [*b"NAME", *b"INFO", *b"PLYR", *b"UNIT", *b"BLDG", *b"MAP ", *b"TEAM", *b"ODUN"];

/// What a saved game holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    /// The name that the game's menu shows, in the game's code page.
    pub description: Vec<u8>,
    /// The names and contents of chunks that OpenDUNE skips, such as Dune Dynasty's.
    pub other_chunks: Vec<([u8; 4], Vec<u8>)>,
    pub(crate) info: Info,
    pub(crate) houses: Vec<(House, HouseState)>,
    pub(crate) units: Vec<Unit>,
    pub(crate) structures: Vec<Structure>,
    pub(crate) tiles: Vec<(Tile, Square)>,
    pub(crate) teams: Vec<Team>,
    /// The DOS game writes none.
    pub(crate) has_additions: bool,
    /// What was found while reading, such as records that were left out.
    unread: Vec<Fault>,
}

/// All that the game reads of a save of another version. It then starts that scenario afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OtherVersion {
    /// The number in the file.
    pub version: u16,
    /// The number in the name of the scenario's file.
    pub scenario: u16,
    /// From 1.
    pub mission: u32,
    /// The first human house.
    pub player: House,
}

type Chunks<'a> = Vec<([u8; 4], &'a [u8])>;

fn shown(name: [u8; 4]) -> String {
    format!("`{}`", name.trim_ascii_end().escape_ascii())
}

/// Like the game, this ignores the form's own length.
fn chunks_of(bytes: &[u8]) -> Result<Chunks<'_>, FileError> {
    require!(Save::is_one(bytes), "it is no save of Dune II, which starts with `FORM` and `SCEN`");
    require!(bytes.len() <= Save::MOST_BYTES, "it is over {} bytes long", Save::MOST_BYTES);
    let (mut rest, mut chunks) = (&bytes[12..], Chunks::new());
    // The game stops at a tail too short for a name.
    while let Some((&name, after)) = rest.split_first_chunk() {
        let found = after.split_first_chunk().and_then(|(&length, after)| {
            after.split_at_checked(u32::from_be_bytes(length) as usize)
        });
        let Some((contents, after)) = found else {
            return Err(FileError(format!("it is cut short in the chunk {}", shown(name))));
        };
        chunks.push((name, contents));
        rest = after.get(contents.len() % 2..).unwrap_or_default();
    }
    Ok(chunks)
}

fn find<'a>(chunks: &Chunks<'a>, name: &[u8; 4]) -> Option<&'a [u8]> {
    chunks.iter().find(|it| it.0 == *name).map(|it| it.1)
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

impl OtherVersion {
    /// None unless it is a save of another version, from which the game can start a scenario.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let chunks = chunks_of(bytes).ok()?;
        let info = find(&chunks, b"INFO")?;
        let version = word(info, 0).filter(|it| ![0, VERSION].contains(it))?;
        let mut houses = find(&chunks, b"PLYR")?.chunks_exact(<(House, HouseState)>::BYTES);
        let player = House::from_number(houses.find(|house| house[4] & 2 != 0)?[0])?;
        let (scenario, mission) = (word(info, 252)?, u32::from(word(info, 254)?) + 1);
        Some(Self { version, scenario, mission, player })
    }
}

impl Save {
    /// A save of Dune Dynasty's, which is the largest sort, is under a quarter of this.
    pub const MOST_BYTES: usize = 400_000;

    /// Whether a file starts as a save does.
    pub fn is_one(start: &[u8]) -> bool {
        start.starts_with(b"FORM") && start.get(8..12) == Some(b"SCEN")
    }

    /// It fails if the chunks are damaged. A record that makes no sense is left out, and is among the [`faults`](Self::faults).
    pub fn read(bytes: &[u8]) -> Result<Self, FileError> {
        let chunks = chunks_of(bytes)?;
        let version = find(&chunks, b"INFO").and_then(|info| word(info, 0));
        require!(version.is_some(), "it has no chunk `INFO`");
        require!(
            version == Some(VERSION),
            "its chunk `INFO` has the version {:#06x}, and the game goes on only from {VERSION:#06x}",
            version.unwrap_or(0)
        );
        let places = chunks.iter().filter_map(|it| NAMES.iter().position(|&name| name == it.0));
        let places = Vec::from_iter(places);
        if let Some(pair) = places.windows(2).find(|pair| pair[0] >= pair[1]) {
            let [one, other] = [pair[0], pair[1]].map(|place| shown(NAMES[place]));
            return Err(FileError(format!(
                "its chunk {other} comes again, or too late, after {one}"
            )));
        }
        let mut save = Self::default();
        for &(name, contents) in &chunks {
            save.read_chunk(name, contents)?;
        }
        let stated = u32::from_be_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize;
        if let Some(&(last, _)) = chunks.last().filter(|_| stated > bytes.len() - 8 + 1) {
            let text = format!(
                "it is cut short after the chunk {}, and the game loads that much",
                shown(last)
            );
            save.unread.push(Fault::warning(text));
        }
        Ok(save)
    }

    fn read_chunk(&mut self, name: [u8; 4], contents: &[u8]) -> Result<(), FileError> {
        match &name {
            b"NAME" => {
                self.description = contents.iter().copied().take_while(|&it| it != 0).collect()
            }
            b"INFO" => {
                require!(
                    contents.len() == Info::BYTES,
                    "its chunk `INFO` is not {} bytes long",
                    Info::BYTES
                );
                let info = Tape::read(contents);
                self.info = info.map_err(|why| FileError(format!("its chunk `INFO` has {why}")))?;
            }
            b"PLYR" => self.houses = self.records(name, contents)?,
            b"UNIT" => self.units = self.records(name, contents)?,
            b"BLDG" => self.structures = self.records(name, contents)?,
            b"MAP " => self.tiles = self.records(name, contents)?,
            b"TEAM" => self.teams = self.records(name, contents)?,
            b"ODUN" => {
                self.has_additions = true;
                for Addition { id, reload, deviated_to } in self.records(name, contents)? {
                    match self.units.iter_mut().rfind(|unit| unit.slot == Some(id.0)) {
                        Some(unit) => (unit.reload, unit.deviated_to) = (reload, deviated_to),
                        None => self.unread.push(Fault::error(format!(
                            "`ODUN` has unit {}, and `UNIT` has not",
                            id.0
                        ))),
                    }
                }
            }
            _ => self.other_chunks.push((name, contents.to_vec())),
        }
        Ok(())
    }

    fn records<T: Record>(&mut self, name: [u8; 4], contents: &[u8]) -> Result<Vec<T>, FileError> {
        let (size, chunk) = (T::BYTES, shown(name));
        require!(
            contents.len().is_multiple_of(size),
            "its chunk {chunk} has {} bytes, which is no whole number of records of {size}",
            contents.len()
        );
        let mut records = Vec::new();
        for (n, bytes) in (1..).zip(contents.chunks(size)) {
            match Tape::read(bytes) {
                _ if name == *b"UNIT" && bytes[8] == STRAY_HOUSE => {
                    let text = format!(
                        "record {n} of {chunk} is of house {STRAY_HOUSE}, and the game drops it"
                    );
                    self.unread.push(Fault::warning(text));
                }
                Ok(record) => records.push(record),
                Err(why) => {
                    self.unread.push(Fault::error(format!("record {n} of {chunk} has {why}")))
                }
            }
        }
        Ok(records)
    }

    /// The file, as OpenDUNE would write it, and then the other chunks.
    pub fn to_bytes(&self) -> Vec<u8> {
        let description = [&self.description[..self.description.len().min(254)], &[0]].concat();
        let additions = Vec::from_iter(self.units.iter().map(Addition::of));
        let own = [
            description,
            Tape::write(std::slice::from_ref(&self.info)),
            Tape::write(&self.houses),
            Tape::write(&self.units),
            Tape::write(&self.structures),
            Tape::write(&self.tiles),
            Tape::write(&self.teams),
            Tape::write(&additions),
        ];
        let own = NAMES.iter().zip(&own).filter(|it| self.has_additions || it.0 != b"ODUN");
        let mut form = b"SCEN".to_vec();
        for (name, contents) in own.chain(self.other_chunks.iter().map(|(name, it)| (name, it))) {
            form.extend(chunk(name, contents));
        }
        chunk(b"FORM", &form)
    }

    /// From 1.
    pub fn mission(&self) -> u8 {
        self.info.mission_index + 1
    }

    /// The ticks for which its mission has run.
    pub fn elapsed(&self) -> u32 {
        self.info.settings.started
    }

    /// The last human house.
    pub fn player(&self) -> Option<House> {
        self.houses.iter().rfind(|it| it.1.human).map(|it| it.0)
    }
}

fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [name, &(contents.len() as u32).to_be_bytes(), contents, &[0][..contents.len() % 2]].concat()
}
