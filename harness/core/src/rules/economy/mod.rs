//! The rules of spice and credits.

pub mod harvest;
pub mod refine;
pub mod storage;
