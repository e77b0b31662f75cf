//! Sorts failures by what caused them, going by the edits that each one's shrunk case runs.

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use dune_core::campaign::{Failure, interrupted, shrink_within};
use dune_core::cases::{Case, Symptom};
use dune_core::sides::{Pair, Verdict};
use dune_engine::Mode;

use super::focus::Focus;
use super::probed::Probed;

const TIME_PER_CASE: Duration = Duration::from_millis(1500);
const TIME_PER_HUNK: Duration = Duration::from_secs(2);

pub struct Cause {
    /// The smallest case that shows it.
    pub failure: Failure,
    /// The edits that the case runs.
    pub edits: BTreeSet<usize>,
    fields: Vec<String>,
    /// The rules, modes and fields of the other failures that are put down to it.
    pub also: Vec<(&'static str, Mode, String)>,
}

impl Cause {
    pub fn new(failure: Failure, edits: BTreeSet<usize>, fields: Vec<String>) -> Self {
        Self { failure, edits, fields, also: Vec::new() }
    }

    fn mode(&self) -> Mode {
        self.failure.case.world.mode()
    }

    fn shares_a_field(&self, other: &Self) -> bool {
        self.fields.iter().any(|field| other.fields.contains(field))
    }

    fn simplicity(&self) -> impl Ord + use<> {
        (
            self.edits.is_empty(),
            self.edits.len(),
            self.fields.len().min(3),
            self.failure.text().len(),
        )
    }

    fn absorb(&mut self, other: Self) {
        self.failure.count += other.failure.count;
        self.also.push((other.failure.rule.name, other.mode(), other.failure.difference.field));
        self.also.extend(other.also);
    }
}

/// The known cause that accounts for a failure. It is a new one if it runs an edit that none does, or if it
/// differs in other fields while the edits that it runs have changed in more places than there are causes.
fn explanation(causes: &[Cause], failure: &Cause, hunks: &[usize]) -> Option<usize> {
    let is_blamed = |edit: &usize| causes.iter().any(|cause| cause.edits.contains(edit));
    let related = || {
        causes.iter().enumerate().filter(|(_, cause)| {
            failure.edits.is_empty() || !cause.edits.is_disjoint(&failure.edits)
        })
    };
    let places: usize = failure.edits.iter().map(|&edit| hunks[edit]).sum();
    let has_room = related().count() < places || hunks.is_empty();
    let alike = related().find(|(_, cause)| cause.shares_a_field(failure));
    let (found, _) = alike.or_else(|| related().next().filter(|_| !has_room))?;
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
pub fn diagnose(
    failures: Vec<Failure>,
    old: &mut Probed,
    new: &mut Probed,
    focus: &Focus,
) -> Result<Vec<Cause>> {
    let hunks = Vec::from_iter(focus.reach.edits.changed.iter().map(|edit| edit.hunks));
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
        next.edits = edits_run_by(&next.failure, old, new);
        let mut pair = Pair { subject: old, oracle: new };
        next.fields =
            pair.symptom(&next.failure.case)?.map_or(next.fields, |symptom| symptom.fields);
        let is_contained = |cause: &Cause| {
            cause.mode() == next.mode()
                && cause.fields.iter().all(|field| next.fields.contains(field))
        };
        if causes.iter().any(is_contained) && explanation(&causes, &next, &hunks).is_some() {
            late.push(next);
            continue;
        }
        next.fields = shrink(&mut next.failure, &mut pair, focus)?;
        next.edits = edits_run_by(&next.failure, old, new);
        causes.push(next);
        causes = group(causes, &hunks);
    }
    for failure in late {
        let known = explanation(&causes, &failure, &hunks).unwrap_or(0);
        causes[known].absorb(failure);
    }
    Ok(causes)
}

/// What was deleted runs only in the old build.
fn edits_run_by(
    Failure { rule, case, .. }: &Failure,
    old: &mut Probed,
    new: &mut Probed,
) -> BTreeSet<usize> {
    &old.edits_run_by(rule, case) | &new.edits_run_by(rule, case)
}

/// Returns the fields in which the shrunk case differs.
fn shrink(failure: &mut Failure, pair: &mut Pair, focus: &Focus) -> Result<Vec<String>> {
    let (rule, mode, field) =
        (failure.rule, failure.case.world.mode(), failure.difference.field.clone());
    let is_alike = |symptom: &Symptom| {
        symptom.mode == mode && focus.expected.surprise(rule, symptom) == Some(&field)
    };
    let still_fails =
        |case: &Case| Ok(!interrupted() && pair.symptom(case)?.as_ref().is_some_and(is_alike));
    let smallest = shrink_within(TIME_PER_CASE, failure.case.clone(), still_fails)?;
    if let Verdict::Different(difference) = pair.compare(&smallest)? {
        (failure.case, failure.difference) = pair.cut_at(smallest, difference)?;
        failure.difference.field.clone_from(&field);
    }
    Ok(pair.symptom(&failure.case)?.map_or_else(|| vec![field], |symptom| symptom.fields))
}
