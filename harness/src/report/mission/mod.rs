//! The account of a mission that `play` gives.

mod json;
pub mod page;
mod text;

use std::path::{Path, PathBuf};

use anyhow::Result;
use dune_core::campaign::{Failure, Played};
use dune_core::history::{Film, History};
use dune_core::rules::Player;
use dune_core::sides::{SideKind, Sides};
use dune_engine::{Accounts, Ending, House};

use super::failure::FailureReport;
use super::{PortReport, caveats};
use crate::input::orders::Orders;
use crate::input::orders_file::{self, TimedOrder};
use crate::input::written_orders::WrittenOrders;

pub struct MissionReport {
    pub name: String,
    pub seed: u64,
    pub played: Played,
    pub history: History,
    pub film: Option<Film>,
    pub orders: Orders,
    pub given: Vec<TimedOrder>,
    /// The oracle is the engine if nothing was compared.
    pub sides: Sides,
    pub is_interrupted: bool,
    /// Its case ends where the sides first differ.
    pub failure: Option<Failure>,
    /// The case of a mission that the game leaves undefined.
    pub undefined: Option<Failure>,
    pub page: Option<PathBuf>,
    pub port: Option<PortReport>,
    /// For a replay, how far the engine is known to do as the recorded game did.
    pub checked_ticks: Option<u32>,
}

impl MissionReport {
    pub fn passed(&self) -> bool {
        let is_unheeded = self.orders.written().is_some_and(WrittenOrders::is_unheeded);
        self.failure.is_none()
            && self.played.cut_off.is_none()
            && !self.is_interrupted
            && !is_unheeded
            && self.port.as_ref().is_none_or(PortReport::has_answered)
            && self.damage().is_none()
    }

    pub fn ticks(&self) -> u32 {
        self.played.world.clock()
    }

    /// The ticks whose frames were compared, and agreed.
    pub fn frames(&self) -> u32 {
        match &self.failure {
            _ if self.is_engine_only() => self.checked_ticks.unwrap_or(0),
            Some(failure) => failure.difference.clock,
            None => self.ticks(),
        }
    }

    /// The one number by which every format names the first difference.
    fn differing_tick(&self) -> u32 {
        self.frames() + 1
    }

    pub(super) fn is_engine_only(&self) -> bool {
        matches!(self.sides.oracle, SideKind::Engine) && self.port.is_none()
    }

    /// Whether the only difference is from the digests in a replay.
    fn differs_from_replay(&self) -> bool {
        let is_digest = |it: &Failure| it.difference.field == "digest";
        self.checked_ticks.is_some() && self.failure.as_ref().is_some_and(is_digest)
    }

    pub fn save_cases(&mut self, folder: &Path) {
        self.failure.iter_mut().chain(&mut self.undefined).for_each(|it| it.save(folder));
    }

    /// The orders that were given, as a file.
    pub fn to_orders(&self) -> Result<String> {
        let setting = format!("{}: {}", self.name, self.setting(&format!("seed {}", self.seed)));
        orders_file::to_text(&setting, !self.played.case.world.real_time, &self.given)
    }

    fn damage(&self) -> Option<&str> {
        if let Orders::Replay(replay) = &self.orders { replay.damage.as_deref() } else { None }
    }

    pub(super) fn of_failure<'a>(
        &'a self,
        failure: &'a Option<Failure>,
    ) -> Option<FailureReport<'a>> {
        Some(FailureReport { failure: failure.as_ref()?, sides: &self.sides })
    }

    pub(super) fn ended(&self) -> &'static str {
        match self.played.world.ending() {
            _ if self.played.cut_off.is_some() => "undefined",
            Some(ending) => Ending::name(ending),
            None if self.played.world.was_left() => "left",
            None => "time",
        }
    }

    /// The player first, then those that take part or have had something.
    fn houses(&self) -> Vec<(House, Accounts)> {
        let world = &self.played.world;
        let all = House::ALL.iter().map(|&house| (house, world.accounts(house)));
        let mut houses = Vec::from_iter(all.filter(|&(house, accounts)| {
            world.house(house).is_some() || accounts != Accounts::default()
        }));
        houses.sort_by_key(|&(house, _)| house != world.player());
        houses
    }

    pub(super) fn caveats(&self) -> Vec<&'static str> {
        let of_loss = match self.orders {
            _ if self.ended() != "lost" => None,
            Orders::Player(Player::Steady, _) => Some(caveats::STEADY_LOST),
            Orders::Player(..) => Some(caveats::UNTRIED_LOSS),
            _ => None,
        };
        caveats::evident_in(&self.played.case).chain(of_loss).collect()
    }
}
