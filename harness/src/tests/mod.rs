//! Tests that cross modules.

mod adapter;
mod campaigns;
mod cases;
mod diff;
mod families;
mod frames;
mod generators;
mod learning;
mod live;
mod missions;
mod recorded;
mod reference;
mod reference_fields;
mod released;
mod scrambled;
mod scripts;
mod user_files;
mod whole_game;
