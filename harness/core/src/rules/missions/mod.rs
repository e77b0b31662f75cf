//! Whole missions and the player's orders, against the game's own main loop.

mod conduct;
mod hands;
pub mod mission;
pub mod mission_end;
pub mod orders;
pub mod palace;
mod parts;
mod player;
pub mod reinforcement;
mod scenarios;
pub mod screen;
pub mod starport;
mod start;

pub use conduct::{Commander, Game, Silent, conduct, conduct_in_engine};
pub use hands::RandomHands;
pub use mission::busy_mission;
pub use parts::any_click;
pub use player::RandomPlayer;
pub use start::{Pace, Start};
