//! Tries some of a statement's cases again with the stand-in scripts, to see whether it holds only because scripts idle.

use super::oracle::Oracle;
use super::search::Search;
use super::space::Picks;
use super::trial::{Choice, Trials};

/// For each mode.
const MOST_CASES: usize = 24;
/// Scripts draw random numbers, which alone makes a share differ by chance.
const TELLING_SHIFT_OF_A_SHARE: f64 = 0.35;

/// Whether the stand-in scripts change what is measured.
pub fn changes_the_values(trials: &Trials, search: &Search) -> bool {
    let (woken, mut engine) = (Trials { wakes_scripts: true, ..trials.clone() }, Oracle::new(None));
    let sample = search.rows.iter().step_by(search.rows.len().div_ceil(MOST_CASES).max(1));
    let changed = sample.clone().filter(|(choice, _)| {
        trials.readings(choice, &mut engine) != woken.readings(choice, &mut engine)
    });
    let by_chance = if search.varies_seed() { TELLING_SHIFT_OF_A_SHARE } else { 0.0 };
    changed.count() as f64 > by_chance * sample.count() as f64
}

/// The engine answers these, whoever the oracle is, so that a caveat is the same live and recorded.
pub fn changes_the_verdict(trials: &Trials, all_picks: &[Picks], search: &Search) -> bool {
    let woken = Trials { wakes_scripts: true, ..trials.clone() };
    let mut engine = Oracle::new(None);
    let mut is_met = |trials: &Trials, choice: &Choice| trials.is_met(choice, &mut engine);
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
