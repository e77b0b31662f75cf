//! The names that programs have for numbers and for places.

use crate::basics::{Activity, Blast, House, Order, StructureKind, Tactic, UnitKind};
use crate::state::{ActivityNumber, Opcode, Register};
use crate::tables::{Question, Search};

/// Each family of names, with the number of its first.
const FAMILIES: [(&str, &[&str], i16); 11] = [
    ("activity", Activity::NAMES, -1),
    ("activity", &["detect"], ActivityNumber::DETECT),
    ("blast", Blast::NAMES, 0),
    ("house", House::NAMES, 0),
    ("info", Question::NAMES, 0),
    ("order", Order::NAMES, 0),
    ("search", Search::NAMES, 0),
    ("sort", &["tile", "unit", "structure"], 1),
    ("structure", StructureKind::NAMES, 0),
    ("tactic", Tactic::NAMES, 0),
    ("unit", UnitKind::NAMES, 0),
];

/// What the game uses each variable for.
const VARIABLES: [&str; 5] = ["task", "fate", "aimed_at", "player", "booking"];

/// A program has `_` where a case has `-`.
pub(super) fn spelled(name: &str) -> String {
    name.replace('-', "_")
}

/// A name's place in a list, however it is spelled.
pub(super) fn number_among(names: &[&str], name: &str) -> Option<u16> {
    let fold = |byte| if byte == b'-' { b'_' } else { byte };
    names
        .iter()
        .position(|known| {
            known.len() == name.len() && known.bytes().map(fold).eq(name.bytes().map(fold))
        })
        .map(|number| number as u16)
}

/// The number that a name such as `order.hunt` stands for.
pub(crate) fn constant(name: &str) -> Option<u16> {
    let (family, member) = name.split_once('.')?;
    let mut lists = FAMILIES.iter().filter(|(known, ..)| *known == family);
    lists.find_map(|&(_, names, first)| {
        Some(number_among(names, member)?.wrapping_add_signed(first))
    })
}

/// What could have been meant by a name that is no constant.
pub(super) fn choices_for(name: &str) -> String {
    let family = name.split('.').next();
    let members = FAMILIES
        .iter()
        .filter(|(known, ..)| Some(*known) == family)
        .flat_map(|(_, names, _)| *names);
    match Vec::from_iter(members.map(|member| spelled(member))).join(", ") {
        none if none.is_empty() => {
            "A value is a number, a variable, a call, or a name such as `order.hunt`.".to_owned()
        }
        members => format!("The choices after the dot are: {members}."),
    }
}

/// Somewhere that a value can be pushed from and popped to.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub push: Opcode,
    pub pop: Opcode,
    pub number: u16,
}

/// Each is followed by its number.
pub(super) const PLACES: [(&str, Opcode, Opcode); 4] = [
    ("register", Opcode::PushRegister, Opcode::PopRegister),
    ("var", Opcode::PushVariable, Opcode::PopVariable),
    ("local", Opcode::PushLocal, Opcode::PopLocal),
    ("arg", Opcode::PushArgument, Opcode::PopArgument),
];

pub(super) fn place(name: &str) -> Option<Place> {
    PLACES.into_iter().find_map(|(prefix, push, pop)| {
        let aliases = match push {
            Opcode::PushRegister => Register::NAMES,
            Opcode::PushVariable => &VARIABLES,
            _ => &[],
        };
        let number =
            number_among(aliases, name).or_else(|| name.strip_prefix(prefix)?.parse().ok())?;
        Some(Place { push, pop, number })
    })
}
