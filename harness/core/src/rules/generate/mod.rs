//! What generators build their cases with. They favour boundaries, and never consult the engine's rules.

mod actions;
mod dice;
mod ground;
mod in_scenario;
mod scene;
mod shots;
mod structures;
mod units;
mod variation;

pub use actions::*;
pub use dice::{Dice, Recipe};
pub use ground::SANDS;
pub use in_scenario::*;
pub use scene::{Generator, Scene, Taken, numbers};
pub use shots::*;
pub use structures::*;
pub use units::*;
pub use variation::vary;
