//! Loads an OpenDUNE or a Dune Dynasty that its owner has built, and calls that executable's own code.
//!
//! [`Build::prepare`] readies a checkout without writing into it. A [`Game`] is that build loaded
//! into this process. As the game may crash or hang, load it in a [`worker`]. Loading needs x86-64
//! Linux. This crate exists for `dune-verify`, and holds all of its unsafe code.

#![warn(missing_docs)]

#[expect(non_camel_case_types, missing_docs, clippy::undocumented_unsafe_blocks, reason = "generated")]
#[rustfmt::skip]
mod bindings;
mod build;
mod checkout;
mod compile;
mod death;
mod error;
mod executable;
mod family;
mod game;
#[cfg_attr(
    any(other_system, not(all(target_os = "linux", target_arch = "x86_64"))),
    path = "unsupported.rs"
)]
mod image;
mod machine;
mod stand_ins;
mod suitability;
mod switches;
mod watchdog;
pub mod worker;

#[doc(hidden)]
pub use bindings::{
    dv_change as RawChange, dv_code as Code, dv_device as Device, dv_mode as Mode, dv_op as Op,
    dv_signal as Signal, dv_target as TargetSort, dv_waiting as Waiting,
};
pub use build::{Build, Choices, Identity, PIN};
pub use checkout::Checkout;
pub use error::Error;
pub use family::Family;
pub use game::Game;
pub use machine::Machine;
