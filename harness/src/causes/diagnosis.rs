//! Shrinks the failures that no shrunk one accounts for, and saves a file for each cause.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use dune_core::campaign::{Failure, interrupted};
use dune_core::cases::{Case, Symptom};
use dune_core::rules::Rule;
use dune_core::sides::{Pair, Side};
use dune_core::support::terminal::progress_bar;

use super::cause::{Cause, explanation, group};
use super::expected::Expected;

const TIME_PER_CASE: Duration = Duration::from_millis(1500);
const TIME_PER_HUNK: Duration = Duration::from_secs(2);
/// Where no edits tell how many causes there can be.
const TIME_WITHOUT_EDITS: Duration = Duration::from_secs(120);

/// The two sides, to be asked again.
pub trait Witness {
    fn pair(&mut self) -> Pair<'_>;

    /// The edits that a case runs, if the sides are two builds.
    fn edits_run_by(&mut self, _rule: &'static Rule, _case: &Case) -> BTreeSet<usize> {
        BTreeSet::new()
    }
}

impl Witness for [Box<dyn Side>; 2] {
    fn pair(&mut self) -> Pair<'_> {
        let [subject, oracle] = self;
        Pair { subject: &mut **subject, oracle: &mut **oracle }
    }
}

pub struct Diagnosis<'a> {
    pub sides: &'a mut dyn Witness,
    pub expected: &'a Expected,
    /// The number of changed places in each edit.
    pub hunks: &'a [usize],
    /// A replay is not shrunk: the question is where in it the sides part.
    pub shrinks: bool,
}

impl Diagnosis<'_> {
    pub fn run(mut self, failures: Vec<Failure>, folder: &Path) -> Result<Vec<Cause>> {
        let hunks = self.hunks;
        let time = TIME_PER_HUNK * hunks.iter().sum::<usize>().max(1) as u32;
        let deadline = Instant::now() + if hunks.is_empty() { TIME_WITHOUT_EDITS } else { time };
        let progress =
            progress_bar(failures.len() as u64, "{bar:30} {pos} of {len} failures sorted");
        let (mut causes, mut late) = (Vec::<Cause>::new(), Vec::new());
        for mut next in progress.wrap_iter(in_turn(failures)) {
            if !causes.is_empty() && (Instant::now() > deadline || interrupted()) {
                late.push(next);
                continue;
            }
            self.examine(&mut next)?;
            if self.is_accounted_for(&causes, &next) {
                late.push(next);
                continue;
            }
            if self.shrinks {
                self.shrink(&mut next.failure)?;
            }
            self.examine(&mut next)?;
            causes.push(next);
            causes = group(causes, hunks);
        }
        progress.finish_and_clear();
        for failure in late {
            match explanation(&causes, &failure, hunks).or(hunks.first().map(|_| 0)) {
                Some(known) => causes[known].absorb(failure),
                None => causes.push(failure),
            }
        }
        causes.iter_mut().for_each(|cause| cause.save(folder));
        Ok(causes)
    }

    /// Whether that is plain enough to spare shrinking it.
    fn is_accounted_for(&self, causes: &[Cause], failure: &Cause) -> bool {
        let is_contained = |cause: &Cause| match self.hunks {
            [] => failure.has_all_fields_of(cause) || failure.has_pattern_of(cause),
            _ => failure.has_all_fields_of(cause) && cause.mode() == failure.mode(),
        };
        causes.iter().any(is_contained) && explanation(causes, failure, self.hunks).is_some()
    }

    /// Finds the edits that its case runs, and all the fields in which that differs.
    fn examine(&mut self, cause: &mut Cause) -> Result<()> {
        let Failure { rule, case, difference, .. } = &cause.failure;
        cause.edits = self.sides.edits_run_by(rule, case);
        // A side that has given no answer may take long to give none again.
        if !Symptom::is_death(&difference.field)
            && let Some(symptom) = self.sides.pair().symptom(case)?
        {
            cause.fields = symptom.fields;
        }
        Ok(())
    }

    fn shrink(&mut self, failure: &mut Failure) -> Result<()> {
        let (rule, mode) = (failure.rule, failure.case.world.mode());
        let field = failure.difference.field.clone();
        let is_alike = |symptom: &Symptom| {
            symptom.mode == mode && self.expected.surprise(rule, symptom) == Some(&field)
        };
        // Each crash costs a new process.
        let time = TIME_PER_CASE * if Symptom::is_death(&field) { 4 } else { 1 };
        failure.shrink(&mut self.sides.pair(), time, is_alike)
    }
}

/// The smallest failure of each mode, field and function goes before any that repeats one.
fn in_turn(failures: Vec<Failure>) -> impl Iterator<Item = Cause> {
    let mut waiting = Vec::from_iter(failures.into_iter().map(|failure| {
        let fields = vec![failure.difference.field.clone()];
        Cause::new(failure, BTreeSet::new(), fields)
    }));
    waiting.sort_by_cached_key(Cause::simplicity);
    let mut seen = HashSet::new();
    let is_first =
        |it: &Cause| seen.insert((it.mode(), it.fields.clone(), it.function().to_owned()));
    let (first, repeats): (Vec<_>, Vec<_>) = waiting.into_iter().partition(is_first);
    first.into_iter().chain(repeats)
}
