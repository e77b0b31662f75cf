//! Failures that seem to have one cause, and how that is decided.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use dune_core::campaign::Failure;
use dune_core::cases::{Symptom, is_loop};
use dune_core::support::files::OutputFolder;
use dune_engine::Mode;
use serde::Serialize;

pub struct Cause {
    /// The smallest case that shows it, with the count of all its cases.
    pub failure: Failure,
    /// The edits that the case runs, if the sides are two builds.
    pub edits: BTreeSet<usize>,
    /// All in which that case differs.
    pub fields: Vec<String>,
    /// The failures that are put down to it, its own first.
    pub members: Vec<Member>,
    /// The files that the others were saved in when they were found.
    spare_files: Vec<PathBuf>,
}

/// A failure as it was found.
#[derive(Serialize)]
pub struct Member {
    pub rule: &'static str,
    pub mode: Mode,
    pub field: String,
    pub function: String,
    pub count: u64,
}

impl Cause {
    pub fn new(failure: Failure, edits: BTreeSet<usize>, fields: Vec<String>) -> Self {
        let Failure { rule, case, difference, count, .. } = &failure;
        let (field, function) = (difference.field.clone(), difference.function.clone());
        let own =
            Member { rule: rule.name, mode: case.world.mode(), field, function, count: *count };
        Self { failure, edits, fields, members: vec![own], spare_files: Vec::new() }
    }

    pub fn mode(&self) -> Mode {
        self.failure.case.world.mode()
    }

    pub fn function(&self) -> &str {
        &self.failure.difference.function
    }

    /// How many of each rule's cases it accounts for.
    pub fn counts(&self) -> BTreeMap<&'static str, u64> {
        let mut counts = BTreeMap::new();
        self.members.iter().for_each(|it| *counts.entry(it.rule).or_default() += it.count);
        counts
    }

    pub fn headline(&self) -> String {
        let (rule, field) = (self.failure.rule, &self.failure.difference.field);
        let function = if self.function().is_empty() { rule.functions[0] } else { self.function() };
        format!("{} differs in {field} ({function})", rule.name)
    }

    pub(super) fn simplicity(&self) -> impl Ord + use<> {
        let Self { edits, fields, failure, .. } = self;
        let runs_loop = edits.is_empty() && is_loop(self.function());
        (edits.is_empty(), edits.len(), runs_loop, fields.len().min(3), failure.text().len())
    }

    pub(super) fn has_all_fields_of(&self, other: &Self) -> bool {
        other.fields.iter().all(|field| self.fields.contains(field))
    }

    /// The first word of how each side failed to answer, which tells a crash from a hang.
    fn death(&self) -> Option<[Option<&str>; 2]> {
        let values =
            self.failure.difference.values.first().filter(|it| Symptom::is_death(&it.field))?;
        Some([&values.left, &values.right].map(|it| it.split(' ').next()))
    }

    pub(super) fn has_pattern_of(&self, other: &Self) -> bool {
        self.failure
            .difference
            .pattern
            .is_some_and(|it| other.failure.difference.pattern == Some(it))
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.failure.count += other.failure.count;
        self.members.extend(other.members);
        let Failure { saved, picture, .. } = other.failure;
        self.spare_files.extend(other.spare_files.into_iter().chain(saved).chain(picture));
    }

    /// Leaves one file for it.
    pub(super) fn save(&mut self, folder: &Path) {
        self.failure.save(folder);
        if self.failure.saved.is_ok() {
            let folder = OutputFolder::open(folder, "cases");
            let is_spare = |path: &PathBuf| self.failure.saved.as_ref() != Ok(path);
            self.spare_files.drain(..).filter(is_spare).for_each(|path| folder.remove(&path));
        }
    }
}

/// The known cause that accounts for a failure. `hunks` has the number of changed places in each edit.
pub(super) fn explanation(causes: &[Cause], failure: &Cause, hunks: &[usize]) -> Option<usize> {
    if hunks.is_empty() { by_function(causes, failure) } else { by_edits(causes, failure, hunks) }
}

/// Failures of one pattern have one cause, as do those of one function that differ alike. A loop may reach any function, so there a cause
/// of another is enough if all of its fields differ, and they are more than a reply or a draw.
fn by_function(causes: &[Cause], failure: &Cause) -> Option<usize> {
    let is_alike = |cause: &Cause| {
        (cause.function(), cause.death()) == (failure.function(), failure.death())
            && (failure.has_all_fields_of(cause) || cause.has_all_fields_of(failure))
    };
    let is_reached = |cause: &Cause| {
        let is_of_state = |it: &&String| it.contains('.') && !it.starts_with("random.");
        let mut own = cause.fields.iter().filter(is_of_state).peekable();
        is_loop(failure.function())
            && own.peek().is_some()
            && own.all(|it| failure.fields.contains(it))
    };
    // Where both sides die, the place of the crash tells more than the way in.
    if failure.failure.difference.field == Symptom::SHARED_CRASH {
        let death = |it: &Cause| it.failure.difference.values.first().map(|it| it.right.clone());
        return causes.iter().position(|cause| death(cause) == death(failure));
    }
    let first = |test: &dyn Fn(&Cause) -> bool| causes.iter().position(test);
    first(&|cause| cause.has_pattern_of(failure)).or(first(&is_alike)).or(first(&is_reached))
}

/// It is a new cause if it runs an edit that none does, or if it differs in other fields while the
/// edits that it runs have changed in more places than there are causes.
fn by_edits(causes: &[Cause], failure: &Cause, hunks: &[usize]) -> Option<usize> {
    let is_blamed = |edit: &usize| causes.iter().any(|cause| cause.edits.contains(edit));
    let is_related =
        |&n: &usize| failure.edits.is_empty() || !causes[n].edits.is_disjoint(&failure.edits);
    let related = Vec::from_iter((0..causes.len()).filter(is_related));
    let places: usize = failure.edits.iter().map(|&edit| hunks[edit]).sum();
    let has_room = related.len() < places;
    let is_alike = |&&n: &&usize| causes[n].fields.iter().any(|it| failure.fields.contains(it));
    let found = *related.iter().find(is_alike).or(related.first().filter(|_| !has_room))?;
    failure.edits.iter().all(is_blamed).then_some(found)
}

pub(super) fn group(mut failures: Vec<Cause>, hunks: &[usize]) -> Vec<Cause> {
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
