//! The interface, as far as it changes the game: what is selected, what the panel's buttons and the
//! menus do, and clicks on the map.
//!
//! Only a world with the main loop has one. The rules call into it where the game's do, and without
//! one those calls do nothing.

mod click;
mod counter;
mod map_clicks;
mod menu;
mod missile;
mod panel;
mod selection;

pub use click::Click;

use crate::state::{Cursor, Interface, World};

impl World {
    fn cursor(&self) -> Option<Cursor> {
        self.interface.as_ref().map(|interface| interface.cursor)
    }

    /// For the clicks, which are skipped in a world with no interface.
    fn ui(&mut self) -> &mut Interface {
        self.interface.as_mut().expect("only a world with the main loop gets clicks and frames")
    }
}
