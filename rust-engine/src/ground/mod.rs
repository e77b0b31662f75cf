//! The map itself: terrain, spice, walls and fog.

pub mod arrival;
pub mod fog;
pub mod relief;
pub mod spice;
pub mod terrain;
pub mod walls;
