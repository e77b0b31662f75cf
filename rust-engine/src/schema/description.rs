//! What is known of a field, and how its numbers read to a person.

use serde::{Deserialize, Serialize};

use crate::basics::{StructureKind, UnitKind};
use crate::state::Ref;

/// One field of a record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Description {
    /// What reports, claims and exports call it.
    pub name: &'static str,
    /// What its numbers mean.
    pub kind: Type,
    /// The number that stands for "none", if one does.
    pub none: Option<i32>,
    /// The version of the state that brought it.
    pub since: u8,
    /// Whether a short account of a case mentions it.
    pub notice: Notice,
    /// Whether a case may give it any starting value, under `fields`.
    pub settable: bool,
}

/// What a field's numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Themselves.
    Number,
    /// The 16 bits of a signed number, so that 65,533 is -3.
    Signed16,
    /// The 32 bits of a number that is never negative.
    Unsigned32,
    /// No and yes, as 0 and 1.
    Flag,
    /// One of these names, of which the first has this number.
    Name(&'static [&'static str], i32),
    /// Some of these names, with a bit for each.
    Set(&'static [&'static str]),
    /// A unit, a structure or a tile.
    Target,
    /// A structure type if the record is a yard's, and otherwise a unit type.
    Product,
}

/// How a short account of a case treats a change to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// It is the game's bookkeeping, and is left out.
    Hidden,
    /// A player would notice it.
    Shown,
    /// A player would notice how much was gained or lost.
    Amount,
}

/// A field's value as a case gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a whole number, true, false or a name")]
#[non_exhaustive]
pub enum FieldValue {
    /// For a flag.
    Flag(bool),
    /// For any field.
    Number(i64),
    /// For an enumerated field.
    Name(String),
}

impl Description {
    pub(super) const fn noticed(self) -> Self {
        Self { notice: Notice::Shown, ..self }
    }

    pub(super) const fn amount(self) -> Self {
        Self { notice: Notice::Amount, ..self }
    }

    pub(super) const fn settable(self) -> Self {
        Self { settable: true, ..self }
    }

    /// The description as it applies in the record of a structure of this kind.
    pub fn for_structure(self, kind: StructureKind) -> Self {
        let names = match (self.kind, kind) {
            (Type::Product, StructureKind::Yard) => StructureKind::NAMES,
            (Type::Product, _) => UnitKind::NAMES,
            _ => return self,
        };
        Self { kind: Type::Name(names, 0), ..self }
    }

    /// The name that a number stands for, which may be `none`.
    pub fn name_of(&self, number: i32) -> Option<&'static str> {
        match self.kind {
            _ if self.none == Some(number) => Some("none"),
            Type::Name(names, first) => {
                names.get(usize::try_from(number.checked_sub(first)?).ok()?).copied()
            }
            _ => None,
        }
    }

    /// Every name that one of its numbers stands for.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let names = if let Type::Name(names, _) = self.kind { names } else { &[] };
        names.iter().copied().chain(self.none.map(|_| "none"))
    }

    /// The members of a set.
    pub fn members(&self, number: i32) -> impl Iterator<Item = &'static str> + use<> {
        let names = if let Type::Set(names) = self.kind { names } else { &[] };
        (0..).zip(names).filter(move |(bit, _)| number >> bit & 1 == 1).map(|(_, &name)| name)
    }

    /// The quantity that a number stands for.
    pub fn quantity(&self, number: i32) -> i64 {
        match self.kind {
            Type::Signed16 => (number as i16).into(),
            Type::Unsigned32 => (number as u32).into(),
            _ => number.into(),
        }
    }

    /// The slot of the unit that a number stands for, if it is a target and a unit.
    pub fn unit_slot(&self, number: i32) -> Option<u8> {
        match Ref::from_code(number as u16).filter(|_| self.kind == Type::Target)? {
            Ref::Unit(id) => Some(id.0),
            Ref::Structure(_) | Ref::Tile(_) | Ref::Other(_) => None,
        }
    }

    /// A number as a person reads it.
    pub fn show(&self, number: i32) -> String {
        if let Some(name) = self.name_of(number) {
            return name.to_owned();
        }
        match self.kind {
            Type::Set(_) => format!("[{}]", Vec::from_iter(self.members(number)).join(", ")),
            Type::Target => match Ref::from_code(number as u16) {
                Some(Ref::Unit(id)) => format!("the unit in slot {}", id.0),
                Some(Ref::Structure(id)) => format!("structure {}", id.0),
                Some(Ref::Tile(tile)) => tile.to_string(),
                Some(Ref::Other(_)) | None => number.to_string(),
            },
            _ => self.quantity(number).to_string(),
        }
    }

    /// The number for a typed value, if the value is of the field's type.
    pub fn parse(&self, value: &FieldValue) -> Option<i32> {
        match (value, self.kind) {
            (&FieldValue::Flag(on), Type::Flag) => Some(on.into()),
            (FieldValue::Flag(_), _) => None,
            (&FieldValue::Number(number), Type::Unsigned32) => {
                u32::try_from(number).ok().map(u32::cast_signed)
            }
            (&FieldValue::Number(number @ ..0), Type::Signed16) => {
                i16::try_from(number).ok().map(|signed| signed.cast_unsigned().into())
            }
            (&FieldValue::Number(number), _) => number.try_into().ok(),
            (FieldValue::Name(name), _) if name == "none" => self.none,
            (FieldValue::Name(name), Type::Name(names, first)) => {
                (first..).zip(names).find(|(_, known)| *known == name).map(|(number, _)| number)
            }
            (FieldValue::Name(_), _) => None,
        }
    }
}
