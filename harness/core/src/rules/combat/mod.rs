//! The rules of shooting, and what comes of it.

pub mod capture;
pub mod explosion;
pub mod fire;
pub mod flight;
