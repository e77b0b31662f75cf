//! Whether scripts would decide a statement that leaves them idle.
//!
//! Its cases are tried again with the stand-in scripts. The engine answers, whoever the oracle is, so
//! that the result is the same live and recorded.

use dune_core::sides::Engine;

use super::search::Search;
use super::trial::{Reading, Row, Trial, Trials};

/// In so many cases every value that `expect` reads is compared, and in the rest only its truth.
const CLOSELY_COMPARED: usize = 48;
/// Scripts draw random numbers, so counts differ by chance too, though seldom by so many standard deviations.
const TELLING_DEVIATIONS: f64 = 3.5;

pub fn would_decide(trials: &Trials, search: &Search) -> bool {
    let has_data = trials.judge.files.data.is_some();
    let fires_far = search.rows.iter().any(|row| row.fires_far);
    let has_chosen = trials.experiment.world.contains_key("scripts")
        || trials.experiment.mission.scenario.is_some();
    if has_chosen || has_data || !(search.idles || fires_far) {
        return false;
    }
    let (woken, mut engine) = (Trials { wakes_scripts: true, ..trials.clone() }, Engine::default());
    let mut reads_otherwise = |row: &Row| {
        let [idle, awake] = [trials, &woken].map(|it| readings(it, row, &mut engine));
        row.fires_far || idle != awake
    };
    // A counterexample in which scripts have no hand stands, whatever they do to other cases.
    let stands = |of_mode: &[Row]| {
        let failed = of_mode.iter().filter(|row| trials.is_refuted_by(row.met));
        failed.take(CLOSELY_COMPARED).any(|row| !reads_otherwise(row))
    };
    if search.by_mode().all(stands) {
        return false;
    }
    let is_random = (0..2).any(|n| search.feels_seed[n] && search.varies_seed(n));
    let mut sample = search.rows.iter().step_by(search.rows.len().div_ceil(CLOSELY_COMPARED));
    if fires_far || (!is_random && sample.any(reads_otherwise)) {
        return true;
    }
    let pairs =
        search.rows.iter().filter_map(|row| Some((row, woken.row(&row.choice, &mut engine)?)));
    let pairs = Vec::from_iter(pairs);
    // They may also decide which cases `when` lets count.
    let admitted =
        Vec::from_iter(search.excluded.iter().filter_map(|it| woken.row(it, &mut engine)));
    let counted = [search.rows.len(), pairs.len() + admitted.len()];
    let refutes = |rows: &[Row]| rows.iter().any(|row| trials.is_refuted_by(row.met));
    if (refutes(&admitted) && !refutes(&search.rows))
        || counted[1] == 0
        || (!is_random && !admitted.is_empty())
        || differ_beyond_chance(counted, search.rows.len() + search.excluded.len())
    {
        return true;
    }
    let differing = pairs
        .iter()
        .filter(|(idle, awake)| idle.met != awake.met || idle.readings != awake.readings);
    match (is_random, trials.measures) {
        (false, _) => differing.count() > 0,
        (true, true) => 3 * differing.count() > pairs.len(),
        (true, false) => {
            let idle = pairs.iter().filter(|(idle, _)| !idle.met).count();
            let awake = pairs.iter().filter(|(_, awake)| !awake.met).count();
            (trials.is_refuted_by(false) && idle == 0 && awake > 0)
                || differ_beyond_chance([idle, awake], pairs.len())
        }
    }
}

/// The values that `expect` reads, or that are measured. None if the case does not count, or fails.
fn readings(trials: &Trials, row: &Row, engine: &mut Engine) -> Option<Vec<Reading>> {
    let Ok(Trial::Tried { row, mut bindings, .. }) = trials.attempt(&row.choice, engine) else {
        return None;
    };
    let read = trials.experiment.expect.iter().flat_map(|it| bindings.readings(it));
    Some(read.map(|(_, value)| Reading::Value(Some(value))).chain(row.readings).collect())
}

fn differ_beyond_chance([one, other]: [usize; 2], trials: usize) -> bool {
    let share = (one + other) as f64 / (2 * trials) as f64;
    let deviation = (2.0 * trials as f64 * share * (1.0 - share)).sqrt();
    one.abs_diff(other) as f64 > TELLING_DEVIATIONS * deviation
}
