//! The map itself: terrain, spice, walls and fog.

mod arrival;
pub mod fog;
mod relief;
mod spice;
pub mod terrain;
mod walls;
