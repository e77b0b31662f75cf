//! Tests that cross modules.

mod adapter;
mod campaigns;
mod cases;
mod generators;
mod live;
mod recorded;
mod released;
mod scrambled;
mod user_files;
