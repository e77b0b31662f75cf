//! A mission's account in words, for a terminal and for its page.

use std::fmt::Write;

use dune_core::support::text::{counted, plain, shell_word};
use dune_engine::Accounts;
use indicatif::HumanCount;

use super::{MissionReport, Orders};

const MOST_FAILED_ORDERS: usize = 20;

/// As a clock shows it.
fn minutes(ticks: u32) -> String {
    format!("{}:{:02}", ticks / 3600, ticks / 60 % 60)
}

impl MissionReport {
    pub(super) fn setting(&self) -> String {
        let (world, player) = (&self.played.case.world, self.played.world.player());
        let orders = match self.orders {
            Orders::None => format!("no orders and seed {}", self.seed),
            Orders::File(_) => format!("orders from a file and seed {}", self.seed),
            Orders::Random => format!("random orders and seed {}", self.seed),
            Orders::Replay(_) => "as someone played it".to_owned(),
        };
        let pace = match (world.screen, world.real_time) {
            (true, _) => " In real time, with the screen drawn.",
            (_, true) => "",
            _ => " One pass to a tick, with no stalls.",
        };
        let mod_in_use = if world.figures.is_empty() { "" } else { ", a mod's figures" };
        format!(
            "Mission {} as {player}, in {} mode, with {} scripts{mod_in_use}, {orders}.{pace}",
            world.mission(),
            world.mode(),
            world.scripts.name(),
        )
    }

    pub(super) fn outcome(&self) -> String {
        let when = format!("{} (tick {})", minutes(self.ticks()), HumanCount(self.ticks().into()));
        match (&self.played.cut_off, self.ended()) {
            (Some(why), _) if why.is_refusal() => {
                format!("Fell short: at {when} the mission is {why}.")
            }
            (Some(_), _) => format!("Fell short: the engine failed at {when}."),
            (_, "time") => format!("Not over after {when}."),
            (_, "left") => format!("Left by the player at {when}."),
            (_, "won") => format!("Won at {when}."),
            _ => format!("Lost at {when}."),
        }
    }

    pub(super) fn verdict(&self) -> String {
        let (frames, oracle) = (HumanCount(self.frames().into()), &self.sides.oracle);
        let subject = self.sides.subject_name();
        if self.is_engine_only() && self.checked_ticks.is_some() {
            let rest = if self.failure.is_some() { ", and then differs" } else { "" };
            format!(
                "The engine does as the recorded game did in every field for {frames} ticks{rest}. Give --opendune DIR to replay it there too."
            )
        } else if self.is_engine_only() {
            let interrupted = if self.is_interrupted { "Fell short: interrupted. " } else { "" };
            format!(
                "{interrupted}Played by the engine only. Give --opendune DIR to compare every frame with OpenDUNE."
            )
        } else if self.failure.is_some() {
            let time = minutes(self.frames());
            format!(
                "{subject} differs from {oracle} after {frames} ticks, at {time}. From there on, this account is the engine's."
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

    pub(super) fn remarks(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(written) = self.written() {
            let (failed, unused) = (&written.failed, written.left_over());
            let places =
                Vec::from_iter(failed.iter().take(MOST_FAILED_ORDERS).map(usize::to_string));
            let more = if failed.len() > places.len() { " and more" } else { "" };
            lines.extend((!failed.is_empty()).then(|| {
                let (orders, places) = (counted(failed.len(), "order"), places.join(", "));
                format!("{orders} of the file did not take: {places}{more}, counting from 1.")
            }));
            lines.extend((unused > 0).then(|| {
                format!("The run ended before {} of the file.", counted(unused, "order"))
            }));
            lines.extend(
                written.is_unheeded().then(|| "Fell short: no order of the file took.".to_owned()),
            );
        }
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
        let undefined = self.of_failure(&self.undefined).map(|it| it.where_saved());
        let failure = self
            .of_failure(&self.failure)
            .map(|it| format!("\n{}\n{}", it.table(), it.where_saved()));
        let lines = self
            .remarks()
            .into_iter()
            .chain(page)
            .chain(undefined)
            .chain([self.verdict()])
            .chain(failure);
        text + "\n" + Vec::from_iter(lines).join("\n").as_str()
    }
}
