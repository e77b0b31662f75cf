//! A program written against each release. If it stops compiling, the engine has broken its API.
//!
//! Never edit a release's file to make it compile. A new release adds a file for its new items.
#![allow(dead_code, reason = "compiling is the check")]

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use dune_engine::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Holds a value to a type.
fn is<T>(value: T) -> T {
    value
}

macro_rules! implements {
    ($kind:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$kind>();
        };
    };
}

/// The variants keep their numbers. A `closed` enum can be matched in full, and so gains none.
macro_rules! numbered {
    (open $kind:path: $($variant:ident),+) => {
        const _: () = {
            let (numbers, mut n) = ([$(<$kind>::$variant as usize),+], 0);
            while n < numbers.len() {
                assert!(numbers[n] == n, "a variant's number has changed");
                n += 1;
            }
        };
    };
    (closed $kind:path: $($variant:ident),+) => {
        numbered!(open $kind: $($variant),+);
        const _: fn($kind) = |value| match value { $(<$kind>::$variant)|+ => {} };
    };
}

/// The fields keep their types. A `closed` struct can be written out in full, and so gains none.
macro_rules! fields {
    (open $kind:path: $($field:ident: $type:ty),+) => {
        $(const _: fn($kind) -> $type = |value| value.$field;)+
    };
    (closed $kind:path: $($field:ident: $type:ty),+) => {
        fields!(open $kind: $($field: $type),+);
        const _: fn($kind) -> $kind = |value| { use $kind as It; It { $($field: value.$field),+ } };
    };
}

#[rustfmt::skip]
mod api_3b7ae64;
