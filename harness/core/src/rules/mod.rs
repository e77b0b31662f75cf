//! The rules. Each topic has a file for each rule, with its generator, sweeps and kinds of outcome.

mod base;
mod batch;
pub mod boundaries;
mod combat;
mod economy;
mod files;
mod foundations;
mod generate;
mod kind;
mod list;
mod missions;
mod mixed;
mod novelty;
mod prelude;
mod rule;
mod shipped;
mod simulation;
mod tally;
mod user_files;

pub use batch::{Batch, Source};
pub use generate::{Generator, Recipe};
pub(crate) use kind::without_record;
pub use list::RULES;
pub use missions::{
    Commander, Game, Obstacle, Pace, Player, RandomHands, RandomPlayer, Silent, Start,
    busy_mission, conduct, conduct_in_engine, met_only_a_hint,
};
pub use novelty::{Discovery, Experience, FeatureSet, Touched};
pub use rule::Rule;
pub use shipped::Shipped;
pub use tally::{BatchDigests, BatchResult, FailingCases, KindsSeen, Tally};
pub use user_files::{Scenario, UserFiles};
