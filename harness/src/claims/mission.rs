//! A statement's scenario and player, which give its case the actions that it opens with.

use std::path::Path;

use dune_core::cases::{Case, Flaw, MOST_PLAYED_FRAMES, Mod};
use dune_core::rules::{Player, Start, conduct_in_engine};
use dune_engine::{Action, Mode};
use serde_json::Value;

use super::flaw;
use super::keys::TypedStatement;
use crate::input::mod_file::read_start;
use crate::input::orders::Source;

#[derive(Clone, Default)]
pub struct Mission {
    /// Each as it was typed, and as it was read.
    pub scenario: Option<(String, Start)>,
    pub player: Option<(String, Source)>,
    ticks: Option<u32>,
}

impl Mission {
    /// Files are looked for from the claim's own `folder` on.
    pub fn amend(&mut self, typed: &TypedStatement, folder: &Path, at: &str) -> Result<(), Flaw> {
        let failed = |key: &str, why: anyhow::Error| (format!("{at}.{key}"), format!("{why:#}"));
        if let Some(name) = &typed.scenario {
            let start = read_start(name.as_ref(), folder, Mode::Enhanced, None, &Mod::new());
            self.scenario = Some((name.clone(), start.map_err(|why| failed("scenario", why))?));
        }
        if let Some(name) = &typed.player {
            let source =
                Source::named(name.as_ref(), folder).map_err(|why| failed("player", why))?;
            self.player = Some((name.clone(), source));
        }
        self.ticks = typed.ticks.or(self.ticks);
        if self.scenario.is_none() && (self.player.is_some() || self.ticks.is_some()) {
            return flaw(
                at,
                "`player` and `ticks` need a `scenario`. The player's house is `world.player`",
            );
        }
        if self.ticks.is_some_and(|it| !(1..=MOST_PLAYED_FRAMES).contains(&it.into())) {
            return flaw(
                format!("{at}.ticks"),
                format!("`ticks` runs from 1 to {MOST_PLAYED_FRAMES}"),
            );
        }
        Ok(())
    }

    /// Puts the scenario's start before a typed case's actions. Its world gets what `play` would give it, unless it says otherwise.
    pub fn begin(&self, world: &mut Value, actions: &mut Vec<Value>) {
        let Some((_, start)) = &self.scenario else { return };
        let Case { world: usual, actions: begin } = start.case();
        let is_one_pass = self.player.as_ref().is_some_and(|it| it.1.is_one_pass());
        let keys = [
            ("mission", usual.mission.into()),
            ("scenario_number", usual.scenario_number.into()),
            ("scripts", usual.scripts.name().into()),
            ("real_time", Value::from(!is_one_pass)),
        ];
        for (key, value) in keys.into_iter().filter(|it| !it.1.is_null()) {
            if world[key].is_null() {
                world[key] = value;
            }
        }
        actions.insert(0, serde_json::to_value(&begin[0]).expect("an action is plain data"));
    }

    /// Takes the start off a case that has [begun](Self::begin), and gives it with the player's orders. The engine chooses those.
    pub fn take_opening(&self, case: &mut Case) -> Vec<Action> {
        if self.scenario.is_none() {
            return Vec::new();
        }
        let (start, is_played) = (case.first(1), case.actions.len() == 1 || self.ticks.is_some());
        case.actions.remove(0);
        let usual = Source::Player(Player::default());
        let Some(source) = self.player.as_ref().map(|it| &it.1).or(is_played.then_some(&usual))
        else {
            return start.actions;
        };
        // A scenario seeds the other generator afresh, so this is the seed that gets varied.
        let mut orders = source.start(case.world.range_seed.into());
        let ticks = self.ticks.unwrap_or(Start::DEFAULT_TICKS);
        conduct_in_engine(start.clone(), ticks, orders.commander()).map_or(start, |it| it.0).actions
    }
}
