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
        let awaits_tile = matches!(cursor, Cursor::Target | Cursor::Place);
        let (at, on_radar) = match click {
            Click::Map(at) => (at, false),
            Click::Look(at) if !awaits_tile => (at, true),
            Click::Aim(at) if awaits_tile => (at, true),
            Click::Look(_) | Click::Aim(_) => return None,
            _ => return self.click_on_panel(click),
        };
        let tile = Some(self.tile_of(at))
            .filter(|&tile| if on_radar { self.in_play(tile) } else { self.is_in_view(tile) })?;
        self.click_on_tile(tile, on_radar);
        Some(match at {
            _ if awaits_tile => self.cursor() != Some(cursor),
            Ref::Unit(id) if !on_radar => self.ui().selected == Some(id),
            Ref::Structure(_) if !on_radar => {
                self.ui().selected.is_none() && self.selection() == tile.index()
            }
            _ => true,
        })
    }

    /// The view shows 15 tiles by 10, from where the camera was when it was last drawn.
    fn is_in_view(&mut self, tile: Tile) -> bool {
        let corner = Tile::from_index(self.file_state().settings.minimap);
        tile.x().wrapping_sub(corner.x()) < 15 && tile.y().wrapping_sub(corner.y()) < 10
    }
}
