//! Shooting, and what comes of it.

pub mod capture;
mod damage;
pub mod explosion;
pub mod fire;
pub mod flight;
mod gas;
mod targeting;
mod targets;
mod turrets;
mod wrecks;
