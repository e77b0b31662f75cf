//! The map itself: terrain, spice, walls and fog.

pub mod fog;
mod spice;
pub mod terrain;
mod walls;
