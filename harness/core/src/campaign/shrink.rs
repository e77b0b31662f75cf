//! Makes a failing case smaller.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Failure, interrupted};
use crate::cases::{Case, CaseTree, Difference, Symptom};
use crate::sides::Pair;

/// The smallest case found, within the time limit, that still fails.
pub fn shrink(
    limit: Duration,
    case: Case,
    mut still_fails: impl FnMut(&Case) -> Result<bool>,
) -> Result<Case> {
    let started = Instant::now();
    let mut tree = CaseTree::new(case);
    let mut more = tree.simplify();
    while more && started.elapsed() < limit {
        more = if still_fails(&tree.current())? { tree.simplify() } else { tree.try_next() };
    }
    Ok(tree.into_case())
}

impl Failure {
    /// Takes a case that differs alike, without all that comes after its difference.
    pub fn replace(&mut self, pair: &mut Pair, case: Case, difference: Difference) -> Result<()> {
        let (field, (case, difference)) =
            (self.difference.field.clone(), pair.cut_at(case, difference)?);
        (self.case, self.difference) = (case, Difference { field, ..difference });
        Ok(())
    }

    pub fn shrink(
        &mut self,
        pair: &mut Pair,
        limit: Duration,
        is_alike: impl Fn(&Symptom) -> bool,
    ) -> Result<()> {
        let still_fails =
            |case: &Case| Ok(!interrupted() && pair.symptom(case)?.as_ref().is_some_and(&is_alike));
        let smallest = shrink(limit, self.case.clone(), still_fails)?;
        if smallest != self.case
            && let Some(difference) = pair.compare(&smallest)?.difference()
        {
            self.replace(pair, smallest, difference)?;
        }
        Ok(())
    }
}
