//! Sets of houses, structure types and unit types. The game keeps each as a bit for every member.

use super::kinds::{House, StructureKind, UnitKind};

/// Declares a set of an enum's variants. It may have bits that stand for none, as the game's do.
macro_rules! set {
    ($name:ident of $member:ty, in $bits:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $name($bits);

        #[allow(dead_code, reason = "not every set needs every operation")]
        impl $name {
            pub const EMPTY: Self = Self(0);
            /// Every bit, as the game writes "all".
            pub const FULL: Self = Self(<$bits>::MAX);

            pub const fn of(members: &[$member]) -> Self {
                match members {
                    [] => Self::EMPTY,
                    [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
                }
            }

            pub const fn all_but(members: &[$member]) -> Self {
                Self(Self::of(<$member>::ALL).0 & !Self::of(members).0)
            }

            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }

            pub const fn bits(self) -> $bits {
                self.0
            }

            pub const fn contains(self, member: $member) -> bool {
                self.0 & 1 << member as u8 != 0
            }

            pub const fn contains_all(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            pub const fn insert(&mut self, member: $member) {
                self.0 |= 1 << member as u8;
            }

            pub const fn insert_all(&mut self, other: Self) {
                self.0 |= other.0;
            }

            pub const fn remove(&mut self, member: $member) {
                self.0 &= !(1 << member as u8);
            }
        }
    };
}

set!(HouseSet of House, in u8);
set!(StructureSet of StructureKind, in u32);
set!(UnitSet of UnitKind, in u32);
