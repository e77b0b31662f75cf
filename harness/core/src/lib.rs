//! What runs for every case: cases, sides, rules and campaigns.
//!
//! This crate is built for speed, and `dune-verify` for a quick build. It is private to that
//! program, which re-exports what is meant for others.

#![forbid(unsafe_code)]

// The layers, from the top. None imports from one above it, as a test in `xtask` checks.
pub mod recorded;

pub mod campaign;
pub mod history;

pub mod sides;

pub mod rules;

pub mod cases;

pub mod support;
