//! Whether a measure differs between two series by more than chance: a sign test over the seeds.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Measure, Run, Series};

/// Five measures are tested, so chance alone passes this in under one study in twenty.
const TELLING: f64 = 0.01;

#[derive(Serialize)]
pub struct Change {
    /// The seeds on which the second series has more, and less.
    pub up: usize,
    pub down: usize,
    /// How often chance alone would give a split as uneven.
    pub p: f64,
    pub beyond_chance: bool,
}

impl Change {
    pub(super) fn of(measure: Measure, own: &Series, other: &Series) -> Self {
        // An attack that never comes is later than any.
        let value = |run: &Run| measure.of(run).unwrap_or(u64::MAX);
        let compare = |run: &Run| {
            let twin =
                &other.runs[other.runs.binary_search_by_key(&run.seed, |it| it.seed).ok()?];
            (twin.ended != "undefined").then(|| value(twin).cmp(&value(run)))
        };
        let count = |way| own.counted().filter(|run| compare(run) == Some(way)).count();
        let (up, down) = (count(Ordering::Greater), count(Ordering::Less));
        let p = two_sided(up, down);
        Self { up, down, p, beyond_chance: p < TELLING }
    }
}

/// The binomial's terms are kept as logarithms, as they are tiny for many seeds.
fn two_sided(up: usize, down: usize) -> f64 {
    let (tosses, mut tail) = ((up + down) as f64, 0.0);
    let mut term = -tosses * 2_f64.ln();
    for heads in (0..=up.min(down)).map(|it| it as f64) {
        tail += term.exp();
        term += ((tosses - heads) / (heads + 1.0)).ln();
    }
    (2.0 * tail).min(1.0)
}

#[test]
fn the_chances_are_those_of_a_fair_coin() {
    for (up, down, wanted) in
        [(0, 0, 1.0), (5, 5, 1.0), (8, 0, 2.0 / 256.0), (2, 8, 112.0 / 1024.0)]
    {
        assert!((two_sided(up, down) - wanted).abs() < 1e-12);
    }
    // Two standard deviations.
    assert!((two_sided(5100, 4900) - 0.0466).abs() < 1e-3);
}
