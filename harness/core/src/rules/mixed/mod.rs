//! Rules that mix the others.

mod any_case;
mod any_world;
pub mod save;
pub mod sequence;
mod strain;
pub mod whole_format;
