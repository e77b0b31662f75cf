//! One click of the mouse.
//!
//! A click lands on the map, the radar, a button of the [panel](super::panel), or a line of a
//! [menu](super::menu). What it does depends on what is [selected](super::selection), and on
//! whether the cursor is aiming or placing. A click on a button that is not there does nothing.

use serde::{Deserialize, Serialize};

use crate::basics::{Item, Order, Tile, UnitKind};
use crate::state::{Cursor, Ref, World};

/// What a player can click on. `At` is how a place is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[strum_discriminants(name(ClickSort), vis(pub(crate)))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Click<At> {
    /// The map, where it is on the screen. That selects, unless the game awaits a target or a site.
    Map(At),
    /// The radar, to move the view there.
    Look(At),
    /// The radar, to give the target or the site that the game awaits.
    Aim(At),
    /// The selected unit's button for an order.
    Order(Order),
    /// The same with Shift held.
    ShiftOrder(Order),
    /// The name of what is selected, which brings it into the view.
    Name,
    /// The button that gives up aiming or placing.
    Cancel,
    /// The selected structure's button for repairing or upgrading.
    Repair,
    /// Its large button, whatever that says: build, hold, resume, place or fire.
    Production,
    /// The same, only if it offers to place a structure.
    Place,
    /// The same, only on a palace.
    Launch,
    /// Its picture, which opens its menu, and then the button that leaves that.
    Menu,
    /// Its picture, and then the menu's button for upgrading.
    Upgrade,
    /// Its picture, and then an item of the menu.
    Build(Item),
    /// A starport's picture, and then as many of a unit as are in stock and can be paid for.
    Buy(UnitKind, u8),
}

impl<At> Click<At> {
    /// The same click with its place named otherwise. None if that can't be done.
    pub(crate) fn locate<To>(self, find: impl FnOnce(At) -> Option<To>) -> Option<Click<To>> {
        Some(match self {
            Self::Map(at) => Click::Map(find(at)?),
            Self::Look(at) => Click::Look(find(at)?),
            Self::Aim(at) => Click::Aim(find(at)?),
            Self::Order(order) => Click::Order(order),
            Self::ShiftOrder(order) => Click::ShiftOrder(order),
            Self::Name => Click::Name,
            Self::Cancel => Click::Cancel,
            Self::Repair => Click::Repair,
            Self::Production => Click::Production,
            Self::Place => Click::Place,
            Self::Launch => Click::Launch,
            Self::Menu => Click::Menu,
            Self::Upgrade => Click::Upgrade,
            Self::Build(item) => Click::Build(item),
            Self::Buy(kind, count) => Click::Buy(kind, count),
        })
    }

    /// Its place in the list of clicks.
    pub(crate) fn number(&self) -> i32 {
        ClickSort::from(self) as i32
    }
}

impl World {
    /// Says whether it did what it is for. None if there is nothing of the sort to click on.
    pub(crate) fn click(&mut self, click: Click<Ref>) -> Option<bool> {
        let cursor = self.cursor().filter(|&cursor| cursor != Cursor::Menu)?;
        if !matches!(click, Click::Map(_) | Click::Look(_) | Click::Aim(_)) {
            return self.click_on_panel(click);
        }
        let (tile, on_radar) = self.tile_to_click(click)?;
        if cursor == Cursor::Place {
            // The site has followed the mouse there.
            self.select_tile(tile.index());
        }
        if self.takes_click() {
            self.act_on_tile(tile, on_radar);
        }
        Some(self.has_taken(click, cursor))
    }

    /// The tile of a click on the map or the radar, if it can be reached, and which of the two it is on.
    pub(crate) fn tile_to_click(&self, click: Click<Ref>) -> Option<(Tile, bool)> {
        let (at, on_radar) = match (click, self.cursor()?.awaits_tile()) {
            (Click::Map(at), _) => (at, false),
            (Click::Look(at), false) | (Click::Aim(at), true) => (at, true),
            _ => return None,
        };
        let tile = self.tile_of(at);
        (if on_radar { self.in_play(tile) } else { self.is_in_view(tile) })
            .then_some((tile, on_radar))
    }

    /// Whether such a click, made with that cursor, has done what it is for.
    pub(crate) fn has_taken(&self, click: Click<Ref>, cursor: Cursor) -> bool {
        let selection = self.file_state.as_ref().map(|it| it.settings.selection);
        match click {
            _ if cursor.awaits_tile() => self.cursor() != Some(cursor),
            Click::Map(Ref::Unit(id)) => self.selected() == Some(id),
            Click::Map(at @ Ref::Structure(_)) => {
                self.selected().is_none() && selection == Some(self.tile_of(at).index())
            }
            _ => true,
        }
    }
}
