//! What the interface remembers between frames, as far as it can change the game.

use super::objects::{Flags, Link};
use super::references::{StructureId, UnitId};
use crate::basics::{House, Order, named};

named! {
    /// What a click on the map would do.
    #[derive(Default)]
    pub(crate) enum Cursor {
        /// Nothing: a menu is open, and the game stands still.
        Menu,
        Target,
        Place,
        /// It selects. A unit is selected now.
        Unit,
        #[default]
        Structure,
    }
}

impl Cursor {
    pub fn awaits_tile(self) -> bool {
        matches!(self, Self::Target | Self::Place)
    }
}

named! {
    /// How a mission ended.
    pub enum Ending { Won, Lost }
}

/// The counter of credits, which rolls toward the true number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counter {
    /// What a quota is tested against.
    pub shown: u16,
    pub position: u16,
    /// Eighths of a credit past that.
    pub roll: i16,
    /// On the second clock.
    pub next_roll: u32,
}

/// What the panel last showed. It is drawn again only when this changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum PanelView {
    #[default]
    Nothing,
    Waiting,
    Unit {
        id: UnitId,
        owner: House,
        hitpoints: u16,
        order: Order,
    },
    Structure {
        id: StructureId,
        owner: House,
        flags: Flags,
        link: Option<Link>,
        numbers: [u16; 5],
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Interface {
    pub cursor: Cursor,
    /// That of a save, which takes over in the pass after the load.
    pub loaded_cursor: Option<Cursor>,
    pub selected: Option<UnitId>,
    /// The unit whose order awaits a target, and that order.
    pub ordered: Option<UnitId>,
    pub order: Option<Order>,
    /// The structure in hand, and the number of the type that its yard made.
    pub placing: Option<(StructureId, u16)>,
    /// The index of the tile that was selected before placing or aiming began.
    pub earlier_selection: u16,
    /// The palace's missile that awaits a target, and the seconds left to give one.
    pub missile: Option<UnitId>,
    pub missile_countdown: u16,
    pub counter: Counter,
    pub hints_off: bool,
    /// A bit for each hint, as each is shown only once.
    pub hints_shown: u32,
    /// No hint has a bit here, but a save keeps them.
    pub later_hints: u32,
    pub panel: PanelView,
    /// Ticks: of the last click on the map, and after which the status line and the end are next due.
    pub last_click: u32,
    pub status_due: u32,
    pub end_check_due: u32,
    pub ending: Option<Ending>,
}

impl Interface {
    /// For a Death Hand.
    pub const SECONDS_TO_AIM: u16 = 7;
}
