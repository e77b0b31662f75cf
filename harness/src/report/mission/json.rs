//! A mission's account as JSON.

use std::borrow::Cow;

use dune_core::cases::Disagreement;
use dune_core::history::{Event, reason_for_ending, winners};
use dune_core::sides::SideKind;
use dune_engine::mission::FinalScore;
use dune_engine::{Accounts, House, Mode, Speed};
use serde::Serialize;

use super::MissionReport;
use crate::input::written_orders::Setback;
use crate::report::{Envelope, PortReport};

#[derive(Serialize)]
struct MissionJson<'a> {
    oracle: &'a SideKind,
    port: Option<&'a PortReport>,
    scenario: &'a str,
    mission: u8,
    mode: Mode,
    speed: Speed,
    seed: u64,
    player: House,
    scripts: &'a str,
    caveats: Vec<&'a str>,
    orders: &'a str,
    failed_orders: Vec<usize>,
    order_failures: &'a [Setback],
    waiting_order: Option<&'a Setback>,
    unused_orders: usize,
    ticks: u32,
    frames: u32,
    real_time: bool,
    screen: bool,
    mentat_visits: u16,
    replay_damage: Option<&'a str>,
    cut_short: bool,
    ended: &'a str,
    reason: Option<String>,
    winners: Vec<House>,
    score: Option<FinalScore>,
    undefined: Option<UndefinedJson<'a>>,
    houses: Vec<HouseJson>,
    difference: Option<DifferenceJson<'a>>,
    events: &'a [Event],
}

#[derive(Serialize)]
struct UndefinedJson<'a> {
    refusal: &'a str,
    reason: String,
    file: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct HouseJson {
    name: House,
    credits: u16,
    #[serde(flatten)]
    accounts: Accounts,
}

#[derive(Serialize)]
struct DifferenceJson<'a> {
    /// Counted over the whole mission.
    frame: u32,
    field: &'a str,
    values: &'a [Disagreement],
    file: Option<Cow<'a, str>>,
    picture: Option<Cow<'a, str>>,
    replay: Option<String>,
}

impl MissionReport {
    pub fn to_json(&self) -> impl Serialize {
        let (setup, world) = (&self.played.case.world, &self.played.world);
        let [failure, undefined] =
            [&self.failure, &self.undefined].map(|it| Some(self.of_failure(it)?.to_json()));
        let house = |(name, accounts)| HouseJson { name, credits: world.credits(name).0, accounts };
        let written = self.orders.written();
        let failed = written.map_or(&[][..], |it| &it.failed);
        let json =
            MissionJson {
                oracle: &self.sides.oracle,
                port: self.port.as_ref(),
                scenario: &self.name,
                mission: setup.mission(),
                mode: setup.mode(),
                seed: self.seed,
                player: world.player(),
                scripts: setup.scripts.name(),
                caveats: self.caveats(),
                orders: self.orders.name(),
                failed_orders: failed.iter().map(|it| it.order).collect(),
                order_failures: failed,
                waiting_order: written.and_then(|it| it.waiting.as_ref()),
                unused_orders: written.map_or(0, |it| it.left_over()),
                speed: setup.speed(),
                reason: reason_for_ending(world),
                winners: winners(world),
                score: world.final_score(),
                events: &self.history.events,
                ticks: self.ticks(),
                frames: self.frames(),
                real_time: setup.real_time,
                screen: setup.screen,
                mentat_visits: world.mentat_visits(),
                replay_damage: self.damage(),
                cut_short: self.is_interrupted,
                ended: self.ended(),
                undefined: undefined.zip(self.played.cut_off.as_ref()).map(|(it, why)| {
                    UndefinedJson { refusal: it.field, reason: why.to_string(), file: it.file }
                }),
                houses: self.houses().into_iter().map(house).collect(),
                difference: failure.map(|it| DifferenceJson {
                    frame: self.differing_tick(),
                    field: it.field,
                    values: it.differences,
                    file: it.file,
                    picture: it.picture,
                    replay: it.replay,
                }),
            };
        Envelope::new(self.passed(), json)
    }
}
