//! Shooting, and what comes of it.

pub mod capture;
pub mod damage;
pub mod explosion;
pub mod fire;
pub mod flight;
pub mod gas;
pub mod targeting;
pub mod targets;
pub mod turrets;
pub mod wrecks;
