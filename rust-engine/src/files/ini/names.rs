//! What the game's files call things, each list in the game's numbering.

use crate::basics::{Item, Order, StructureKind};
use crate::state::Key;

pub const HOUSES: &[&str] = &["Harkonnen", "Atreides", "Ordos", "Fremen", "Sardaukar", "Mercenary"];

/// The structures, then the units.
#[rustfmt::skip]
pub const ITEMS: &[&str] = &[
    "Concrete", "Concrete4", "Palace", "Light Fctry", "Heavy Fctry", "Hi-Tech", "IX", "WOR",
    "Const Yard", "Windtrap", "Barracks", "Starport", "Refinery", "Repair", "Wall", "Turret",
    "R-Turret", "Spice Silo", "Outpost",
    "Carryall", "'Thopter", "Infantry", "Troopers", "Soldier", "Trooper", "Saboteur", "Launcher",
    "Deviator", "Tank", "Siege Tank", "Devastator", "Sonic Tank", "Trike", "Raider Trike", "Quad",
    "Harvester", "MCV", "Death Hand", "Rocket", "ARocket", "GRocket", "MiniRocket", "Bullet",
    "Sonic Blast", "Sandworm", "Frigate",
];
pub const STRUCTURES: &[&str] = ITEMS.split_at(StructureKind::ALL.len()).0;
pub const UNITS: &[&str] = ITEMS.split_at(StructureKind::ALL.len()).1;

#[rustfmt::skip]
pub const ORDERS: &[&str] = &[
    "Attack", "Move", "Retreat", "Guard", "Area Guard", "Harvest", "Return", "Stop", "Ambush",
    "Sabotage", "Die", "Hunt", "Deploy", "Destruct",
];

/// A name's number. Case is ignored, and space is not.
pub fn find(names: &[&str], name: &[u8]) -> Option<usize> {
    names.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

impl Item {
    /// What a profile or scenario calls it.
    pub fn ini_name(self) -> &'static str {
        ITEMS[Key::slot(self)]
    }
}

impl Order {
    /// What a scenario calls it.
    pub fn ini_name(self) -> &'static str {
        ORDERS[self as usize]
    }
}
