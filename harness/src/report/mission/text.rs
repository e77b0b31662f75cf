//! A mission's account in words, for a terminal and for its page.

use dune_core::cases::Difference;
use dune_core::history::{Event, What, reason_for_ending, winners};
use dune_core::support::text::{at_most, counted, plain, shell_word};
use dune_engine::Speed;
use indicatif::HumanCount;

use super::MissionReport;
use crate::input::orders::Orders;
use crate::input::written_orders::{Setback, WrittenOrders};
use crate::report::document::table;
use crate::report::words::minutes;

const MOST_FAILED_ORDERS: usize = 10;
const MOST_EVENTS: usize = 16;

fn orders_in_words(written: &WrittenOrders) -> Vec<String> {
    let told = |Setback { order, tick, reason }: &Setback| {
        format!("Order {order} of the file did not take, at tick {tick}: {reason}.")
    };
    let rest = |more| format!("Nor did {more} more, which --format json lists.");
    let mut lines = at_most(MOST_FAILED_ORDERS, written.failed.iter().map(told), rest);
    lines.extend(written.waiting.iter().map(|Setback { order, tick, reason }| {
        format!("Order {order} had been waiting since tick {tick}: {reason}.")
    }));
    if let unused @ 1.. = written.left_over() {
        lines.push(format!("The run ended before {} of the file.", counted(unused, "order")));
    }
    lines
        .extend(written.is_unheeded().then(|| "Fell short: no order of the file took.".to_owned()));
    lines
}

impl MissionReport {
    pub(in crate::report) fn setting(&self, seeds: &str) -> String {
        let (world, player) = (&self.played.case.world, self.played.world.player());
        let orders = match self.orders {
            Orders::Player(player, _) => format!("{} and {seeds}", player.orders()),
            Orders::File(_) => format!("orders from a file and {seeds}"),
            Orders::Replay(_) => "as someone played it".to_owned(),
        };
        let speed = Some(world.speed()).filter(|&it| it != Speed::Normal);
        let speed = speed.map(|it| format!(" at {it} speed")).unwrap_or_default();
        let pace = match (world.screen, world.real_time) {
            (true, _) => " In real time, with the screen drawn.",
            (_, true) => "",
            _ => " One pass to a tick, with no stalls.",
        };
        let mod_in_use = if world.figures.is_empty() { "" } else { ", a mod's figures" };
        format!(
            "Mission {} as {player}, in {} mode{speed}, with {} scripts{mod_in_use}, {orders}.{pace}",
            world.mission(),
            world.mode(),
            world.scripts.name(),
        )
    }

    pub(in crate::report) fn outcome(&self) -> String {
        let when = format!("{} (tick {})", minutes(self.ticks()), HumanCount(self.ticks().into()));
        let reason = reason_for_ending(&self.played.world).unwrap_or_default();
        let winners = Vec::from_iter(winners(&self.played.world).into_iter().map(|it| it.name()))
            .join(" and ");
        match (&self.played.cut_off, self.ended()) {
            (Some(why), _) if why.is_refusal() => {
                format!("Fell short: at {when} the mission is {why}.")
            }
            (Some(_), _) => format!("Fell short: the engine failed at {when}."),
            (_, "time") => format!("Not over after {when}."),
            (_, "left") => format!("Left by the player at {when}."),
            (_, "won") => format!("Won at {when} by {winners}: {reason}."),
            _ if winners.is_empty() => format!("Lost at {when}: {reason}."),
            _ => format!("Lost at {when} to {winners}: {reason}."),
        }
    }

    /// The fields that differ, without the action that they differ in.
    pub(in crate::report) fn differing_fields(&self) -> Option<String> {
        let values = self.failure.as_ref()?.difference.values.clone();
        let columns = self.sides.columns();
        let columns = if self.differs_from_replay() { [columns[0], "replay"] } else { columns };
        Some(Difference { values, ..Difference::default() }.table(columns, 12))
    }

    /// The firsts and the end, and as many of the other main events as fit.
    fn main_events(&self) -> String {
        let events = &self.history.events;
        let is_key =
            |it: &Event| !matches!(it.what, What::Placed | What::Destroyed | What::Captured);
        let main = Vec::from_iter(events.iter().filter(|it| it.is_main()));
        let others = Vec::from_iter(main.iter().filter(|it| !is_key(it)).map(|it| it.tick));
        let room = MOST_EVENTS.saturating_sub(main.len() - others.len()) / 2;
        // The first and the last of those tell how the base grew, and how the mission was decided.
        let left_out = others.get(room..others.len().saturating_sub(room)).unwrap_or_default();
        let shown =
            Vec::from_iter(main.iter().filter(|it| is_key(it) || !left_out.contains(&it.tick)));
        let lines = shown.iter().map(|it| format!("{:>6}  {it}\n", minutes(it.tick)));
        let more = (events.len() > shown.len()).then(|| {
            format!(
                "{:8}and {} more, in --html and --format json\n",
                "",
                events.len() - shown.len()
            )
        });
        lines.chain(more).collect()
    }

    fn table_of_houses(&self) -> String {
        let headings =
            ["house", "income", "units built", "structures built", "units lost", "structures lost"];
        let rows = self.houses().into_iter().map(|(house, it)| {
            let counts = [it.units_built, it.structures_built, it.units_lost, it.structures_lost];
            let [units, structures, units_lost, structures_lost] =
                counts.map(|it| HumanCount(it.into()).to_string());
            [
                house.to_string(),
                HumanCount(it.income).to_string(),
                units,
                structures,
                units_lost,
                structures_lost,
            ]
        });
        table(headings, rows)
    }

    pub(in crate::report) fn verdict(&self) -> String {
        let (frames, oracle) = (HumanCount(self.frames().into()), &self.sides.oracle);
        let subject = self.sides.subject_name();
        if self.is_engine_only() && self.checked_ticks.is_some() {
            let extent = match self.failure {
                Some(_) => {
                    format!("until it differs at tick {}", HumanCount(self.differing_tick().into()))
                }
                None => format!("for {frames} ticks"),
            };
            format!(
                "The engine does as the recorded game did in every field {extent}. Give --opendune DIR to replay it there too."
            )
        } else if self.is_engine_only() {
            let interrupted = if self.is_interrupted { "Fell short: interrupted. " } else { "" };
            format!(
                "{interrupted}Played by the engine only. Give --opendune DIR to compare every frame with OpenDUNE."
            )
        } else if self.differs_from_replay() {
            let tick = HumanCount(self.differing_tick().into());
            format!(
                "The engine and {oracle} agree, but from tick {tick} neither does as the recorded game did."
            )
        } else if self.failure.is_some() {
            let (tick, time) =
                (HumanCount(self.differing_tick().into()), minutes(self.differing_tick()));
            format!(
                "{subject} differs from {oracle} at tick {tick} ({time}). From there on, this account is the engine's."
            )
        } else if self.is_interrupted {
            format!(
                "Fell short: interrupted after {frames} ticks, on which the engine and {oracle} agree."
            )
        } else {
            let fields = if self.port.is_some() { "what it answers" } else { "every field" };
            format!("{subject} and {oracle} agree on {fields} for {frames} ticks.")
        }
    }

    pub(in crate::report) fn remarks(&self) -> Vec<String> {
        let mut lines = self.orders.written().map(orders_in_words).unwrap_or_default();
        lines.extend(self.damage().map(|why| {
            format!("Fell short: the replay {why}. It was played as far as it is whole.")
        }));
        lines.extend((self.played.world.mentat_visits() > 0).then(|| {
            let visits = counted(self.played.world.mentat_visits().into(), "visit");
            format!("Not compared: {visits} to the mentat. After each, the range generator was seeded afresh.")
        }));
        let extent = self.port.as_ref().map(|it| it.extent_with_declines()).unwrap_or_default();
        lines.extend(extent.lines().map(str::to_owned));
        lines.extend(self.caveats().iter().map(|caveat| format!("Caveat: {caveat}")));
        lines
    }

    pub fn to_text(&self) -> String {
        let heading =
            format!("{}\n{}\n", plain(&self.name), self.setting(&format!("seed {}", self.seed)));
        let score = self.played.world.final_score().map(|it| format!("{it}\n"));
        let outcome = format!("{}\n{}", self.outcome(), score.unwrap_or_default());
        let page = self.page.as_ref().map(|path| format!("The page: {}", shell_word(path)));
        let undefined = self.of_failure(&self.undefined).map(|it| it.where_saved());
        let ending =
            self.remarks().into_iter().chain(page).chain(undefined).chain([self.verdict()]);
        let mut paragraphs = vec![heading, outcome, self.main_events(), self.table_of_houses()];
        paragraphs.push(ending.map(|line| line + "\n").collect());
        let failure = self.differing_fields().zip(self.of_failure(&self.failure));
        paragraphs.extend(failure.map(|(fields, it)| format!("{fields}\n{}", it.where_saved())));
        paragraphs.retain(|it| !it.is_empty());
        paragraphs.join("\n")
    }
}
