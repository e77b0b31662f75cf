//! Plumbing: files, JSON, the terminal, wording and other programs.

pub mod files;
pub mod json;
pub mod lettering;
pub mod terminal;
pub mod text;
pub mod tools;
