//! What the player is told or hears.

use std::fmt;

use super::interface::Ending;
use crate::basics::{Direction, House, Item, Position, StructureKind, UnitKind, named};

named! {
    /// A line of the game's text. The names are ours; the game's wording is in its data files.
    #[non_exhaustive]
    pub enum Message {
        HarvesterOnItsWay, Load, LoadHarvesting, LoadReturning, LoadAwaitingPickup, Empty,
        EmptyHarvesting, EmptyReturning, EmptyAwaitingPickup, Complete, ReadyToPlace,
        AwaitingOrders, OutOfMoney, Destroyed, CannotBuildMore, ProductionStarted, RepairStopped,
        RepairStarted, UpgradeStopped, UpgradeStarted, SpiceLost, LowPower, LowStorage, LowCredits,
        SearchForSpice, WormWarning, LittleConcrete, UnitDestroyed, CannotUnfold,
CannotPlace, CannotPour, PlacingRules, NoPowerForRadar, MissionWon, MissionLost,
    }
}

impl Message {
    /// The line's number in the game's text, and how urgently it is shown.
    const fn id_and_urgency(self) -> (i32, i32) {
        match self {
            Self::UnitDestroyed => (19, 0),
            Self::CannotUnfold => (20, 0),
            Self::HarvesterOnItsWay => (50, 0),
            Self::MissionWon => (82, 0),
            Self::MissionLost => (83, 0),
            Self::CannotPlace => (134, 2),
            Self::CannotPour => (135, 2),
            Self::NoPowerForRadar => (332, 3),
            Self::PlacingRules => (365, 0),
            Self::Load => (121, 2),
            Self::LoadHarvesting => (122, 2),
            Self::LoadReturning => (123, 2),
            Self::LoadAwaitingPickup => (124, 2),
            Self::Empty => (125, 2),
            Self::EmptyHarvesting => (126, 2),
            Self::EmptyReturning => (127, 2),
            Self::EmptyAwaitingPickup => (128, 2),
            Self::Complete => (129, 0),
            Self::ReadyToPlace => (130, 0),
            Self::AwaitingOrders => (131, 0),
            Self::OutOfMoney => (132, 0),
            Self::Destroyed => (133, 0),
            Self::CannotBuildMore => (136, 2),
            Self::ProductionStarted => (137, 2),
            Self::RepairStopped => (138, 2),
            Self::RepairStarted => (139, 2),
            Self::UpgradeStopped => (140, 2),
            Self::UpgradeStarted => (141, 2),
            Self::SpiceLost => (145, 1),
            Self::LowPower => (270, 1),
            Self::LowStorage => (322, 0),
            Self::LowCredits => (331, 0),
            Self::SearchForSpice => (366, 0),
            Self::WormWarning => (367, 0),
            Self::LittleConcrete => (359, 0),
        }
    }

    pub(crate) const fn id(self) -> i32 {
        self.id_and_urgency().0
    }

    fn with_id(id: i32) -> Option<Self> {
        Self::ALL.iter().copied().find(|message| message.id_and_urgency().0 == id)
    }
}

/// The announcer's lines. Those that name a house are followed by one line for each other house.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Speech {
    ConstructionComplete,
    EnemyApproaching,
    EnemyFrom(Direction),
    HouseApproaching(House),
    SaboteurApproaching,
    EnemyUnitDestroyed,
    UnitDestroyed(House),
    SaboteurDestroyed,
    EnemyStructureDestroyed,
    StructureDestroyed(House),
    Radar(bool),
    UnitDeployed(House),
    BloomFound,
    Wormsign,
    FrigateArrived,
    MissileApproaching,
    Ended(Ending),
    /// With the seconds left to aim a missile.
    Countdown(u16),
    /// Cuts off whatever is being said.
    Hush,
    BaseUnderAttack,
    UnitLaunched(House),
    VehicleRepaired(House),
    HarvesterDeployed(House),
}

impl Speech {
    pub fn id(self) -> i32 {
        match self {
            Self::ConstructionComplete => 0,
            Self::EnemyApproaching => 1,
            Self::EnemyFrom(direction) => 2 + direction.side() as i32 / 2,
            Self::HouseApproaching(house) => 6 + house as i32,
            Self::SaboteurApproaching => 12,
            Self::EnemyUnitDestroyed => 13,
            Self::UnitDestroyed(house) => 14 + house as i32,
            Self::SaboteurDestroyed => 20,
            Self::EnemyStructureDestroyed => 21,
            Self::StructureDestroyed(house) if house <= House::Ordos => 22 + house as i32,
            // The three minor houses have no such line, and ask for silence.
            Self::StructureDestroyed(_) => 0xFFFF,
            Self::Radar(on) => 29 - i32::from(on),
            Self::UnitDeployed(house) => 30 + house as i32,
            Self::BloomFound => 36,
            Self::Wormsign => 37,
            Self::FrigateArrived => 38,
            Self::MissileApproaching => 39,
            Self::Ended(ending) => 40 + ending as i32,
            Self::Countdown(seconds) => 41 + i32::from(seconds),
            Self::Hush => 0xFFFE,
            Self::BaseUnderAttack => 48,
            Self::UnitLaunched(house) => 49 + house as i32,
            Self::VehicleRepaired(house) => 55 + house as i32,
            Self::HarvesterDeployed(house) => 68 + house as i32,
        }
    }

    fn topic(id: i32) -> &'static str {
        match id {
            0 => "construction complete",
            1..=12 => "enemy approaching",
            13..=20 => "unit destroyed",
            21..=24 => "structure destroyed",
            28 => "radar on",
            29 => "radar off",
            30..=35 | 49..=54 | 68..=73 => "unit deployed",
            36 => "spice bloom located",
            37 => "wormsign",
            38 => "frigate has arrived",
            39 => "missile approaching",
            40 => "mission won",
            41 => "mission lost, or missile away",
            42..=47 => "missile countdown",
            0xFFFE => "silence",
            48 => "base under attack",
            55..=60 => "vehicle repaired",
            _ => "other",
        }
    }
}

const TEXT: i32 = 0;
const HINT: i32 = 1;
const SPEECH: i32 = 2;
const SOUND: i32 = 3;
const INTERFACE_SOUND: i32 = 4;
const MENU: i32 = 5;
const SCRIPT_ERROR: i32 = 6;
const SCRIPT_TEXT: i32 = 7;
const SCRIPT_MESSAGE: i32 = 8;
const WARE: i32 = 9;

/// What the script machine can complain of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ScriptFault {
    /// It is full, or holds too little.
    Stack,
    /// An opcode, operand or native that does not exist.
    Unknown,
}

/// A message, hint, announcement or sound. It displays in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Event([i32; 6]);

impl Event {
    /// An event from its six numbers.
    ///
    /// The first is its sort: text, hint, speech, sound on the map, interface sound, menu, script
    /// error, script text, script message or line of a menu. Text goes on with its urgency, 1 + the house that it names, two numbers of lines, and a load.
    pub const fn from_code(code: [i32; 6]) -> Self {
        Self(code)
    }

    /// Its six numbers.
    pub const fn code(self) -> [i32; 6] {
        self.0
    }

    /// The line of text or hint that it shows, if any.
    pub fn message(self) -> Option<Message> {
        match self.0 {
            [TEXT, _, _, first, second, _] => Message::with_id(first).or(Message::with_id(second)),
            [HINT, id, ..] => Message::with_id(id),
            _ => None,
        }
    }

    pub(crate) fn text(message: Message) -> Self {
        let (id, urgency) = message.id_and_urgency();
        Self([TEXT, urgency, 0, id, 0, 0])
    }

    pub(crate) fn started(item: Item) -> Self {
        let (id, urgency) = Message::ProductionStarted.id_and_urgency();
        Self([TEXT, urgency, 0, id, item.text_id().into(), 0])
    }

    pub(crate) fn about(house: Option<House>, item: Item, message: Message) -> Self {
        let (id, urgency) = message.id_and_urgency();
        Self([TEXT, urgency, house_code(house), item.text_id().into(), id, 0])
    }

    pub(crate) fn status(
        house: Option<House>,
        kind: UnitKind,
        load: Option<(Message, u8)>,
    ) -> Self {
        let (id, load) = load.map_or((0, 0), |(message, load)| (message.id_and_urgency().0, load));
        Self([TEXT, 2, house_code(house), kind.info().short_text_id.into(), id, load.into()])
    }

    pub(crate) fn unit_destroyed(house: House, kind: UnitKind) -> Self {
        let (id, urgency) = Message::UnitDestroyed.id_and_urgency();
        Self([TEXT, urgency, house_code(Some(house)), id, kind.info().short_text_id.into(), 0])
    }

    pub(crate) fn script_error(fault: ScriptFault, is_unit: bool, slot: u8) -> Self {
        Self([SCRIPT_ERROR, fault as i32, is_unit.into(), slot.into(), 0, 0])
    }

    pub(crate) fn script_text(number: u16, values: [u16; 3]) -> Self {
        let [first, second, third] = values.map(i32::from);
        Self([SCRIPT_TEXT, number.into(), first, second, third, 0])
    }

    pub(crate) fn script_message(number: u16) -> Self {
        Self([SCRIPT_MESSAGE, number.into(), 0, 0, 0, 0])
    }

    /// The same event without its place or values, of which there can be any number.
    #[doc(hidden)]
    pub const fn sort(self) -> Self {
        match self.0 {
            [sort @ (SOUND | SCRIPT_TEXT), id, ..] => Self([sort, id, 0, 0, 0, 0]),
            _ => self,
        }
    }

    /// Whether it is the script machine's report of an error.
    pub const fn is_script_error(self) -> bool {
        self.0[0] == SCRIPT_ERROR
    }

    pub(crate) fn hint(text_id: i32) -> Self {
        Self([HINT, text_id, 0, 0, 0, 0])
    }

    pub(crate) fn cannot_place(kind: StructureKind) -> Self {
        let (id, urgency) = Message::CannotPlace.id_and_urgency();
        Self([TEXT, urgency, 0, id, kind.short_text_id().into(), 0])
    }

    pub(crate) fn interface_sound(id: i16) -> Self {
        Self([INTERFACE_SOUND, id.into(), 0, 0, 0, 0])
    }

    pub(crate) fn ware(item: Item, price: u16, available: i8) -> Self {
        Self([
            WARE,
            matches!(item, Item::Structure(_)).into(),
            item.number().into(),
            price.into(),
            available.into(),
            0,
        ])
    }

    /// What a menu lists, if this is a line of one: the item, its price, and how many can be had, or -1 if it is greyed out.
    pub fn menu_line(self) -> Option<(Item, u16, i8)> {
        let [WARE, is_structure, number, price, available, _] = self.0 else { return None };
        let builder = if is_structure == 1 { StructureKind::Yard } else { StructureKind::Starport };
        Some((Item::made_by(builder, number)?, price as u16, available as i8))
    }

    pub(crate) fn speech(speech: Speech) -> Self {
        Self([SPEECH, speech.id(), 0, 0, 0, 0])
    }

    pub(crate) fn sound(id: i16, at: Position) -> Self {
        Self([SOUND, id.into(), at.x.into(), at.y.into(), 0, 0])
    }

    pub(crate) const RADAR_STATIC: Self = Self([INTERFACE_SOUND, 62, 0, 0, 0, 0]);

    pub(crate) fn menu(of_yard: bool, upgrade_price: u16) -> Self {
        Self([MENU, of_yard.into(), upgrade_price.into(), 0, 0, 0])
    }
}

fn house_code(house: Option<House>) -> i32 {
    house.map_or(0, |house| house as i32 + 1)
}

fn words(id: i32) -> String {
    name_of_text(id).map_or_else(|| format!("line {id}"), str::to_owned)
}

/// Our name for a message, or the name of the type that a text is about.
pub(crate) fn name_of_text(id: i32) -> Option<&'static str> {
    let named = |item: &Item| match *item {
        Item::Unit(kind) if i32::from(kind.info().short_text_id) == id => true,
        Item::Structure(kind)
            if [kind.short_text_id(), kind.hint_id()].map(i32::from).contains(&id) =>
        {
            true
        }
        _ => i32::from(item.text_id()) == id,
    };
    Message::with_id(id).map(Message::name).or(Item::all().find(named).map(Item::name))
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((item, price, available)) = self.menu_line() {
            return write!(
                f,
                "on the menu: {item} for {price}{}",
                if available < 0 { ", greyed out" } else { "" }
            );
        }
        match self.0 {
            [TEXT, _, house, first, second, load] => {
                f.write_str("message:")?;
                if let Some(house) = House::from_number(house.wrapping_sub(1)) {
                    write!(f, " {house}")?;
                }
                for id in [first, second].into_iter().filter(|&id| id != 0) {
                    write!(f, " {}", words(id))?;
                }
                if load != 0 { write!(f, " {load}%") } else { Ok(()) }
            }
            [HINT, id, ..] => write!(f, "hint: {}", words(id)),
            [SPEECH, id, ..] => write!(f, "announcement {id}: {}", Speech::topic(id)),
            [SOUND, id, x, y, ..] => write!(f, "sound {id} at [{}, {}]", x / 256, y / 256),
            [INTERFACE_SOUND, id, ..] => write!(f, "interface sound {id}"),
            [MENU, _, price, ..] => write!(f, "build menu, upgrade price {price}"),
            [SCRIPT_ERROR, fault, is_unit, slot, ..] => {
                let stack = fault == ScriptFault::Stack as i32;
                let fault = if stack {
                    "its stack is full or too short"
                } else {
                    "no such instruction or native"
                };
                let whose = if is_unit == 1 { "the unit in slot" } else { "structure" };
                write!(f, "script error for {whose} {slot}: {fault}")
            }
            [SCRIPT_TEXT, number, first, second, third, _] => {
                write!(f, "script text {number}, with {first}, {second} and {third}")
            }
            [SCRIPT_MESSAGE, number, ..] => write!(f, "script text {number}, in a window"),
            code => write!(f, "event {code:?}"),
        }
    }
}
