//! What the terminal's report and the pull request's both say.

use std::collections::BTreeSet;

use dune_core::support::text::counted;
use indicatif::HumanCount;

use super::{Change, DiffReport, when};
use crate::causes::{Cause, Expectation};
use crate::changes::{Sort, Survival};
use crate::report::words::listed;

const MOST_EDITS: usize = 30;
const UNEXPLAINED: &str = "differs though no edit is in it. A declaration, a removed macro or the compiler's settings may differ, or an edit has changed what is inlined.";
const IDENTICAL: &str = "The two executables are identical, so this says nothing about any change.";
const SAME_SOURCES: &str =
    "The sources are the same, but for comments, white space, declarations and local names.";

impl DiffReport<'_> {
    /// Each change's place, name and account, those that ran least first.
    pub(super) fn edit_rows(&self) -> Vec<[String; 3]> {
        let mut changes = Vec::from_iter(&self.changes);
        changes.sort_by_key(|it| (it.finding.unproven.is_empty(), it.reached));
        let row = |Change { edit, finding, account, .. }: &Change| {
            let line = finding.unproven.first().or(edit.lines.first()).unwrap_or(&1);
            [format!("{}:{line}", edit.file), edit.name.clone(), account.clone()]
        };
        changes.into_iter().take(MOST_EDITS).map(row).collect()
    }

    /// What else there is to say of the sources, the refusals and the expected differences.
    pub(super) fn remarks(&self) -> Vec<String> {
        let (reach, more) = (&self.focus.reach, self.changes.len().saturating_sub(MOST_EDITS));
        let renamed = listed(reach.edits.renamed.iter().map(|pair| pair.join(" to ")));
        let removed = listed(reach.edits.removed.iter().map(|it| &it.function));
        let is_unedited = self.changes.is_empty() && renamed.is_none() && removed.is_none();
        let is_identical = self.campaign.sides.are_one_executable();
        let of_sources = [
            when(more > 0, format!("{more} more changed, which --format json lists.")),
            reach.obstacle.as_ref().map(|why| format!("Which changes ran is unknown, as {why}.")),
            listed(&reach.unexplained).map(|names| format!("The code of {names} {UNEXPLAINED}")),
            renamed.map(|names| format!("Renamed: {names}.")),
            removed.map(|names| format!("Removed: {names}.")),
            when(is_identical, IDENTICAL).or(when(is_unedited, SAME_SOURCES)),
            self.campaign.lacking.as_ref().map(|it| it.in_words.clone()),
        ];
        let expected = self.focus.expected.entries.iter().map(expectation);
        let survivals = self.survivals.iter().map(survival);
        of_sources
            .into_iter()
            .flatten()
            .chain(survivals)
            .chain(self.crashes.iter().map(crash))
            .chain(expected)
            .collect()
    }

    pub(super) fn headline(&self, cause: &Cause) -> String {
        let (rule, field) = (cause.failure.rule.name, &cause.failure.difference.field);
        let edits = listed(self.focus.reach.edits.names(&cause.edits));
        let runs = edits.map_or(String::new(), |it| format!(", running the changed {it}"));
        format!("{rule} differs in {field} in {} mode{runs}", cause.mode())
    }

    fn result(&self) -> String {
        let (cases, causes) = (self.campaign.compared(), counted(self.causes.len(), "cause"));
        let found = if self.causes.is_empty() { "No".to_owned() } else { causes + " of" };
        let expected = HumanCount(self.campaign.rules.iter().map(|it| it.expected).sum());
        let extent = match (self.causes.len(), expected.0) {
            (0, 1..) => {
                &format!(", but for {expected} that are expected and were compared only that far")
            }
            (1.., _) if self.focus.has_stopped_early() => ", and then the search stopped early",
            _ => "",
        };
        format!("{found} difference in {cases} cases{extent}.")
    }

    pub(super) fn last_line(&self) -> String {
        let (report, unreached, shortfalls) = (&self.campaign, self.unreached(), self.shortfalls());
        let mended = self.survivals.iter().filter(|it| it.fails_the_run()).count();
        let examples = counted(mended, "refused example");
        let not_run = report.rules.iter().filter(|it| it.missing.is_some()).map(|it| it.rule.name);
        let are_functions = unreached.iter().all(|it| it.edit.sort == Sort::Function);
        let noun = if are_functions { "changed function" } else { "change" };
        let count = counted(unreached.len(), noun);
        let were = if unreached.len() == 1 { "was" } else { "were" };
        let crashed = HumanCount(report.rules.iter().map(|it| it.aside).sum());
        let sentences = [
            Some(self.result()),
            when(report.cut_short.is_some(), "Fell short: interrupted."),
            when(crashed.0 > 0, format!("Both builds die in {crashed} of them.")),
            when(mended > 0, format!("Only one build survives {examples}.")),
            listed(not_run).map(|rules| format!("Not run: {rules}.")),
            listed(unreached.iter().map(|it| &it.edit.name))
                .filter(|_| self.focus.reach.obstacle.is_none())
                .map(|names| format!("{count} {were} never run: {names}.")),
            when(!shortfalls.is_empty(), format!("Fell short: {}.", shortfalls.join(". Also, "))),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }
}

/// The other failures that are put down to a cause.
pub fn others(Cause { failure, members, .. }: &Cause) -> Option<String> {
    let also = &members[1..];
    let rules = listed(BTreeSet::from_iter(also.iter().map(|it| it.rule)))?;
    let fields = listed(BTreeSet::from_iter(also.iter().map(|it| &it.field)))?;
    let count = HumanCount(failure.count);
    Some(format!("It seems to be why {count} cases differ, of {rules}; in {fields}."))
}

fn crash(Cause { failure, .. }: &Cause) -> String {
    let death = failure.difference.values.first().map_or("died", |it| &it.right);
    let file = failure.saved.as_ref().map_or_else(String::clone, |it| it.display().to_string());
    format!("Both builds {death} in {}: {file}", counted(failure.count as usize, "case"))
}

fn expectation(entry: &Expectation) -> String {
    match (entry.cases(), entry.reason.trim()) {
        (0, reason) => format!("Expected, but matched nothing: {entry} ({reason})."),
        (cases, reason) => format!("Expected, in {} cases: {entry} ({reason}).", HumanCount(cases)),
    }
}

fn survival(Survival { refusal, old, new, functions, .. }: &Survival) -> String {
    const NO_CHANGE: &str = "no change, so that may only be how memory is laid out";
    let [lives, dies] = if old.is_some() { ["new", "old"] } else { ["old", "new"] };
    let death = old.as_deref().or(new.as_deref()).unwrap_or_default();
    let runs = listed(functions).unwrap_or(NO_CHANGE.to_owned());
    let survivor = format!("Only the {lives} build survives the example of `{refusal}`");
    format!("{survivor}; the {dies} one {death}. It runs {runs}.")
}
