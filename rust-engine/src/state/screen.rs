//! What a game in real time remembers besides: its input, widgets, view, sound and options.

use std::collections::{BTreeSet, VecDeque};

use super::input::InputQueue;
use crate::basics::{House, KeyCode, Modifiers, Tile, named};

named! {
    /// What a widget does. Those of the game's own view come first, in the order in which they are tried.
    pub(crate) enum Control {
        Mentat, Options, Name, Repair, Production, Picture, Cancel, FirstOrder, SecondOrder,
        ThirdOrder, FourthOrder, ScrollUp, ScrollRight, ScrollLeft, ScrollDown, View, Radar, Backdrop,
        FirstLine, SecondLine, ThirdLine, FourthLine, LineUp, LineDown, Resume, Upgrade, Plus, Minus,
        Invoice, Confirm,
        Load, Save, Controls, Restart, OtherHouse, Continue, Quit,
        Music, Sounds, Speed, Hints, AutoScroll, Back, Yes, No, EmptySlot, SavedGame, Dismiss,
    }
}

/// A rectangle of the screen that takes clicks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Widget {
    pub control: Control,
    /// Left, top, width and height. The pixels just past the right and the bottom count too.
    pub area: [u16; 4],
    /// The first letter of its label, and a key of its own.
    pub letter: Option<KeyCode>,
    pub key: Option<KeyCode>,
}

/// A key or a button going down, or a button coming up, which waits for the game to take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub key: KeyCode,
    pub is_down: bool,
    pub modifiers: Modifiers,
    pub pointer: [u16; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Devices {
    pub pointer: [u16; 2],
    /// The left and the right one, as the mouse last reported them.
    pub buttons: [bool; 2],
    pub held: BTreeSet<KeyCode>,
    pub strokes: VecDeque<Stroke>,
    /// Whether a key that is held can go down again.
    pub repeats: bool,
}

/// What the hit test keeps between turns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Focus {
    /// False when other widgets have come on the screen since the last turn.
    pub is_current: bool,
    pub grabbed: Option<Control>,
    pub buttons: [bool; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct View {
    /// The pointer's picture, the one that it has over the map, and the tick at which it last changed.
    pub pointer: u8,
    pub map_pointer: u8,
    pub pointer_changed: u32,
    pub last_scroll: u32,
    /// A button that was down when the cursor changed does not drag.
    pub ignores_drag: bool,
    pub is_fade_due: bool,
    pub needs_whole_redraw: bool,
    /// Whether anything in it has changed. It is kept only while a fade is due.
    pub has_changed: bool,
    /// The selection's outline, as it was last drawn.
    pub outline: Option<Tile>,
    pub outline_size: [u8; 2],
    /// The verdict on the site under a structure in hand, and the one that the outline shows.
    pub site: i32,
    pub site_shown: Option<i32>,
    /// The halves of a blink left to a caption, and the tick of the second clock at which the next ends.
    pub caption: u8,
    pub caption_due: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sound {
    pub has_voices: bool,
    pub has_music: bool,
    /// Whose voices have been loaded.
    pub voices: Option<House>,
    pub is_speaking: bool,
    pub is_tune_playing: bool,
    pub words_left: u8,
    pub is_battle_tune: bool,
    /// On the second clock.
    pub next_tune: u32,
}

/// The colours that glow, as far as they decide whether the screen fades after the options.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Glow {
    /// On the second clock.
    pub warning_due: u32,
    pub outline_due: u32,
    pub lamp_due: u32,
    pub is_odd_second: bool,
    pub is_healthy: bool,
    pub is_warning_lit: bool,
    /// The options have dimmed the palette, and the screen does not show that yet.
    pub is_unshown: bool,
}

/// What the engine must know of the game's pictures and texts.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Art {
    pub(crate) radar_frames: u16,
    /// The first character of each text. None for our own texts.
    pub(crate) initials: Option<Vec<u8>>,
    /// The width and height of the buttons for the mentat and the options.
    pub(crate) top_buttons: [[u16; 2]; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Screen {
    pub art: Art,
    pub queue: InputQueue,
    pub devices: Devices,
    pub focus: Focus,
    pub view: View,
    pub sound: Sound,
    pub glow: Glow,
    pub music: bool,
    pub sounds: bool,
    pub auto_scroll: bool,
    pub is_clock_stopped: bool,
    pub is_large_button_lit: bool,
    /// What the list of saved games offers.
    pub save_on_disk: Option<Vec<u8>>,
    /// The panel's buttons, as it was last drawn.
    pub buttons: Vec<Widget>,
    /// The number of the text on its large button.
    pub production_label: u16,
    pub mentat_visits: u16,
    /// The player has quit, restarted, or asked for another house.
    pub has_left: bool,
    /// How many buttons of the panel have been pressed, and choices made in a build menu.
    pub presses: u32,
    pub choices: u32,
}

impl Screen {
    pub fn new(art: Art, sound: Sound) -> Self {
        Self {
            art,
            queue: InputQueue::default(),
            devices: Devices {
                pointer: InputQueue::FIRST_POINTER,
                buttons: [false; 2],
                held: BTreeSet::new(),
                strokes: VecDeque::new(),
                repeats: true,
            },
            focus: Focus::default(),
            view: View { ignores_drag: true, needs_whole_redraw: true, site: 1, ..View::default() },
            sound,
            glow: Glow::default(),
            music: true,
            sounds: true,
            auto_scroll: false,
            is_clock_stopped: false,
            is_large_button_lit: false,
            save_on_disk: None,
            buttons: Vec::new(),
            production_label: 0,
            mentat_visits: 0,
            has_left: false,
            presses: 0,
            choices: 0,
        }
    }
}
