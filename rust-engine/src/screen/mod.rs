//! The game in real time: its clock, mouse, keys, widgets, menus, sound and stalls.
//!
//! A world has these if it is set up with `real_time` or `screen`. The game then takes its
//! [`Input`] when it [idles](idle), and makes a [pass] of its main loop after most such calls.
//! Where the other rules call in here, a world without them does nothing.

pub mod build_menu;
pub mod buttons;
pub mod devices;
pub mod drawing;
pub mod hand;
pub mod idle;
pub mod options;
pub mod pass;
pub mod pointer;
pub mod sound;
pub mod widgets;

pub use crate::basics::KeyCode;
pub use crate::state::{Art, Input};
use crate::state::{Screen, World};

impl World {
    /// Whether the game runs in real time, with a mouse and keys.
    pub fn is_real_time(&self) -> bool {
        self.screen.is_some()
    }

    /// How often the player has been to the mentat, whose screen the engine does not play.
    pub fn mentat_visits(&self) -> u16 {
        self.screen.as_ref().map_or(0, |it| it.mentat_visits)
    }

    /// Whether the player has quit the mission, restarted it or asked for another house.
    pub fn was_left(&self) -> bool {
        self.screen.as_ref().is_some_and(|it| it.has_left)
    }

    /// Whether the mission has been won, lost or left.
    pub fn is_over(&self) -> bool {
        self.ending().is_some() || self.was_left()
    }

    pub(crate) fn screen(&mut self) -> &mut Screen {
        self.screen.as_mut().expect("only a world in real time takes input")
    }

    /// Changes the screen's state, if there is any.
    pub(crate) fn on_screen(&mut self, change: impl FnOnce(&mut Screen)) {
        self.screen.as_deref_mut().map(change);
    }
}
