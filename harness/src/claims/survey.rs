//! Tries a statement's combinations, and finds the smallest that fails.

use std::collections::BTreeMap;

use anyhow::Result;

use super::ruling::{Count, Exhibit, Played};
use super::space::Picks;
use super::trial::{Choice, Rig, Trial, Tried};
use super::witness::{Testimony, Witness};

const MOST_SHRINKING_TRIALS: usize = 400;

#[derive(Default)]
pub struct Survey {
    /// For each mode in which a case was tried.
    pub counts: Vec<Count>,
    pub undefined: u64,
    pub points: BTreeMap<[i64; 2], i64>,
    /// The smallest counterexample, or else the first case that is as expected.
    pub shown: Option<(Choice, Exhibit)>,
    pub testimony: Testimony,
}

impl Survey {
    pub fn of(rig: &Rig, all_picks: &[Picks], witness: &mut Witness) -> Result<Self> {
        let testimony = Testimony::default().with(rig.tables.as_deref());
        let mut survey = Self { testimony, ..Self::default() };
        let modes = match rig.claim.game.model() {
            Some(_) => vec![None],
            None => rig.experiment.modes.each().iter().copied().map(Some).collect(),
        };
        for mode in modes {
            let mut count = Count { mode, cases: 0, unmet: 0 };
            for picks in all_picks {
                let choice = Choice { mode, picks: picks.clone() };
                match rig.try_out(&choice, witness)? {
                    Trial::Undefined => survey.undefined += 1,
                    Trial::Excluded(played) => survey.hear(played.as_ref()),
                    Trial::Tried(tried) => {
                        count.cases += 1;
                        count.unmet += u64::from(!tried.met);
                        survey.note(rig, choice, tried);
                    }
                }
            }
            survey.counts.extend(Some(count).filter(|count| count.cases > 0));
        }
        Ok(survey)
    }

    fn hear(&mut self, played: Option<&Played>) {
        self.testimony = self.testimony.with(played.and_then(Played::run));
    }

    fn note(&mut self, rig: &Rig, choice: Choice, tried: Tried) {
        self.hear(Some(&tried.played));
        if let Some([x, y, value]) = tried.point {
            self.points.entry([x, y]).or_insert(value);
        }
        let refutes = !tried.met && rig.experiment.percent.is_none();
        let is_better = match &self.shown {
            None => tried.met || refutes,
            Some((best, exhibit)) => refutes && (exhibit.met || size(&choice) < size(best)),
        };
        if is_better {
            let exhibit = rig.exhibit(&choice, tried);
            self.shown = Some((choice, exhibit));
        }
    }
}

/// A case is smaller the earlier its values stand in their lists and ranges.
fn size(choice: &Choice) -> u128 {
    choice.picks.iter().map(|&place| u128::from(place)).sum()
}

/// Moves each value of a sampled counterexample toward its first, for as long as it still fails.
pub fn shrink(rig: &Rig, mut choice: Choice, witness: &mut Witness) -> Option<Exhibit> {
    let (mut smallest, mut trials) = (None, 0);
    loop {
        let start = size(&choice);
        for axis in 0..choice.picks.len() {
            let mut stride = choice.picks[axis];
            while stride > 0 && trials < MOST_SHRINKING_TRIALS {
                trials += 1;
                let mut smaller = choice.clone();
                smaller.picks[axis] -= stride;
                match rig.try_out(&smaller, witness) {
                    Ok(Trial::Tried(tried)) if !tried.met => {
                        smallest = Some(rig.exhibit(&smaller, tried));
                        stride = stride.min(smaller.picks[axis]);
                        choice = smaller;
                    }
                    _ if stride <= 32 => stride -= 1,
                    _ => stride /= 2,
                }
            }
        }
        if size(&choice) == start {
            return smallest;
        }
    }
}
