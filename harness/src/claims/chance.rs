//! Tries a statement that has one seed with others, to see whether its result is that seed's luck.
//! The engine answers, whoever the oracle is, so that a caveat is the same live and recorded.

use super::oracle::Oracle;
use super::search::Search;
use super::space::Picks;
use super::trial::{Choice, Trials};
use crate::report::chance::{OTHER_SEEDS, seeds_for};

pub const DECIDED_VERDICT: &str = "Chance decided this: only one seed was tried, and with another the result is different. Vary `world.seed`, and use `measure` to see the spread.";
pub const DECIDED_VALUES: &str = "Chance decided this: only one seed was tried, and with another the values are different. Vary `world.seed` to see their spread.";

pub fn changes_the_verdict(trials: &Trials, all_picks: &[Picks], search: &Search) -> bool {
    let Some((shown, example)) = search.shown.as_ref().filter(|_| rests_on_one_seed(search)) else {
        return false;
    };
    let seeds = example.answered.of_game().map_or(0, |run| seeds_for(&run.case));
    let mut engine = Oracle::new(None);
    (0..seeds).any(|draw| {
        // One counterexample is enough to refute, but any case may fail a statement that holds.
        let choice = match example.met {
            false => shown.clone(),
            true => Choice { mode: shown.mode, picks: spread(all_picks, draw, seeds).clone() },
        };
        let other =
            Trials { other_seed: Some(draw), ..trials.clone() }.is_met(&choice, &mut engine);
        let is_share = trials.experiment.percent.is_some();
        other.is_some_and(|other| {
            (is_share || other != example.met)
                && trials.is_met(&choice, &mut engine) == Some(!other)
        })
    })
}

pub fn changes_the_values(trials: &Trials, search: &Search) -> bool {
    let mut engine = Oracle::new(None);
    rests_on_one_seed(search)
        && (0..OTHER_SEEDS).any(|draw| {
            let (choice, _) = spread(&search.rows, draw, OTHER_SEEDS);
            let other = Trials { other_seed: Some(draw), ..trials.clone() };
            other.readings(choice, &mut engine) != trials.readings(choice, &mut engine)
        })
}

fn rests_on_one_seed(search: &Search) -> bool {
    search.draws && !search.varies_seed()
}

/// The `n`th of `count` items, taken at even steps.
fn spread<T>(items: &[T], n: u64, count: u64) -> &T {
    &items[n as usize * items.len() / count as usize]
}
