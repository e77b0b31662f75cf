//! One mission on many seeds, and perhaps a second on the same.

mod change;
mod json;
mod text;

use std::path::Path;

use dune_core::history::reason_for_ending;
use dune_core::sides::Sides;
use serde::Serialize;
use serde_json::Value;

use super::mission::MissionReport;
use super::spread::Spread;

pub struct Study {
    pub own: Series,
    pub against: Option<Series>,
    pub sides: Sides,
    pub is_interrupted: bool,
}

/// The missions of one scenario and profile.
pub struct Series {
    name: String,
    runs: Vec<Run>,
    caveats: Vec<&'static str>,
    /// The mission of the least seed, and that of the least that did not pass.
    first: Option<MissionReport>,
    failed: Option<MissionReport>,
}

/// What is kept of one mission. All figures are the player's.
#[derive(Serialize)]
struct Run {
    seed: u64,
    ended: &'static str,
    reason: Option<String>,
    ticks: u32,
    first_attack: Option<u32>,
    income: u64,
    income_a_minute: u64,
    units_lost: u32,
    structures_lost: u32,
    score: Option<u16>,
    failed_orders: usize,
    /// The ticks that were compared, and agreed.
    frames: u32,
    passed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Measure {
    Won,
    Ticks,
    FirstAttack,
    Income,
    IncomeAMinute,
}

impl Measure {
    const ALL: [Self; 5] =
        [Self::Won, Self::Ticks, Self::FirstAttack, Self::Income, Self::IncomeAMinute];

    /// None for an attack that never came.
    fn of(self, run: &Run) -> Option<u64> {
        match self {
            Self::Won => Some((run.ended == "won").into()),
            Self::Ticks => Some(run.ticks.into()),
            Self::FirstAttack => run.first_attack.map(u64::from),
            Self::Income => Some(run.income),
            Self::IncomeAMinute => Some(run.income_a_minute),
        }
    }
}

impl Run {
    fn of(report: &MissionReport) -> Self {
        let (world, ticks) = (&report.played.world, report.ticks());
        let accounts = world.accounts(world.player());
        Self {
            seed: report.seed,
            ended: report.ended(),
            reason: reason_for_ending(world),
            ticks,
            first_attack: report.history.first_attack_on(world.player()),
            income: accounts.income,
            income_a_minute: accounts.income * 3600 / u64::from(ticks.max(1)),
            units_lost: accounts.units_lost,
            structures_lost: accounts.structures_lost,
            score: world.final_score().map(|it| it.total),
            failed_orders: report.orders.written().map_or(0, |it| it.failed.len()),
            frames: report.frames(),
            passed: report.passed(),
        }
    }
}

impl Series {
    pub fn new(name: String) -> Self {
        Self { name, runs: Vec::new(), caveats: Vec::new(), first: None, failed: None }
    }

    /// One that was interrupted is left out.
    pub fn add(&mut self, report: MissionReport) {
        if report.is_interrupted {
            return;
        }
        self.runs.push(Run::of(&report));
        self.caveats.extend(report.caveats());
        self.caveats.sort_unstable();
        self.caveats.dedup();
        let kept = if report.passed() { &mut self.first } else { &mut self.failed };
        if kept.as_ref().is_none_or(|it| it.seed > report.seed) {
            *kept = Some(report);
        }
    }

    pub fn sorted(mut self) -> Self {
        self.runs.sort_unstable_by_key(|it| it.seed);
        self
    }

    fn example(&self) -> Option<&MissionReport> {
        self.first.as_ref().or(self.failed.as_ref())
    }

    /// A mission that the game leaves undefined has no length or income to count.
    fn counted(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|it| it.ended != "undefined")
    }

    fn spread(&self, measure: Measure) -> Spread {
        let value = |number| {
            if measure == Measure::Won { Value::from(number == 1) } else { Value::from(number) }
        };
        let values = Vec::from_iter(self.counted().filter_map(|run| measure.of(run)).map(value));
        Spread::of(&Vec::from_iter(&values), values.len())
    }
}

impl Study {
    fn all(&self) -> impl Iterator<Item = &Series> {
        [&self.own].into_iter().chain(&self.against)
    }

    pub fn passed(&self) -> bool {
        !self.is_interrupted && self.all().all(|it| it.failed.is_none())
    }

    pub fn save_cases(&mut self, folder: &Path) {
        let all = [&mut self.own].into_iter().chain(&mut self.against);
        all.flat_map(|it| &mut it.failed).for_each(|it| it.save_cases(folder));
    }

    fn caveats(&self) -> Vec<&'static str> {
        let mut caveats = Vec::from_iter(self.all().flat_map(|it| &it.caveats).copied());
        caveats.sort_unstable_by(|one, other| other.cmp(one));
        caveats.dedup();
        caveats
    }
}
