//! Tries some of a statement's cases again with the stand-in scripts, to see whether it holds only because scripts idle.

use super::oracle::Oracle;
use super::search::Search;
use super::space::Picks;
use super::trial::{Choice, Trial, Trials};

/// For each mode.
const MOST_CASES: usize = 24;
/// Scripts draw random numbers, which alone makes a share differ by chance.
const TELLING_SHIFT_OF_A_SHARE: f64 = 0.35;

/// The engine answers these, whoever the oracle is, so that a caveat is the same live and recorded.
pub fn changes_the_verdict(trials: &Trials, all_picks: &[Picks], search: &Search) -> bool {
    let woken = Trials { wakes_scripts: true, ..trials.clone() };
    let mut engine = Oracle::new(None);
    // An error counts as not met: what the statement reads may be gone.
    let mut is_met = |trials: &Trials, choice: &Choice| match trials.try_out(choice, &mut engine) {
        Ok(Trial::Tried(tried)) => Some(tried.met),
        Ok(Trial::Excluded(_) | Trial::Undefined) => None,
        Err(_) => Some(false),
    };
    let spread = all_picks.iter().step_by(all_picks.len().div_ceil(MOST_CASES).max(1));
    let sample = search.counts.iter().flat_map(|count| {
        spread.clone().map(|picks| Choice { mode: count.mode, picks: picks.clone() })
    });
    let shown = search.shown.iter().map(|(choice, _)| choice.clone());
    let pairs = Vec::from_iter(
        sample
            .chain(shown)
            .filter_map(|choice| Some([is_met(trials, &choice)?, is_met(&woken, &choice)?])),
    );
    let [idle, awake] = [0, 1].map(|side| pairs.iter().filter(|pair| pair[side]).count());
    match trials.experiment.percent {
        Some(_) => idle.abs_diff(awake) as f64 > TELLING_SHIFT_OF_A_SHARE * pairs.len() as f64,
        None => (idle == pairs.len()) != (awake == pairs.len()),
    }
}
