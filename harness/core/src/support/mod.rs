//! Plumbing: files, JSON, the terminal and wording.

pub mod files;
pub mod json;
pub mod terminal;
pub mod text;
