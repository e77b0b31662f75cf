//! Rules that mix the others.

pub mod sequence;
