//! Rules that mix the others.

mod any_world;
pub mod sequence;
pub mod whole_format;
