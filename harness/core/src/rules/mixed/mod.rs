//! Rules that mix the others.

mod any_world;
pub mod save;
pub mod sequence;
pub mod whole_format;
