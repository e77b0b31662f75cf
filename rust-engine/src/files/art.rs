//! The little that the rules take from the game's pictures and texts, and our own words for its labels.

use super::{FileError, require};
use crate::basics::{KeyCode, Order};
use crate::state::{Art, name_of_text};

/// The numbers of the texts that label a button.
pub(crate) mod label {
    pub const CANCEL: u16 = 30;
    pub const REPAIR: u16 = 34;
    pub const REPAIRING: u16 = 35;
    pub const PLACE: u16 = 38;
    pub const COMPLETED: u16 = 39;
    pub const ON_HOLD: u16 = 40;
    pub const BUILD: u16 = 41;
    /// The other two weapons of a palace follow.
    pub const LAUNCH: u16 = 42;
    pub const PROGRESS: u16 = 46;
    pub const LOAD: u16 = 92;
    pub const SAVE: u16 = 93;
    pub const CONTROLS: u16 = 94;
    pub const QUIT: u16 = 95;
    pub const CONTINUE: u16 = 96;
    pub const EMPTY_SLOT: u16 = 99;
    pub const BACK: u16 = 102;
    pub const RESTART: u16 = 103;
    pub const OTHER_HOUSE: u16 = 104;
    pub const YES: u16 = 107;
    pub const NO: u16 = 108;
    pub const HINTS: u16 = 109;
    pub const SPEED: u16 = 110;
    pub const MUSIC: u16 = 111;
    pub const SOUNDS: u16 = 112;
    pub const AUTO_SCROLL: u16 = 120;
    pub const UPGRADE: u16 = 142;
    pub const UPGRADING: u16 = 143;
    pub const UPGRADE_PROGRESS: u16 = 144;
    pub const RESUME: u16 = 188;
    pub const MENU_UPGRADE: u16 = 189;
    pub const SEND: u16 = 190;
    pub const CHOOSE: u16 = 191;
    pub const INVOICE: u16 = 192;
}

/// A text is a format for `printf`, and may leave out any of its values.
#[rustfmt::skip]
const OWN_TEXTS: &[(u16, &str)] = &[
    (0, ""), (label::CANCEL, "Cancel"), (label::REPAIR, "Repair"), (label::REPAIRING, "Repairing"),
    (label::PLACE, "Place"), (label::COMPLETED, "Complete"), (label::ON_HOLD, "On hold"),
    (label::BUILD, "Build"), (label::LAUNCH, "Launch"), (43, "Fremen"), (44, "Saboteur"),
    (label::PROGRESS, "%d of 100"), (label::LOAD, "Load"), (label::SAVE, "Save"),
    (label::CONTROLS, "Game settings"), (label::QUIT, "Quit"), (label::CONTINUE, "Continue"),
    (label::EMPTY_SLOT, "[new]"), (label::BACK, "Previous"), (label::RESTART, "Restart"),
    (label::OTHER_HOUSE, "Pick a house"), (label::YES, "Yes"), (label::NO, "No"),
    (label::HINTS, "Hints"), (label::SPEED, "Game speed"), (label::MUSIC, "Music"),
    (label::SOUNDS, "Sounds"), (label::AUTO_SCROLL, "Auto scroll"), (label::UPGRADE, "Upgrade"),
    (label::UPGRADING, "Upgrading"), (label::UPGRADE_PROGRESS, "Upgrade %d"),
    (label::RESUME, "Resume"), (label::MENU_UPGRADE, "Upgrade"), (label::SEND, "Send"),
    (label::CHOOSE, "Build"), (label::INVOICE, "Invoice"),
    (13, "Attack"), (14, "Move"), (84, "Where to?"), (85, "Aim in %d"), (86, "At what?"),
    (87, "Where to?"), (88, "Holds %d"), (91, "Options"), (101, "Quit?"), (105, "On"), (106, "Off"),
    (113, "Slowest"), (114, "Slow"), (115, "Normal"), (116, "Fast"), (117, "Fastest"),
    (118, "Restart?"), (119, "Another house?"), (161, "Due in %d"), (177, "Price %d"),
    (178, "Price 999"), (179, "Count %d"), (180, "Count 99"), (185, "Sold out"),
    (186, "Needs an upgrade"), (335, "Where to?"),
];

impl Order {
    pub(crate) fn label(self) -> u16 {
        match self {
            Self::Stop => 37,
            Self::Deploy => 31,
            Self::Destruct => 153,
            _ => self as u16 + 1,
        }
    }
}

impl Default for Art {
    fn default() -> Self {
        let (radar_frames, top_buttons) = (Self::OWN_RADAR_FRAMES, [Self::OWN_TOP_BUTTON; 2]);
        Self { radar_frames, initials: None, top_buttons }
    }
}

impl Art {
    /// The files, in the order in which [`read`](Self::read) takes them.
    pub const NAMES: [&str; 3] = ["DUNE.ENG", "STATIC.WSA", "BTTN.ENG"];
    /// How many pictures our radar shows as it goes on or off.
    pub const OWN_RADAR_FRAMES: u16 = 8;
    /// The width and height of our buttons for the mentat and the options.
    pub const OWN_TOP_BUTTON: [u16; 2] = [78, 16];

    /// A file that is not given is taken to be ours. An error has the place of the one at fault.
    pub fn read([texts, radar, buttons]: [Option<&[u8]>; 3]) -> Result<Self, (usize, FileError)> {
        let mut art = Self::default();
        if let Some(file) = texts {
            art.initials = Some(initials(file).map_err(|error| (0, error))?);
        }
        if let Some(file) = radar {
            art.radar_frames = word_at(file, 0).map_err(|error| (1, error))? % 0x8000;
        }
        if let Some(file) = buttons {
            let size = |sprite| sprite_size(file, sprite).map_err(|error| (2, error));
            art.top_buttons = [size(0)?, size(2)?];
        }
        Ok(art)
    }

    /// Our words for one of the game's texts. Only the first is empty.
    pub fn own_text(number: u16) -> String {
        match own_label(number).or_else(|| name_of_text(number.into())) {
            Some(words) => words.replace('-', " "),
            None => ".".to_owned(),
        }
    }

    /// The key for the button with this label.
    pub(crate) fn letter(&self, label: u16) -> Option<KeyCode> {
        KeyCode::typing(match &self.initials {
            Some(initials) => *initials.get(usize::from(label))?,
            None => own_label(label)?.bytes().next()?,
        })
    }
}

fn own_label(number: u16) -> Option<&'static str> {
    let listed = OWN_TEXTS.iter().find(|(own, _)| *own == number).map(|&(_, words)| words);
    listed.or_else(|| Some(Order::ALL.iter().find(|order| order.label() == number)?.name()))
}

fn word_at(file: &[u8], at: usize) -> Result<u16, FileError> {
    require!(at + 2 <= file.len(), "it is cut short, or is no file of that sort");
    Ok(u16::from_le_bytes([file[at], file[at + 1]]))
}

/// The file is an offset for each text, and then the texts. The game drops blank ones, but for the first.
fn initials(file: &[u8]) -> Result<Vec<u8>, FileError> {
    let mut initials = Vec::new();
    for number in 0..usize::from(word_at(file, 0)?) / 2 {
        let rest = file.get(word_at(file, 2 * number)?.into()..).unwrap_or_default();
        let text = rest.split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii_end();
        initials.extend(text.first().copied().or((number == 0).then_some(0)));
    }
    Ok(initials)
}

/// The offsets have 32 bits and count from the third byte, or in files of 1.0 have 16.
fn sprite_size(file: &[u8], sprite: usize) -> Result<[u16; 2], FileError> {
    let word = |at| word_at(file, at).map(usize::from);
    let is_long = word(2)? == 4 + 4 * word(0)? && word(4)? == 0;
    let start = if is_long { word(2 + 4 * sprite)? + 2 } else { word(2 + 2 * sprite)? };
    Ok([word_at(file, start + 3)?, word_at(file, start + 2)? % 256])
}
