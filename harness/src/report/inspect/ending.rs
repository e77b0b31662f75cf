//! How a scenario's mission is won and lost, in words. The engine is asked, and nothing is worked out here.

use std::fmt;

use dune_core::history::condition;
use dune_engine::World;
use dune_engine::mission::{EndRules, Goal};
use serde::Serialize;

use super::income::lack_of_income;
use crate::input::mod_file::ModFile;

#[derive(Default, Serialize)]
pub struct Ending {
    won: Vec<String>,
    lost: Vec<String>,
    /// Why the player can never earn anything.
    no_income: Option<String>,
}

fn wins(rules: EndRules, met: &[Goal]) -> bool {
    rules.ending(met) == Some(dune_engine::Ending::Won)
}

fn goals_of(bits: u8) -> Vec<Goal> {
    Goal::ALL.into_iter().filter(|&it| bits & it as u8 != 0).collect()
}

impl Ending {
    /// It adds its warnings to the file.
    pub fn of(begun: &World, played: &World, file: &mut ModFile) -> Self {
        let quota = played.house(played.player()).map_or(0, |it| it.quota.0);
        let (rules, mut ending) = (played.end_rules(), Self::default());
        for (key, text) in ends_by_itself(played, quota).into_iter().chain(is_hopeless(rules)) {
            file.warn_of_setting(key, text);
        }
        let condition = |goal| condition(goal, played);
        // These stay met, whatever the player does.
        let mut settled = played.goals_met();
        settled.retain(|&goal| goal == Goal::Conquest || (goal == Goal::Quota && quota == 0));
        let with = |goals: &[Goal]| [&settled, goals].concat();
        for goal in Goal::ALL.into_iter().filter(|&goal| rules.ends_at(goal)) {
            if wins(rules, &with(&[goal])) {
                ending.won.push(condition(goal));
                continue;
            }
            // What would turn that loss into a win, unless it had ended the mission already.
            let rescues = |&it: &Goal| !rules.ends_at(it) && wins(rules, &with(&[goal, it]));
            for rescue in [Goal::Quota, Goal::Conquest].into_iter().filter(rescues) {
                ending.won.push(format!("{}, if by then {}", condition(goal), condition(rescue)));
            }
            ending.lost.push(condition(goal));
        }
        if let Some(lack) = lack_of_income(begun) {
            let wins_otherwise =
                (0..16).any(|bits| bits & Goal::Quota as u8 == 0 && wins(rules, &goals_of(bits)));
            let needs_quota = wins(rules, &Goal::ALL[2..]) && !wins_otherwise;
            if needs_quota && begun.credits(begun.player()).0 < quota {
                let unless =
                    lack.exception.map(|it| format!(", short of {it}")).unwrap_or_default();
                let text = format!(
                    "the mission can't be won{unless}: it needs {quota} credits, and {}",
                    lack.reason
                );
                file.warn_of_setting("WinFlags", text);
            }
            ending.no_income = Some(lack.to_string());
        }
        ending
    }
}

fn ends_by_itself(played: &World, quota: u16) -> Option<(&'static str, String)> {
    let result = played.ending()?.name();
    let cause = match played.goals_met().into_iter().rfind(|&it| played.end_rules().ends_at(it))? {
        Goal::TimeOut => "`WinFlags` has 8, and the game never loads the time-out",
        Goal::Quota if quota == 0 => "`WinFlags` has 4, and the player's quota is 0",
        Goal::Quota => "`WinFlags` has 4, and the player has the quota by then, unless it is spent",
        Goal::Conquest => "`WinFlags` has 1, and no other house has a structure that counts",
        Goal::Defeat => {
            "`WinFlags` has 2, and the player has no structure that counts, unless one is built by then"
        }
    };
    Some(("WinFlags", format!("the mission ends by itself, {result} at two minutes: {cause}")))
}

/// Asks the rules about every set of goals.
fn is_hopeless(rules: EndRules) -> Option<(&'static str, String)> {
    let (key, text) = if rules.ending(&Goal::ALL).is_none() {
        ("WinFlags", "can't end: `WinFlags` has none of 1 (conquest), 2 (defeat) and 4 (quota)")
    } else if (0..16).any(|bits| wins(rules, &goals_of(bits))) {
        return None;
    } else if rules.can_be_won() {
        ("WinFlags", "can't be won: by `WinFlags` it ends only when the player has no structure")
    } else {
        (
            "LoseFlags",
            "can't be won: `LoseFlags`, which says what counts as a win, has none of 1, 2 and 4",
        )
    };
    Some((key, format!("the mission {text}")))
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (result, conditions) in [("won", &self.won), ("lost", &self.lost)] {
            match &conditions[..] {
                [] => writeln!(f, "It is never {result}."),
                _ => writeln!(f, "It is {result} when {}.", conditions.join("; or when ")),
            }?;
        }
        self.no_income.iter().try_for_each(|why| writeln!(f, "{why}"))
    }
}
