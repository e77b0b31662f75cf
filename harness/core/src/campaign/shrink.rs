//! Makes a failing case smaller.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cases::{Case, CaseTree};

const TIME_LIMIT: Duration = Duration::from_secs(4);

/// The smallest case found, within the time limit, that still fails.
pub fn shrink(case: Case, still_fails: impl FnMut(&Case) -> Result<bool>) -> Result<Case> {
    shrink_within(TIME_LIMIT, case, still_fails)
}

pub fn shrink_within(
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
