//! The account of a mission that `play` gives.

pub mod film;
mod json;
pub mod page;
mod text;

use std::path::PathBuf;

use dune_core::campaign::{Failure, Played, Replayed};
use dune_core::sides::{SideKind, Sides};
use dune_engine::{Accounts, Ending, House};

use super::failure::FailureReport;
use super::{PortReport, caveats};
use crate::input::orders_file::WrittenOrders;

pub struct MissionReport {
    pub name: String,
    pub seed: u64,
    pub played: Played,
    pub orders: Orders,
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

/// Who gives the player's orders.
pub enum Orders {
    None,
    Random,
    File(WrittenOrders),
    Replay(Replayed),
}

impl MissionReport {
    pub fn passed(&self) -> bool {
        let is_unheeded = self.written().is_some_and(WrittenOrders::is_unheeded);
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

    fn is_engine_only(&self) -> bool {
        matches!(self.sides.oracle, SideKind::Engine) && self.port.is_none()
    }

    fn written(&self) -> Option<&WrittenOrders> {
        if let Orders::File(written) = &self.orders { Some(written) } else { None }
    }

    fn damage(&self) -> Option<&str> {
        if let Orders::Replay(replay) = &self.orders { replay.damage.as_deref() } else { None }
    }

    fn of_failure<'a>(&'a self, failure: &'a Option<Failure>) -> Option<FailureReport<'a>> {
        Some(FailureReport { failure: failure.as_ref()?, sides: &self.sides })
    }

    fn ended(&self) -> &'static str {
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

    fn caveats(&self) -> Vec<&'static str> {
        caveats::evident_in(&self.played.case).collect()
    }
}
