//! A built OpenDUNE as a side.

mod loaded;
mod ops;
mod timing;
mod worker;

pub use timing::{MissionTiming, Timing};
pub use worker::{Launch, serve};
