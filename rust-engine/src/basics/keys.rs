//! The keys of a PC keyboard and the buttons of its mouse, and what the game makes of them.

use super::named::named;

named! {
    /// A key or a mouse button. The arrows and their neighbours are also those of the number pad.
    #[non_exhaustive]
    pub enum KeyCode {
        // In the order of the keyboard's scan codes, from 1.
        Escape, One, Two, Three, Four, Five, Six, Seven, Eight, Nine, Zero, Minus, Equals, Backspace,
        Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Return, Control,
        A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Grave, LeftShift, Backslash,
        Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift, PadTimes, Alt, Space, CapsLock,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, NumLock, ScrollLock,
        Home, Up, PageUp, PadMinus, Left, PadFive, Right, PadPlus, End, Down, PageDown, Insert, Delete,
        // Three scan codes are unused here.
        LeftButton, RightButton, Unknown,
        F11, F12,
    }
}

/// What each key up to the space bar types, and types with Shift.
const PLAIN: &[u8; 57] = b"\x1B1234567890-=\x08\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ";
const SHIFTED: &[u8; 57] =
    b"\x1B!@#$%^&*()_+\x08\tQWERTYUIOP{}\r\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 ";
/// What the number pad types, from Home.
const PAD: &[u8; 13] = b"789-456+1230.";

/// The keys that were held when another went down. The left Shift does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
}

impl KeyCode {
    /// The code that a PC keyboard sends for it. None for a mouse button.
    pub fn scan_code(self) -> Option<u8> {
        (!self.is_button()).then_some(self as u8 + 1)
    }

    /// The key that sends a code.
    pub fn from_scan_code(code: u8) -> Option<Self> {
        Self::from_number(code.checked_sub(1)?).filter(|key| !key.is_button())
    }

    pub(crate) fn is_button(self) -> bool {
        matches!(self, Self::LeftButton | Self::RightButton)
    }

    /// The key for a button whose label starts with this character.
    pub(crate) fn typing(character: u8) -> Option<Self> {
        let place = |row: &[u8]| row.iter().position(|&own| own == character && own != 0);
        Self::from_number(place(PLAIN).or_else(|| place(SHIFTED))?)
    }

    /// The number that a message returns when this closes it. None if it closes none.
    pub(crate) fn answer(self, held: Modifiers) -> Option<u8> {
        let place = self as usize;
        let typed = match self {
            Self::LeftButton => 0xC6,
            Self::RightButton => 0xC7,
            _ if (Self::F1..=Self::F10).contains(&self) => {
                let firsts = [(held.alt, 0x98), (held.control, 0xA2), (held.shift, 0xAC)];
                let first = firsts.iter().find(|(is_held, _)| *is_held).map_or(0xC5, |it| it.1);
                first - (self as u8 - Self::F1 as u8)
            }
            _ if (Self::Home..=Self::Delete).contains(&self) => PAD[place - Self::Home as usize],
            _ => *(if held.shift { SHIFTED } else { PLAIN }).get(place)?,
        };
        let typed = if held.control && self.is_letter() { typed % 32 } else { typed };
        (typed != 0).then_some(typed)
    }

    fn is_letter(self) -> bool {
        PLAIN.get(self as usize).is_some_and(u8::is_ascii_alphabetic)
    }
}
