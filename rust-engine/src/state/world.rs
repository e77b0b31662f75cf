//! The whole state of a game.

use std::sync::Arc;

use super::deeds::Deeds;
use super::event::{Event, Message};
use super::house::{Credits, HouseState};
use super::interface::{Cursor, Interface};
use super::map::{Map, Square};
use super::objects::{Structure, Unit};
use super::pool::Pool;
use super::references::{StructureId, TeamId, UnitId};
use super::scenario::FileState;
use super::screen::Screen;
use super::script::Program;
use super::team::Team;
use super::timers::Timers;
use super::tracked::{Key, Tracked};
use crate::basics::{
    ByteGenerator, House, HouseSet, Item, MapSize, Mode, RangeGenerator, Refusal, Role, Speed,
    StructureKind, Tile, UnitKind,
};
use crate::tables::Figures;

/// A game in progress.
///
/// Two worlds are equal if all of that is, with their totals and the events that have not been taken.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub(crate) mode: Mode,
    pub(crate) player: House,
    pub(crate) mission: u8,
    pub(crate) scenario_number: u8,
    pub(crate) speed: Speed,
    pub(crate) map_size: MapSize,
    pub(crate) camera: u16,
    pub(crate) figures: [Figures; ITEMS],

    /// By [`Role`].
    pub(crate) programs: Arc<[Program; 3]>,
    /// Whether those are from a user's copy of the game.
    pub(crate) has_games_scripts: bool,
    /// The code of the key that closes each message.
    pub(crate) message_key: u8,

    pub(crate) clock: u32,
    /// The interface's clock, which times explosions and animations, and runs on in menus.
    pub(crate) second_clock: u32,
    pub(crate) timers: Timers,
    pub(crate) bytes: ByteGenerator,
    pub(crate) ranges: RangeGenerator,
    pub(crate) map: Map,
    pub(crate) houses: Tracked<House, HouseState, { House::ALL.len() }>,
    pub(crate) structures: Pool<StructureId, Structure, { StructureId::COUNT }>,
    pub(crate) units: Pool<UnitId, Unit, { UnitId::COUNT }>,
    pub(crate) catalogue: Tracked<Item, Listing, ITEMS>,
    pub(crate) allowance: Credits,
    pub(crate) tally: Tally,
    pub(crate) battle_music: bool,
    pub(crate) teams: Tracked<TeamId, Team, { TeamId::COUNT }>,
    /// Where the last order was placed, by any house.
    pub(crate) last_starport: StructureId,
    /// None until a file is read, so that other worlds don't pay for it.
    pub(crate) file_state: Option<Box<FileState>>,
    /// While set, building needs no firm ground or neighbour, unit caps are lifted, and walks
    /// include what is off the map. The game sets it to load, and to make its own deliveries.
    pub(crate) lenient: bool,
    pub(crate) loading_scenario: bool,

    /// The slots of the setup's units, which actions name by their place in this list.
    pub(crate) listed_units: Vec<UnitId>,
    pub(crate) numbering: Numbering,
    /// None unless the world has the game's main loop.
    pub(crate) interface: Option<Interface>,
    /// None unless that runs in real time.
    pub(crate) screen: Option<Box<Screen>>,
    /// The file of the last `save` action.
    pub(crate) saved: Arc<[u8]>,
    pub(crate) events: Vec<Event>,
    pub(crate) deeds: Deeds,
    pub(crate) refusal: Option<Refusal>,
    pub(crate) reported: Reported,
}

/// How actions number the units that the setup does not list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Numbering {
    /// They follow the listed ones, in the game's order.
    InOrder,
    /// They follow by slot, once the game has begun to sort its order.
    BySlot,
    /// In a mission a unit's number is its slot, which it keeps for life.
    Slot,
}

pub(crate) const ITEMS: usize = StructureKind::ALL.len() + UnitKind::ALL.len();

pub(crate) fn built_in_figures() -> [Figures; ITEMS] {
    let mut figures = [Figures::of(StructureKind::Slab); ITEMS];
    Item::all().for_each(|item| figures[item.slot()] = Figures::of(item));
    figures
}

impl Key for Item {
    fn slot(self) -> usize {
        match self {
            Self::Structure(kind) => kind as usize,
            Self::Unit(kind) => StructureKind::ALL.len() + kind as usize,
        }
    }
}

/// How the build menu last showed a type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Listing {
    /// 1 or more if it can be ordered, -1 if it is greyed out, 0 if it is hidden.
    pub offered: i8,
    pub stock: i16,
}

impl Listing {
    pub const OFFERED: i8 = 1;
    pub const GREYED_OUT: i8 = -1;
    pub const HIDDEN: i8 = 0;
}

/// A mission's score, which losses take below 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score(pub i16);

/// The mission's tallies. Each pair is the player's side, then the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub score: Score,
    pub killed: [u16; 2],
    pub destroyed: [u16; 2],
    pub harvested: [u16; 2],
    /// For each house.
    pub accounts: [super::Accounts; House::ALL.len()],
}

/// What has been reported so far, of the state that does not track its own changes.
#[derive(Clone, Debug)]
pub(crate) struct Reported {
    /// The game's own fields, the interface's and the screen's, with room to spare.
    pub game: [i32; 32],
    pub interface: [i32; 16],
    pub screen: [i32; 24],
    pub unreported_default: Option<Square>,
    pub file_state: Option<Box<FileState>>,
    pub saved: Arc<[u8]>,
    /// Whether the next report lists the tables.
    pub tables_wanted: bool,
}

/// Looking at a world does not make it another.
impl PartialEq for Reported {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for World {}

impl Reported {
    pub fn new(default_tile: Square) -> Self {
        Self {
            game: [0; _],
            interface: [0; _],
            screen: [0; _],
            unreported_default: Some(default_tile),
            file_state: None,
            saved: Arc::default(),
            tables_wanted: false,
        }
    }
}

impl World {
    pub(crate) fn file_state(&mut self) -> &mut FileState {
        self.file_state.get_or_insert_default()
    }

    pub(crate) fn figures(&self, item: impl Into<Item>) -> &Figures {
        &self.figures[item.into().slot()]
    }

    pub(crate) fn set_figures(&mut self, item: Item, figures: Figures) {
        self.figures[item.slot()] = figures;
    }

    pub(crate) fn program(&self, role: Role) -> &Program {
        &self.programs[role as usize]
    }

    pub(crate) fn restart_unit_script(&mut self, id: UnitId) {
        let entry = self.program(Role::Units).entries[self.units[id].kind as usize];
        self.units[id].script.start_at(entry);
    }

    pub(crate) fn restart_structure_script(&mut self, id: StructureId) {
        let entry = self.program(Role::Structures).entries[self.structures[id].kind as usize];
        self.structures[id].script.start_at(entry);
    }

    pub(crate) fn full_hitpoints(&self, id: StructureId) -> u16 {
        self.figures(self.structures[id].kind).hitpoints
    }

    pub(crate) fn enhanced(&self) -> bool {
        self.mode == Mode::Enhanced
    }

    pub(crate) fn in_play(&self, tile: Tile) -> bool {
        self.map_size.contains(tile)
    }

    /// The Fremen side only with the Atreides. All other computer houses side with each other.
    pub(crate) fn allied(&self, one: House, other: House) -> bool {
        let either = |house| one == house || other == house;
        one == other
            || if either(House::Fremen) { either(House::Atreides) } else { !either(self.player) }
    }

    pub(crate) fn enemies_of(&self, house: House) -> HouseSet {
        let mut enemies = HouseSet::EMPTY;
        let hostile = House::ALL.iter().filter(|&&other| !self.allied(house, other));
        hostile.for_each(|&other| enemies.insert(other));
        enemies
    }

    /// Whom a unit obeys. In original mode, gas turns a unit to the Ordos whoever fired it.
    pub(crate) fn allegiance(&self, id: UnitId) -> House {
        match &self.units[id] {
            unit if unit.deviation == 0 => unit.owner,
            unit if self.enhanced() => unit.deviated_to,
            _ => House::Ordos,
        }
    }

    /// Whose structures go into a house's accounts. The record of a house that takes no part is
    /// all zeros, its own number included, so the game counts the Harkonnen's for it.
    pub(crate) fn counted_as(&self, house: House) -> House {
        if self.houses[house].present { house } else { House::Harkonnen }
    }

    pub(crate) fn leniently<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.lenient, true);
        let result = act(self);
        self.lenient = before;
        result
    }

    /// Sightings raise no alarm while a scenario loads or a menu is open.
    pub(crate) fn is_in_menu(&self) -> bool {
        self.interface.as_ref().map_or(self.loading_scenario, |it| it.cursor == Cursor::Menu)
    }

    /// Shows a hint, by the number of its text, and says whether the player had to dismiss it.
    ///
    /// Without the main loop each is reported every time, and counts as switched off.
    pub(crate) fn hint(&mut self, text_id: i32) -> bool {
        const FIRST_HINT: i32 = 340;
        let (bit, in_menu) = (1 << (text_id - FIRST_HINT), self.is_in_menu());
        if let Some(interface) = &mut self.interface {
            if in_menu || interface.hints_off || interface.hints_shown & bit != 0 {
                return false;
            }
            interface.hints_shown |= bit;
        }
        self.show_message(Event::hint(text_id));
        self.interface.is_some()
    }

    /// Shows a message if this is the player's house.
    pub(crate) fn tell(&mut self, house: House, message: Message) {
        if house == self.player {
            self.events.push(Event::text(message));
        }
    }

    /// Marks the action under way as one with no answer. It runs on, and its result is discarded.
    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.refusal.get_or_insert(refusal);
    }

    /// Divides by a figure that a mod may have set to 0.
    pub(crate) fn per(&mut self, amount: i32, figure: u16) -> i32 {
        amount.checked_div(figure.into()).unwrap_or_else(|| {
            self.refuse(Refusal::ZeroFigure);
            0
        })
    }
}
