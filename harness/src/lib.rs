//! Checks an engine of Dune II's rules, ours or yours, against the real OpenDUNE.
//!
//! Most people want the command line. This library is for a port in Rust: it gives a `proptest`
//! strategy for each rule, the sides to compare with, and the comparison.
//!
//! ```
//! use dune_verify::{Engine, Partial, Turn, cases, check};
//! use proptest::test_runner::TestRunner;
//!
//! fn my_draw(turn: &mut Turn) {
//!     let byte = turn.draw_byte();
//!     turn.reply(byte.into());
//! }
//!
//! let result = TestRunner::deterministic().run(&cases("rng"), |case| {
//!     let mut mine = Partial::new(&["draw-byte"], &["reply", "random.bytes"], my_draw).unwrap();
//!     check(&mut mine, &mut Engine::default(), &case)
//! });
//! assert!(result.is_ok());
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Make cases | [`cases`], or build a [`Case`] |
//! | Answer a few actions and fields | [`Partial`] |
//! | Answer everything | Implement [`Side`] |
//! | Compare with | [`Engine`], or [`OpenDune`] |
//! | Compare | [`check`] in a `proptest!`, or [`compare`] |
//!
//! The default feature, `cli`, is the command line with its claims and reports. Switch it off to compile far less.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The layers, from the top. None imports from one above it, as a test in `xtask` checks.
#[cfg(feature = "basic-cli")]
mod cli;
mod library;

#[cfg(feature = "cli")]
mod claims;
#[cfg(feature = "cli")]
mod other_games;
#[cfg(feature = "basic-cli")]
mod report;

#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod changes;
#[cfg(feature = "cli")]
mod coverage;

#[cfg(feature = "basic-cli")]
mod causes;

#[cfg(feature = "basic-cli")]
mod input;

#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(feature = "basic-cli")]
pub use cli::main;
pub use dune_core::cases::{Case, Difference, Step};
pub use dune_core::sides::{
    Engine, Followed, Follower, NoAnswer, Partial, Referee, Side, Summing, Turn, Verdict, Worker,
};
pub use dune_engine as engine;
pub use library::{OpenDune, cases, check, compare, rules};
