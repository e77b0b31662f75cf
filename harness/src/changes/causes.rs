//! Sorts failures by what caused them, going by the edits that each one's shrunk case runs.

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use dune_core::campaign::{Failure, interrupted, shrink_within};
use dune_core::cases::{Case, Symptom};
use dune_core::sides::{Pair, Remote, Verdict};
use dune_engine::Mode;
use opendune_ffi::Build;
use serde::Serialize;

use super::focus::Focus;
use super::probed::{Probed, edits_run_by};

const TIME_PER_CASE: Duration = Duration::from_millis(1500);
const TIME_PER_HUNK: Duration = Duration::from_secs(2);

pub struct Cause {
    /// The smallest case that shows it.
    pub failure: Failure,
    /// The edits that the case runs.
    pub edits: BTreeSet<usize>,
    fields: Vec<String>,
    pub also: Vec<OtherFailure>,
}

/// One that is put down to the cause of a smaller one.
#[derive(Serialize)]
pub struct OtherFailure {
    pub rule: &'static str,
    mode: Mode,
    pub field: String,
}

impl Cause {
    pub fn new(failure: Failure, edits: BTreeSet<usize>, fields: Vec<String>) -> Self {
        Self { failure, edits, fields, also: Vec::new() }
    }

    pub fn mode(&self) -> Mode {
        self.failure.case.world.mode()
    }

    fn simplicity(&self) -> impl Ord + use<> {
        let Self { edits, fields, failure, .. } = self;
        (edits.is_empty(), edits.len(), fields.len().min(3), failure.text().len())
    }

    /// Finds the edits that its case runs, and all the fields in which that differs.
    fn examine(&mut self, sides: &mut [Probed; 2]) -> Result<()> {
        let Failure { rule, case, difference, .. } = &self.failure;
        self.edits = edits_run_by(sides, rule, case);
        let [subject, oracle] = sides;
        let symptom = Pair { subject, oracle }.symptom(case)?;
        self.fields = symptom.map_or(vec![difference.field.clone()], |it| it.fields);
        Ok(())
    }

    fn absorb(&mut self, other: Self) {
        self.failure.count += other.failure.count;
        let (rule, mode) = (other.failure.rule.name, other.mode());
        self.also.push(OtherFailure { rule, mode, field: other.failure.difference.field });
        self.also.extend(other.also);
    }
}

/// The known cause that accounts for a failure. It is a new one if it runs an edit that none does, or if it
/// differs in other fields while the edits that it runs have changed in more places than there are causes.
fn explanation(causes: &[Cause], failure: &Cause, hunks: &[usize]) -> Option<usize> {
    let is_blamed = |edit: &usize| causes.iter().any(|cause| cause.edits.contains(edit));
    let is_related =
        |&n: &usize| failure.edits.is_empty() || !causes[n].edits.is_disjoint(&failure.edits);
    let related = Vec::from_iter((0..causes.len()).filter(is_related));
    let places: usize = failure.edits.iter().map(|&edit| hunks[edit]).sum();
    let has_room = related.len() < places || hunks.is_empty();
    let is_alike = |&&n: &&usize| causes[n].fields.iter().any(|it| failure.fields.contains(it));
    let found = *related.iter().find(is_alike).or(related.first().filter(|_| !has_room))?;
    failure.edits.iter().all(is_blamed).then_some(found)
}

/// `hunks` has the number of changed places in each edit.
pub fn group(mut failures: Vec<Cause>, hunks: &[usize]) -> Vec<Cause> {
    failures.sort_by_cached_key(Cause::simplicity);
    let mut causes: Vec<Cause> = Vec::new();
    for failure in failures {
        match explanation(&causes, &failure, hunks) {
            Some(known) => causes[known].absorb(failure),
            None => causes.push(failure),
        }
    }
    causes
}

/// Shrinks the failures that no shrunk one accounts for, while there is time.
pub fn diagnose(failures: Vec<Failure>, builds: &[Build; 2], focus: &Focus) -> Result<Vec<Cause>> {
    let mut sides = Probed::both(builds, &focus.reach, Remote::opendune);
    let hunks = Vec::from_iter(focus.reach.edits.changed.iter().map(|edit| edit.hunks()));
    let deadline = Instant::now() + TIME_PER_HUNK * hunks.iter().sum::<usize>().max(1) as u32;
    let mut waiting = Vec::from_iter(failures.into_iter().map(|failure| {
        let fields = vec![failure.difference.field.clone()];
        Cause::new(failure, BTreeSet::new(), fields)
    }));
    waiting.sort_by_cached_key(Cause::simplicity);
    // The smallest failure of each mode and field goes before any that repeats one.
    let mut seen = HashSet::new();
    let (first, repeats): (Vec<_>, Vec<_>) =
        waiting.into_iter().partition(|it| seen.insert((it.mode(), it.fields.clone())));
    let (mut causes, mut late) = (Vec::<Cause>::new(), Vec::new());
    for mut next in first.into_iter().chain(repeats) {
        if !causes.is_empty() && (Instant::now() > deadline || interrupted()) {
            late.push(next);
            continue;
        }
        next.examine(&mut sides)?;
        let is_contained = |cause: &Cause| {
            cause.mode() == next.mode()
                && cause.fields.iter().all(|field| next.fields.contains(field))
        };
        if causes.iter().any(is_contained) && explanation(&causes, &next, &hunks).is_some() {
            late.push(next);
            continue;
        }
        if !focus.is_replay {
            shrink(&mut next.failure, &mut sides, focus)?;
        }
        next.examine(&mut sides)?;
        causes.push(next);
        causes = group(causes, &hunks);
    }
    for failure in late {
        let known = explanation(&causes, &failure, &hunks).unwrap_or(0);
        causes[known].absorb(failure);
    }
    Ok(causes)
}

fn shrink(failure: &mut Failure, [subject, oracle]: &mut [Probed; 2], focus: &Focus) -> Result<()> {
    let (rule, mode) = (failure.rule, failure.case.world.mode());
    let (field, mut pair) = (failure.difference.field.clone(), Pair { subject, oracle });
    let is_alike = |symptom: &Symptom| {
        symptom.mode == mode && focus.expected.surprise(rule, symptom) == Some(&field)
    };
    let still_fails =
        |case: &Case| Ok(!interrupted() && pair.symptom(case)?.as_ref().is_some_and(is_alike));
    let smallest = shrink_within(TIME_PER_CASE, failure.case.clone(), still_fails)?;
    if let Verdict::Different(difference) = pair.compare(&smallest)? {
        (failure.case, failure.difference) = pair.cut_at(smallest, difference)?;
        failure.difference.field = field;
    }
    Ok(())
}
