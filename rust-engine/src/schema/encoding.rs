//! How the game writes each of the engine's types as a number. A field's type follows from this.

use super::description::Type;
use crate::basics::{
    Activity, Arrival, Blast, Direction, Heading, House, HouseSet, MapSize, Order, Speed,
    StructureKind, StructureSet, Tactic, TeamMovement, Tile, UnitKind, UnitSet,
};
use crate::state::{
    ActivityNumber, Credits, Cursor, Ending, Owner, Ref, Score, StructureId, TacticNumber, UnitId,
};
use crate::tables::{Movement, PalaceWeapon};

pub(crate) trait Encode: Copy + PartialEq {
    const TYPE: Type = Type::Number;
    const NONE: Option<i32> = None;

    fn encode(self) -> i32;
}

pub(crate) trait Decode: Sized {
    /// None if the number is out of range.
    fn decode(number: i32) -> Option<Self>;
}

/// Decodes to the type of a value.
pub(super) fn decode_like<T: Decode>(_value: T, number: i32) -> Option<T> {
    T::decode(number)
}

/// Implements [`Encode`], and [`Decode`] if a second conversion is given.
macro_rules! encoding {
    ($kind:ty: $type:expr, |$value:ident| $encode:expr $(, |$number:ident| $decode:expr)?) => {
        impl Encode for $kind {
            const TYPE: Type = $type;

            #[inline]
            fn encode(self) -> i32 {
                let $value = self;
                $encode as i32
            }
        }

        $(impl Decode for $kind {
            fn decode($number: i32) -> Option<Self> {
                $decode
            }
        })?
    };
}

macro_rules! numbers {
    ($($kind:ty),+) => { $(encoding!($kind: Type::Number, |it| it, |n| n.try_into().ok());)+ };
}

macro_rules! names {
    ($($kind:ty),+) => {
        $(encoding!($kind: Type::Name(<$kind>::NAMES, 0), |it| it, |n| Self::from_number(n));)+
    };
}

numbers!(u8, i8, u16, i16, usize);
names!(Arrival, Blast, House, MapSize, Movement, Order, Speed, StructureKind, Tactic);
encoding!(Direction: Type::Number, |it| it, |n| <Self as strum::VariantArray>::VARIANTS.get(usize::try_from(n).ok()?).copied());
names!(Cursor, TeamMovement, UnitKind);
encoding!(bool: Type::Flag, |it| it, |n| matches!(n, 0 | 1).then_some(n == 1));
encoding!(u32: Type::Unsigned32, |it| it, |n| Some(n as u32));
encoding!(Activity: Type::Name(Activity::NAMES, -1), |it| it.code());
encoding!(ActivityNumber: Activity::TYPE, |it| it.0, |n| i16::decode(n).map(Self));
encoding!(TacticNumber: Tactic::TYPE, |it| it.0, |n| u16::decode(n).map(Self));
encoding!(Ending: Type::Name(Ending::NAMES, 1), |it| it as u8 + 1, |n| Self::from_number(n - 1));
encoding!(Credits: Type::Number, |it| it.0, |n| u16::decode(n).map(Self));
encoding!(Heading: Type::Number, |it| it.0, |n| u8::decode(n).map(Self));
encoding!(Owner: Type::Name(House::NAMES, 0), |it| it.0, |n| u8::decode(n).map(Self));
encoding!(PalaceWeapon: Type::Name(PalaceWeapon::NAMES, 1), |it| it as u8 + 1);
encoding!(Score: Type::Signed16, |it| it.0 as u16, |n| u16::decode(n).map(|bits| Self(bits as i16)));
encoding!(Tile: Type::Number, |it| it.index(), |n| (0..4096).contains(&n).then(|| Self::from_index(n as u16)));
encoding!(HouseSet: Type::Set(House::NAMES), |it| it.bits(), |n| u8::decode(n).map(Self::from_bits));
encoding!(StructureSet: Type::Set(StructureKind::NAMES), |it| it.bits(), |n| Some(Self::from_bits(n as u32)));
encoding!(UnitSet: Type::Set(UnitKind::NAMES), |it| it.bits());
encoding!(UnitId: Type::Number, |it| it.0, |n| (0..Self::COUNT as i32).contains(&n).then_some(Self(n as u8)));
encoding!(StructureId: Type::Number, |it| it.0, |n| (0..Self::COUNT as i32).contains(&n).then_some(Self(n as u8)));

impl Decode for Option<Ref> {
    fn decode(number: i32) -> Option<Self> {
        u16::decode(number).map(Ref::from_code)
    }
}

impl Encode for Option<Ref> {
    const TYPE: Type = Type::Target;
    const NONE: Option<i32> = Some(0);

    #[inline]
    fn encode(self) -> i32 {
        Ref::code_of(self).into()
    }
}

/// A value, or a number that stands for none.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Or<const NONE: i32, T>(pub Option<T>);

impl<const NONE: i32, T: Encode> Encode for Or<NONE, T> {
    const TYPE: Type = T::TYPE;
    const NONE: Option<i32> = Some(NONE);

    #[inline]
    fn encode(self) -> i32 {
        self.0.map_or(NONE, T::encode)
    }
}

impl<const NONE: i32, T: Decode> Decode for Or<NONE, T> {
    fn decode(number: i32) -> Option<Self> {
        if number == NONE { Some(Self(None)) } else { T::decode(number).map(|it| Self(Some(it))) }
    }
}

/// The number of what a builder makes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Product(pub u16);

impl Encode for Product {
    const TYPE: Type = Type::Product;
    const NONE: Option<i32> = Some(0xFFFF);

    fn encode(self) -> i32 {
        self.0.into()
    }
}

impl Decode for Product {
    fn decode(number: i32) -> Option<Self> {
        u16::decode(number).map(Self)
    }
}
