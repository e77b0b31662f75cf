//! The rules of building a base and keeping it.

pub mod construction;
pub mod decay;
pub mod placement;
pub mod power;
pub mod rebuild;
pub mod repair;
pub mod tech_tree;
pub mod upgrade;
