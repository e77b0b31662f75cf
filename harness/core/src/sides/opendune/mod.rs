//! A built OpenDUNE as a side.

mod art;
mod home;
mod loaded;
mod machine;
mod ops;
mod timing;
mod window;
mod worker;

pub use timing::{MissionTiming, Timing};
pub use worker::{Launch, serve};
