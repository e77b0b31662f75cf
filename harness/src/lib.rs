//! Checks a Rust engine of Dune II's rules, and claims about the game, against the real OpenDUNE.
//!
//! The product is the command line. `docs/architecture.md` in the repository maps the code.

#![forbid(unsafe_code)]

mod campaign;
mod case;
mod claims;
mod commands;
mod compare;
mod coverage;
mod files;
mod generate;
mod material;
mod models;
mod narrate;
mod outcome;
mod recorded;
mod report;
mod rules;
mod shrink;
mod side;
#[cfg(test)]
mod tests;
mod timing;
mod typed;
mod vectors;

pub use commands::main;
