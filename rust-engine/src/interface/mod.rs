//! The interface, as far as it changes the game: what is selected, what the panel's buttons and the
//! menus do, and clicks on the map.
//!
//! Only a world with the main loop has one. The rules call into it where the game's do, and without
//! one those calls do nothing.

pub mod click;
pub mod counter;
pub mod map_clicks;
pub mod menu;
pub mod missile;
pub mod panel;
pub mod selection;

pub(crate) use click::Click;

use crate::state::{Cursor, Interface, World};

impl World {
    pub(crate) fn cursor(&self) -> Option<Cursor> {
        self.interface.as_ref().map(|interface| interface.cursor)
    }

    /// For the clicks, which are skipped in a world with no interface.
    pub(crate) fn ui(&mut self) -> &mut Interface {
        self.interface.as_mut().expect("only a world with the main loop gets clicks and frames")
    }
}
