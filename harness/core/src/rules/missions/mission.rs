//! `mission`: a random scenario under random orders, from its first frame.

use dune_engine::internal::Verb;
use dune_engine::{Action, Message};

use super::conduct::conduct_in_engine;
use super::random_player::RandomPlayer;
use super::scenarios::Plan;
use crate::cases::{Case, field};
use crate::rules::generate::{Generator, Scene};
use crate::rules::kind::{Kind, collapses, unit_dies};
use crate::rules::rule::Rule;

pub static RULE: Rule = Rule {
    name: "mission",
    about: "whole missions: random scenarios and orders, compared after every frame",
    functions: &[
        "GameLoop_Team",
        "GameLoop_Unit",
        "GameLoop_Structure",
        "GameLoop_House",
        "Game_Init",
        "Game_LoadScenario",
    ],
    generator: Generator(generate),
    in_scenario: Some(|s, _| {
        let start = s.take_start()?;
        s.world.real_time = matches!(start, Action::Load { .. });
        play(s, start, 1000);
        Some(())
    }),
    kinds: &[
        Kind("refined", |_, s| s.alters(field!(Game, harvested_allied))),
        Kind("placed", |a, s| {
            Verb::from(a) == Verb::OrderPlace && s.sets(field!(Structure, off_map), |off| off == 0)
        }),
        Kind("unit dies", |_, s| unit_dies(s)),
        Kind("destroyed", |a, s| Verb::from(a) != Verb::Begin && collapses(s)),
        Kind("ended", |_, s| s.says(Message::MissionWon) || s.says(Message::MissionLost)),
    ],
    sweeps: &[],
    full_run: 160,
};

fn generate(s: &mut Scene) {
    let text = Plan::full(s).write(s);
    // Most are short, so that a run meets many scenarios. The long ones have most of the frames.
    let long = s.dice.maybe(25, || s.dice.pick(&[2000, 8000, 16_000, 50_000]));
    play(s, Action::Begin { text }, long.unwrap_or(600));
}

/// A mission that starts with about 80 units, and then one `play`. It is what `bench` times.
pub fn busy_mission(number: u64) -> Case {
    let generate = |s: &mut Scene| {
        let text = Plan::busy(s).write(s);
        s.main_loop(0);
        s.world.scripts = s.world.playing_scripts();
        s.actions = vec![Action::Begin { text }, Action::play(3000)];
    };
    Generator(generate).build(number)
}

/// Unlike other generators this one watches the engine, as a player watches the screen.
fn play(s: &mut Scene, begin: Action, most_ticks: u16) {
    s.main_loop(0);
    s.world.scripts = s.world.playing_scripts();
    let start = Case { world: s.world.clone(), actions: vec![begin] };
    let ticks = s.dice.between(most_ticks / 2, most_ticks).into();
    let played =
        conduct_in_engine(start.clone(), ticks, &mut RandomPlayer::new(s.dice.word().into()));
    s.actions = played.map_or(start.actions, |(case, _)| case.actions);
}
