//! One thing that happened, in words and as a flat record.

use std::fmt;

use dune_engine::{House, Item, StructureKind, Tile};
use serde::{Serialize, Serializer};

use super::cast::Object;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum What {
    Built,
    Placed,
    Docked,
    Unloaded,
    FirstSighted,
    FirstAttack,
    Destroyed,
    Captured,
    Removed,
    OutOfMoney,
    LowPower,
    Won,
    Lost,
}

pub struct Event {
    pub tick: u32,
    pub what: What,
    /// Whom it befell.
    pub house: House,
    pub object: Option<Object>,
    pub at: Option<Tile>,
    pub by: Option<Object>,
    /// The credits of a load, the power that is lacking, or the final score.
    pub amount: Option<u32>,
    /// For the end.
    pub reason: Option<String>,
}

impl Event {
    /// Those of its record.
    pub const KEYS: [&str; 13] = [
        "tick",
        "what",
        "house",
        "kind",
        "number",
        "id",
        "at",
        "by_house",
        "by_kind",
        "by_number",
        "by_id",
        "amount",
        "text",
    ];

    pub(super) fn of_house(tick: u32, what: What, house: House) -> Self {
        Self { tick, what, house, object: None, at: None, by: None, amount: None, reason: None }
    }

    pub(super) fn about(tick: u32, what: What, object: Object, at: Option<Tile>) -> Self {
        Self { object: Some(object), at, ..Self::of_house(tick, what, object.house) }
    }

    /// Whether it belongs in a short account: any first, the end, and what befalls a base.
    pub fn is_main(&self) -> bool {
        let is_building =
            |it: Object| matches!(it.kind, Item::Structure(kind) if !kind.becomes_ground());
        match self.what {
            What::Placed | What::Destroyed | What::Captured => self.object.is_some_and(is_building),
            What::FirstSighted | What::FirstAttack | What::Won | What::Lost => true,
            _ => false,
        }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            // These give their slot back when they are placed.
            Item::Structure(kind) if StructureKind::becomes_ground(kind) => {
                write!(f, "{} {kind}", self.house)
            }
            kind => write!(f, "{} {kind} {}", self.house, self.number),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (house, amount) = (self.house, self.amount.unwrap_or(0));
        let it = self.object.map(|it| it.to_string()).unwrap_or_default();
        let by = self.by.map(|it| format!(" by {it}")).unwrap_or_default();
        let at = self.at.map(|it| format!(" at [{}, {}]", it.x(), it.y())).unwrap_or_default();
        let reason = self.reason.as_deref().unwrap_or_default();
        match self.what {
            What::Built => write!(f, "{it} is built{by}"),
            What::Placed => write!(f, "{it} is placed{at}"),
            What::Docked => write!(f, "{it} docks{at}"),
            What::Unloaded => write!(f, "{it} has unloaded {amount} credits"),
            What::FirstSighted => write!(f, "first sighting of {it}{at}"),
            What::FirstAttack => write!(f, "first attack on {house}: {it} is hit{by}{at}"),
            What::Destroyed => write!(f, "{it} is destroyed{by}{at}"),
            What::Captured => write!(f, "{it} is taken over{by}{at}"),
            What::Removed => write!(f, "{it} is used up or leaves{at}"),
            What::OutOfMoney => write!(f, "{it} is out of money"),
            What::LowPower => write!(f, "{house} is {amount} short of power"),
            What::Won => write!(f, "{house} wins with a score of {amount}: {reason}"),
            What::Lost => write!(f, "{house} loses: {reason}"),
        }
    }
}

#[derive(Serialize)]
struct Record {
    tick: u32,
    what: What,
    house: House,
    kind: Option<Item>,
    number: Option<u8>,
    id: Option<usize>,
    at: Option<[u8; 2]>,
    by_house: Option<House>,
    by_kind: Option<Item>,
    by_number: Option<u8>,
    by_id: Option<usize>,
    amount: Option<u32>,
    text: String,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { tick, what, house, object, at, by, amount, .. } = *self;
        let record = Record {
            tick,
            what,
            house,
            kind: object.map(|it| it.kind),
            number: object.map(|it| it.number),
            id: object.map(|it| it.id),
            at: at.map(|it| [it.x(), it.y()]),
            by_house: by.map(|it| it.house),
            by_kind: by.map(|it| it.kind),
            by_number: by.map(|it| it.number),
            by_id: by.map(|it| it.id),
            amount,
            text: self.to_string(),
        };
        record.serialize(serializer)
    }
}
