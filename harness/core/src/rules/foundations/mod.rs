//! The random generators, the tables and the map generator.

pub mod rng;
pub mod tables;
pub mod terrain;
