//! The account of a mission that `play` gives, for people and as JSON.

mod film;
pub mod page;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use dune_core::campaign::Failure;
use dune_core::cases::{Case, CaseFile};
use dune_core::rules::Conducted;
use dune_core::sides::{Engine, Provenance, Refused};
use dune_core::support::files::OutputFolder;
use dune_core::support::text::{plain, program, shell_word};
use dune_engine::{Accounts, Ending, House, World};
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::caveats;
use super::inspect::counted;
use crate::input::orders_file::WrittenOrders;

const MOST_FIELDS: usize = 12;
const MOST_FAILED_ORDERS: usize = 20;

pub struct MissionReport {
    name: String,
    seed: u64,
    pub played: Conducted,
    refused: Option<Refused>,
    /// `none`, `random` or `file`.
    orders: &'static str,
    /// The places in a file of the orders that did not take, and how many were not reached.
    failed_orders: Vec<usize>,
    unused_orders: usize,
    /// Whether a file has orders, of which none took.
    is_unheeded: bool,
    /// None if only the engine played.
    pub oracle: Option<Provenance>,
    /// How many were compared, and agreed.
    pub frames: u32,
    pub is_interrupted: bool,
    failure: Option<Failure>,
    /// The case of a mission that the game leaves undefined, or why it is not saved.
    undefined_case: Option<Result<PathBuf, String>>,
    /// What `run` needs in order to replay a saved case.
    pub flags: String,
    pub page: Option<PathBuf>,
}

/// As a clock shows it.
fn minutes(ticks: u32) -> String {
    format!("{}:{:02}", ticks / 3600, ticks / 60 % 60)
}

impl MissionReport {
    pub fn new(name: String, seed: u64, played: Conducted) -> Self {
        let refused = played.is_cut_off.then(|| Engine::refusal(&played.case)).flatten();
        Self {
            name,
            seed,
            played,
            refused,
            orders: "none",
            failed_orders: Vec::new(),
            unused_orders: 0,
            is_unheeded: false,
            oracle: None,
            frames: 0,
            is_interrupted: false,
            failure: None,
            undefined_case: None,
            flags: String::new(),
            page: None,
        }
    }

    pub fn describe_orders(&mut self, is_random: bool, written: Option<&WrittenOrders>) {
        match written {
            Some(it) => {
                (self.orders, self.failed_orders, self.unused_orders) =
                    ("file", it.failed.clone(), it.left_over());
                self.is_unheeded = it.is_unheeded();
            }
            None if is_random => self.orders = "random",
            None => {}
        }
    }

    pub fn ticks(&self) -> u32 {
        self.played.world.clock()
    }

    /// The case as far as the game defines it.
    pub fn defined_part(&self) -> Option<Case> {
        let case = &self.played.case;
        self.refused
            .as_ref()
            .map_or_else(|| Some(case.clone()), |it| case.before(it.action, it.frame))
    }

    /// Its case ends where the sides first differ.
    pub fn fail(&mut self, failure: Failure) {
        let start = failure
            .difference
            .action
            .and_then(|action| failure.case.before(action, failure.difference.frame));
        let world = start.and_then(|start| {
            let mut world = World::new(&start.world).ok()?;
            start
                .actions
                .iter()
                .try_for_each(|action| world.apply(action).map(|_| drop(world.take_events())))
                .ok()?;
            Some(world)
        });
        (self.frames, self.failure) = (world.map_or(0, |world| world.clock()), Some(failure));
    }

    pub fn save_if_undefined(&mut self, folder: &Path) {
        let (Some(refused), case) = (&self.refused, &self.played.case) else { return };
        let name = format!("mission-{}-{:.6}.toml", refused.name(), case.digest().to_string());
        let text = CaseFile::new(Some("mission"), case).to_toml();
        let written = OutputFolder::open(folder, "cases").write_beside(&name, text.as_bytes());
        self.undefined_case = Some(written.map_err(|error| format!("{error:#}")));
    }

    pub fn passed(&self) -> bool {
        self.failure.is_none()
            && !self.played.is_cut_off
            && !self.is_interrupted
            && !self.is_unheeded
    }

    fn ended(&self) -> &'static str {
        match self.played.world.ending() {
            _ if self.played.is_cut_off => "undefined",
            Some(ending) => Ending::name(ending),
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

    fn replay(&self, path: &Path) -> String {
        format!("{} run {}{}", program(), shell_word(path), self.flags)
    }

    fn where_saved(&self, saved: &Result<PathBuf, String>) -> String {
        match saved {
            Ok(path) => format!(
                "Saved as {}. Replay it with:\n  {}",
                plain(&path.to_string_lossy()),
                self.replay(path)
            ),
            Err(why) => format!("The case is not saved: {why}"),
        }
    }

    fn setting(&self) -> String {
        let (world, player) = (&self.played.case.world, self.played.world.player());
        let orders = match self.orders {
            "none" => "no orders",
            "file" => "orders from a file",
            _ => "random orders",
        };
        let mod_in_use = if world.figures.is_empty() { "" } else { ", a mod's figures" };
        format!(
            "Mission {} as {player}, in {} mode, with {} scripts{mod_in_use}, {orders} and seed {}.",
            world.mission(),
            world.mode(),
            world.scripts.name(),
            self.seed
        )
    }

    fn outcome(&self) -> String {
        let when = format!("{} (tick {})", minutes(self.ticks()), HumanCount(self.ticks().into()));
        match (&self.refused, self.ended()) {
            (Some(Refused { why, .. }), _) => {
                format!("Fell short: at {when} the mission is {why}.")
            }
            (_, "undefined") => format!("Fell short: the engine failed at {when}."),
            (_, "time") => format!("Not over after {when}."),
            (_, "won") => format!("Won at {when}."),
            _ => format!("Lost at {when}."),
        }
    }

    fn verdict(&self) -> String {
        let frames = HumanCount(self.frames.into());
        match (&self.oracle, &self.failure) {
(None, _) => "Played by the engine only. Give --opendune DIR to compare every frame with OpenDUNE.".to_owned(),
(Some(oracle), Some(_)) => format!("The engine differs from {oracle} after {frames} frames, at {}. From there on, this account is the engine's.", minutes(self.frames)),
(Some(oracle), None) if self.is_interrupted => format!("Fell short: interrupted after {frames} frames, on which the engine and {oracle} agree."),
(Some(oracle), None) => format!("The engine and {oracle} agree on every field of {frames} frames."),
}
    }

    fn remarks(&self) -> Vec<String> {
        let places = Vec::from_iter(
            self.failed_orders.iter().take(MOST_FAILED_ORDERS).map(usize::to_string),
        );
        let more = if self.failed_orders.len() > places.len() { " and more" } else { "" };
        let failed = (!places.is_empty()).then(|| {
            format!(
                "{} of the file did not take: {}{more}, counting from 1.",
                counted(self.failed_orders.len(), "order"),
                places.join(", ")
            )
        });
        let unused = (self.unused_orders > 0).then(|| {
            format!("The run ended before {} of the file.", counted(self.unused_orders, "order"))
        });
        failed
            .into_iter()
            .chain(unused)
            .chain(self.is_unheeded.then(|| "Fell short: no order of the file took.".to_owned()))
            .chain(self.caveats().iter().map(|caveat| format!("Caveat: {caveat}")))
            .collect()
    }

    fn caveats(&self) -> Vec<&'static str> {
        caveats::evident_in(&self.played.case).collect()
    }

    pub fn to_text(&self) -> String {
        let mut text =
            format!("{}\n{}\n\n{}\n\n", plain(&self.name), self.setting(), self.outcome());
        let _ = writeln!(
            text,
            "{:12}{:>9}{:>14}{:>18}{:>12}{:>17}",
            "house", "income", "units built", "structures built", "units lost", "structures lost"
        );
        for (
            house,
            Accounts { income, units_built, structures_built, units_lost, structures_lost, .. },
        ) in self.houses()
        {
            let _ = writeln!(
                text,
                "{:12}{:>9}{units_built:14}{structures_built:18}{units_lost:12}{structures_lost:17}",
                house.name(),
                HumanCount(income).to_string()
            );
        }
        let page = self.page.as_ref().map(|path| format!("The page: {}", shell_word(path)));
        let undefined = self.undefined_case.as_ref().map(|saved| self.where_saved(saved));
        let failure = self.failure.as_ref().map(|it| {
            format!(
                "\n{}\n{}",
                it.difference.table(&it.case, ["engine", "OpenDUNE"], MOST_FIELDS),
                self.where_saved(&it.saved)
            )
        });
        let lines = self
            .remarks()
            .into_iter()
            .chain(page)
            .chain(undefined)
            .chain([self.verdict()])
            .chain(failure);
        text + "\n" + Vec::from_iter(lines).join("\n").as_str()
    }

    pub fn to_json(&self) -> Value {
        let (setup, world) = (&self.played.case.world, &self.played.world);
        let saved = |saved: &Result<PathBuf, String>| {
            saved
                .as_ref()
                .ok()
                .map(|path| (path.to_string_lossy().into_owned(), self.replay(path)))
                .unzip()
        };
        let difference = self.failure.as_ref().map(|Failure { difference, saved: path, .. }| {
let (file, replay) = saved(path);
json!({"frame": self.frames + 1, "field": difference.field, "values": difference.values, "file": file, "replay": replay})
});
        let undefined = self.refused.as_ref().zip(self.undefined_case.as_ref()).map(|(refused, path)| json!({"refusal": refused.name(), "reason": refused.why.to_string(), "file": saved(path).0}));
        let house = |(house, accounts): (House, Accounts)| {
            let mut entry = json!(accounts);
            (entry["name"], entry["credits"]) = (json!(house), json!(world.credits(house).0));
            entry
        };
        json!({"format": 1, "passed": self.passed(), "oracle": self.oracle.as_ref().map_or(json!({"kind": "engine"}), Provenance::to_json),
                "scenario": self.name, "mission": setup.mission(), "mode": setup.mode(), "seed": self.seed, "player": world.player(),
                "scripts": setup.scripts.name(), "caveats": self.caveats(), "orders": self.orders,
                "failed_orders": self.failed_orders, "unused_orders": self.unused_orders,
                "ticks": self.ticks(), "frames": self.frames, "cut_short": self.is_interrupted, "ended": self.ended(),
                "undefined": undefined, "houses": Value::from_iter(self.houses().into_iter().map(house)), "difference": difference})
    }
}
