//! A statement is about every turn of chance, unless it pins one.

use std::collections::HashSet;

use dune_core::sides::Engine;

use super::rows::Search;
use crate::claims::space::DEFAULT_CASES;
use crate::claims::trial::{Choice, Trials};
use crate::report::chance::{OTHER_SEEDS, SEED_KEYS, drawn_seeds};

const PINNED: &str = "Chance decided this: the statement pins a seed, and with another the result is different. Leave `world.seed` and `world.range_seed` out to have both varied.";
const NO_EFFECT: [&str; 2] = [
    "`world.seed` is varied to no effect: no case draws from that generator, or an action such as `begin` seeds it afresh first.",
    "`world.range_seed` is varied to no effect: no case draws from that generator, or an action such as `order-buy` seeds it afresh first.",
];

/// A statement that does not give its `cases` gets about this many frames in each mode, or else so many cases.
const FRAMES_TO_SPEND: u64 = 500_000;
const FEWEST_CASES: u64 = 16;

fn unset(trials: &Trials) -> [bool; 2] {
    SEED_KEYS.map(|key| !trials.experiment.world.contains_key(key))
}

/// Each combination of a search with other seeds, unless its cases draw from no generator that is left unset.
pub fn turns(trials: &Trials, plain: &Search, choices: &[Choice]) -> Option<Vec<Choice>> {
    let unset = unset(trials);
    (0..2).find(|&n| unset[n] && plain.feels_seed[n])?;
    let answered = (plain.rows.len() + plain.excluded.len()) as u64;
    let affordable = FRAMES_TO_SPEND * answered / plain.frames.max(1);
    let most =
        trials.cases().map_or(affordable.clamp(FEWEST_CASES, DEFAULT_CASES.into()), u64::from);
    let turns = (most / choices.len() as u64).max(1);
    let failed = plain.rows.iter().filter(|row| trials.is_refuted_by(row.met));
    let failed = HashSet::<_>::from_iter(failed.map(|row| &row.choice.picks));
    let turn = |(n, choice): (u64, &Choice), turn| Choice {
        // A counterexample that is known already is kept.
        seeds: match turn == 0 && failed.contains(&choice.picks) {
            true => unset.map(|unset| unset.then_some(0)),
            false => drawn_seeds(&[trials.judge.seed, n, turn], unset),
        },
        ..choice.clone()
    };
    Some((0..).zip(choices).flat_map(|it| (0..turns).map(move |n| turn(it, n))).collect())
}

/// What there is to say of the seeds that a statement sets itself.
pub fn caveats(trials: &Trials, search: &Search) -> Vec<&'static str> {
    let is_set = unset(trials).map(|unset| !unset);
    let is_idle = |&n: &usize| is_set[n] && search.varies_seed(n) && !search.feels_seed[n];
    let pinned = [0, 1].map(|n| is_set[n] && search.feels_seed[n] && !search.varies_seed(n));
    let decides = pinned.contains(&true) && other_seeds_tell(trials, search, pinned);
    (0..2).filter(is_idle).map(|n| NO_EFFECT[n]).chain(decides.then_some(PINNED)).collect()
}

/// The engine answers, whoever the oracle is, so that a caveat is the same live and recorded.
fn other_seeds_tell(trials: &Trials, search: &Search, pinned: [bool; 2]) -> bool {
    let mut engine = Engine::default();
    // One counterexample is enough to refute, but any case may fail a statement that holds.
    let counterexample = search.rows.iter().find(|row| trials.is_refuted_by(row.met));
    (0..OTHER_SEEDS).any(|draw| {
        let spread = &search.rows[draw as usize * search.rows.len() / OTHER_SEEDS as usize];
        let row = counterexample.unwrap_or(spread);
        let drawn = drawn_seeds(&[draw], pinned);
        let seeds = [0, 1].map(|n| drawn[n].or(row.choice.seeds[n]));
        let other = trials.row(&Choice { seeds, ..row.choice.clone() }, &mut engine);
        other.is_some_and(|other| (other.met, &other.readings) != (row.met, &row.readings))
    })
}
