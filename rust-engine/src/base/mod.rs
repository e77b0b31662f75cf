//! Building a base and keeping it.

pub mod construction;
pub mod decay;
mod deploy;
mod palace;
pub mod placement;
pub mod power;
pub mod rebuild;
pub mod repair;
mod structures;
pub mod tech_tree;
mod unfold;
pub mod upgrade;
