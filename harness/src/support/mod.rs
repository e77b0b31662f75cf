//! Reading and writing users' files, and the terminal.

pub mod files;
pub mod game_folder;
pub mod terminal;
pub mod text;
pub mod typed;
pub mod values;
