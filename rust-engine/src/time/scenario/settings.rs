//! The keys that the game asks for by name: `[BASIC]`, the map's seed, and the houses.

use crate::basics::{House, MapSize, Refusal, Tile};
use crate::files::ini::{IniText, Narrow, Notes, Section, names, quoted};
use crate::state::{Credits, HouseState, PICTURE_ROOM, Settings, World};

const NUMBER_ROOM: usize = 16;
pub(super) const TEXT_ROOM: usize = 128;

const NO_HUMAN: &str = "the game finds no house with `Brain=Human`. It keeps the player of the \
                        mission before, and crashes if there was none";

#[rustfmt::skip]
const BASIC_KEYS: &[&str] = &[
    "WinFlags", "LoseFlags", "TimeOut", "TacticalPos", "CursorPos", "MapScale",
    "BriefPicture", "WinPicture", "LosePicture",
];
const PICTURES: [(&str, &str); 3] =
    [("BriefPicture", "HARVEST.WSA"), ("WinPicture", "WIN1.WSA"), ("LosePicture", "LOSTBILD.WSA")];

/// A key's number, and where it stands.
fn number<T: Narrow>(
    notes: &mut Notes,
    section: &Option<Section>,
    key: &str,
) -> Option<(T, usize)> {
    let entry = section.as_ref()?.entry(key.as_bytes())?;
    let value = notes.value(entry, NUMBER_ROOM)?;
    Some((notes.number(entry.at, value), entry.at))
}

fn number_or(notes: &mut Notes, section: &Option<Section>, key: &str, default: u16) -> u16 {
    number(notes, section, key).map_or(default, |(number, _)| number)
}

/// The space after the name becomes zeros. They may run over into the next field, which does no harm.
fn picture(notes: &mut Notes, basic: &Option<Section>, key: &str) -> Option<Vec<u8>> {
    let entry = basic.as_ref()?.entry(key.as_bytes())?;
    let name = notes.value(entry, TEXT_ROOM)?;
    if name.len() >= PICTURE_ROOM {
        let text = format!("the game has room for a name of {} bytes", PICTURE_ROOM - 1);
        return notes.refuse(entry.at, Refusal::LongText, text);
    }
    Some([name, &vec![0; entry.copied.len() + 1 - name.len()]].concat())
}

impl World {
    pub(super) fn read_settings(&mut self, text: &IniText, notes: &mut Notes) {
        let (basic, before) = (text.section("BASIC"), self.file_state().settings);
        basic.iter().for_each(|basic| notes.check_keys(basic, BASIC_KEYS, |_| false));
        let (seed, seed_at) = number(notes, &text.section("MAP"), "Seed").unwrap_or_default();
        let (cursor, at) = number(notes, &basic, "CursorPos").unwrap_or((before.cursor, 0));
        if cursor != u16::MAX {
            notes.tile(at, cursor);
        }
        let (scale, at) = number::<u16>(notes, &basic, "MapScale").unwrap_or_default();
        self.map_size = MapSize::from_number(scale)
            .or_else(|| notes.refuse(at, Refusal::MapScale, "the map's scale must be 0, 1 or 2"))
            .unwrap_or(MapSize::Large);
        self.camera = number_or(notes, &basic, "TacticalPos", before.minimap);
        self.file_state().settings = Settings {
            win_flags: number_or(notes, &basic, "WinFlags", 0),
            lose_flags: number_or(notes, &basic, "LoseFlags", 0),
            time_out: number_or(notes, &basic, "TimeOut", 0),
            minimap: self.camera,
            selection: cursor,
            cursor,
            seed,
            ..before
        };
        self.file_state().pictures = PICTURES.map(|(key, default)| {
            // What a shorter name leaves of the default is never read, but is saved.
            let name = picture(notes, &basic, key).unwrap_or_default();
            std::array::from_fn(|n| *name.get(n).or(default.as_bytes().get(n)).unwrap_or(&0))
        });
        self.generate_terrain(seed);
        self.note_refusal(notes, seed_at);
    }

    pub(super) fn read_houses(&mut self, text: &IniText, notes: &mut Notes) {
        let mut player = None;
        for (&house, name) in House::ALL.iter().zip(names::HOUSES) {
            let section = text.section(name);
            let Some((human, at)) = section.as_ref().and_then(|own| brain(notes, own)) else {
                continue;
            };
            self.houses[house] = HouseState {
                present: true,
                human,
                credits: Credits(number_or(notes, &section, "Credits", 0)),
                quota: number_or(notes, &section, "Quota", 0),
                unit_cap: number_or(notes, &section, "MaxUnit", 39),
                ..HouseState::default()
            };
            if human && let Some((_, earlier)) = player.replace((house, at)) {
                notes.warn(earlier, format!("the {house} are human too, and the player gets them"));
            }
        }
        match player {
            Some((human, _)) => (self.player, self.allowance) = (human, self.houses[human].credits),
            None => notes.error(0, NO_HUMAN),
        }
        let player = self.player;
        if self.houses[player].unit_cap == 0 {
            // What the computers leave of 80, counted in a byte.
            let computers = House::ALL
                .iter()
                .map(|&house| &self.houses[house])
                .filter(|h| h.present && !h.human);
            let left = computers.fold(80u8, |left, house| left.wrapping_sub(house.unit_cap as u8));
            self.houses[player].unit_cap = left.into();
        }
    }
}

/// Whether a house is the human's, and where it says so. None if it takes no part.
fn brain(notes: &mut Notes, section: &Section) -> Option<(bool, usize)> {
    const BRAINS: &[u8] = b"HUMAN$CPU";
    notes.check_keys(section, &["Brain", "Credits", "Quota", "MaxUnit"], |_| false);
    let Some(entry) = section.entry(b"Brain") else {
        notes.warn(section.start.saturating_sub(1), "with no `Brain`, this house takes no part");
        return None;
    };
    let value = notes.value(entry, TEXT_ROOM)?;
    let capitals = value.to_ascii_uppercase();
    let human = (0..BRAINS.len()).find(|&n| BRAINS[n..].starts_with(&capitals)).map(|n| n == 0);
    if names::find(&["Human", "CPU", "None"], value).is_none() {
        let meaning = match human {
            Some(true) => "the player's",
            Some(false) => "a computer's",
            None => "absent",
        };
        let text =
            format!("{} is not `Human` or `CPU`, and makes this house {meaning}", quoted(value));
        notes.warn(entry.at, text);
    }
    Some((human?, entry.at))
}

impl Notes {
    /// The tile with a number that the game uses unchecked.
    pub(super) fn tile(&mut self, at: usize, number: u16) -> Option<Tile> {
        if usize::from(number) >= Tile::COUNT {
            return self.refuse(
                at,
                Refusal::TileOffGrid,
                format!("tile {number} is past the last, 4095"),
            );
        }
        Some(Tile::from_index(number))
    }
}
