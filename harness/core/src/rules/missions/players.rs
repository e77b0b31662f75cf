//! The players that come with the program.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::conduct::{Commander, Silent};
use super::random_player::RandomPlayer;
use super::steady::SteadyPlayer;

#[derive(
    Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Player {
    #[default]
    Steady,
    Random,
    None,
}

impl Player {
    pub const ALL: [Self; 3] = [Self::Steady, Self::Random, Self::None];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whose orders they are, for a sentence.
    pub const fn orders(self) -> &'static str {
        match self {
            Self::Steady => "the steady player's orders",
            Self::Random => "random orders",
            Self::None => "no orders",
        }
    }

    pub fn start(self, seed: u64) -> Box<dyn Commander + Send> {
        match self {
            Self::Steady => Box::new(SteadyPlayer::new(seed)),
            Self::Random => Box::new(RandomPlayer::new(seed)),
            Self::None => Box::new(Silent),
        }
    }
}
