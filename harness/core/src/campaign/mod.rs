//! Runs many cases on two sides and several cores, and shrinks and saves what differs.

mod failure;
mod interrupt;
mod learning;
mod mission;
mod plan;
mod replay;
mod rule_result;
mod runner;
mod shrink;
mod steering;

pub use failure::Failure;
pub use interrupt::{interrupted, stop_on_interrupt};
pub use learning::{Learning, Reach};
pub use mission::{Played, play_mission};
pub use plan::{Campaign, StartSides};
pub use replay::{DigestCheck, Replayed};
pub use rule_result::RuleResult;
pub use shrink::shrink;
pub use steering::Steering;
