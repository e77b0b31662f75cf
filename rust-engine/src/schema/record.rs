//! The notation in which records are described.

use super::description::{Description, Notice};
use super::encoding::Encode;

/// Declares a module with a record's description, a `read` and, if it is `mut`, a `write`.
///
/// `name = place;` is a field that can be read and written, and `name => value;` one that is only
/// read, unless `=> |new| statement` follows. Its type is that of the place or value. After a comma come any of [`Description`]'s marks:
/// `noticed`, `amount` and `settable`.
///
/// A block that starts `since 1 in (place)` has only fields that lie within that place. While the
/// place stays the same, the search for changes passes over them all at once.
macro_rules! record {
    ($module:ident(mut $it:ident: $kind:ty) $body:tt) => {
        record!(@module $module($it: $kind) $body { record!(@write $it: $kind, $body); });
    };
    ($module:ident($it:ident: $kind:ty) $body:tt) => {
        record!(@module $module($it: $kind) $body {});
    };
    (@module $module:ident($it:ident: $kind:ty) {
        $(since $version:literal $(in ($within:expr))? { $($name:ident $access:tt $place:expr $(=> |$new:ident| $store:expr)? $(, $mark:ident)*;)+ })+
    } { $($write:tt)* }) => {
        #[allow(unused_variables, unused_imports, dead_code, reason = "not every record needs them")]
        pub(crate) mod $module {
            use super::*;
            use crate::schema::record::{check_order, describe};
            use crate::schema::{Description, Encode};

            const NAMES: &[&str] = &[$($(stringify!($name),)+)+];
            pub const COUNT: usize = NAMES.len();
            pub const RECORD: (&[&str], &[Description]) = (NAMES, check_order(&[$($(
                describe::<$kind, _>(stringify!($name), $version, |$it| $place)$(.$mark())*,
            )+)+]));

            #[inline]
            pub fn read($it: &$kind) -> [i32; COUNT] {
                [$($(Encode::encode($place),)+)+]
            }

            /// Hands over the number and new value of each field that differs. Most don't, and are never encoded.
            #[inline]
            pub fn each_change(old: &$kind, new: &$kind, mut visit: impl FnMut(u8, i32)) {
                let mut first = 0;
                $(
                    let mut numbers = first..;
                    first += [$(stringify!($name)),+].len() as u8;
                    if true $(&& { let $it = old; &$within } != { let $it = new; &$within })? {$(
                        let (number, get) = (numbers.next().unwrap_or(0), |$it: &$kind| $place);
                        if get(old) != get(new) && get(old).encode() != get(new).encode() {
                            visit(number, get(new).encode());
                        }
                    )+}
                )+
                debug_assert_eq!(usize::from(first), COUNT);
            }

            $($write)*
        }
    };
    (@write $it:ident: $kind:ty, {
        $(since $version:literal $(in ($within:expr))? { $($name:ident $access:tt $place:expr $(=> |$new:ident| $store:expr)? $(, $mark:ident)*;)+ })+
    }) => {
        /// None if the field is only read, or can't hold the value.
        pub fn write($it: &mut $kind, number: u8, value: i32) -> Option<()> {
            const WRITERS: [fn(&mut $kind, i32) -> Option<()>; COUNT] =
                [$($(|$it, value| record!(@assign $access $place, value $(, $new, $store)?),)+)+];
            WRITERS.get(usize::from(number))?($it, value)
        }
    };
    (@assign = $place:expr, $value:ident) => {
        crate::schema::encoding::Decode::decode($value).map(|decoded| $place = decoded)
    };
    (@assign => $place:expr, $value:ident) => {
        None
    };
    (@assign => $place:expr, $value:ident, $new:ident, $store:expr) => {
        crate::schema::encoding::decode_like($place, $value).map(|$new| $store)
    };
}
pub(super) use record;

pub(super) const fn describe<Record, Value: Encode>(
    name: &'static str,
    since: u8,
    _read: fn(&Record) -> Value,
) -> Description {
    Description {
        name,
        kind: Value::TYPE,
        none: Value::NONE,
        since,
        notice: Notice::Hidden,
        settable: false,
    }
}

/// Fails to compile unless each new field stands after the older ones, whose numbers must not move.
pub(super) const fn check_order(fields: &[Description]) -> &[Description] {
    assert!(fields.len() <= 256, "a field's number is one byte");
    let mut n = 1;
    while n < fields.len() {
        assert!(
            fields[n - 1].since <= fields[n].since,
            "a new field goes at the end of its record"
        );
        n += 1;
    }
    fields
}
