//! Building a base and keeping it.

pub mod construction;
pub mod decay;
pub mod deploy;
pub mod palace;
pub mod placement;
pub mod power;
pub mod rebuild;
pub mod repair;
pub mod structures;
pub mod tech_tree;
pub mod unfold;
pub mod upgrade;
