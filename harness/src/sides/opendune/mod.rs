//! A built OpenDUNE as a side.

mod loaded;
mod ops;
mod timing;
mod worker;

pub use timing::Timing;
pub use worker::{Launch, serve};
