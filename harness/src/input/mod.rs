//! Reads what users type and store, and what comes with the program.

pub mod case_file;
pub mod corpus;
pub mod game_folder;
pub mod migration;
pub mod mod_file;
pub mod orders;
pub mod orders_file;
pub mod replay_file;
mod save_file;
pub mod shipped;
pub mod spelling;
pub mod typed;
pub mod values;
pub mod written_orders;
