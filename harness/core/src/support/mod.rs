//! Plumbing: files, the terminal, wording, and reading typed values.

pub mod files;
pub mod terminal;
pub mod text;
pub mod values;
