//! What generators build their cases with. They favour boundaries, and never consult the engine's rules.

mod dice;
mod generator;
mod in_scenario;
mod scene;
mod variation;

pub use dice::Dice;
pub use generator::Generator;
pub use in_scenario::{InScenario, anything, let_houses_tick, one_of, site_near, wreck};
pub use scene::Scene;
pub use variation::vary;
