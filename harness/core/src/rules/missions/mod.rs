//! Whole missions and the player's orders, against the game's own main loop.

mod conduct;
mod hands;
pub mod mission;
pub mod mission_end;
mod obstacle;
pub mod orders;
pub mod palace;
mod parts;
mod players;
mod random_player;
pub mod reinforcement;
mod scenarios;
pub mod screen;
mod situation;
pub mod starport;
mod start;
mod steady;

pub use conduct::{Commander, Game, Silent, conduct, conduct_in_engine};
pub use hands::RandomHands;
pub use mission::busy_mission;
pub use obstacle::{Obstacle, met_only_a_hint};
pub use parts::any_click;
pub use players::Player;
pub use random_player::RandomPlayer;
pub use start::{Pace, Start};
