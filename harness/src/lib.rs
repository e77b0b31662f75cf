//! Checks a Rust engine of Dune II's rules, and claims about the game, against the real OpenDUNE.
//!
//! The product is the command line. `docs/architecture.md` in the repository maps the code.

#![forbid(unsafe_code)]

// The layers, from the top. None imports from one above it, as a test in `xtask` checks.
mod cli;

mod claims;
mod models;
mod report;

mod campaign;
mod changes;
mod coverage;
mod recorded;

mod sides;

mod rules;

mod model;

mod support;

#[cfg(test)]
mod tests;

pub use cli::main;
