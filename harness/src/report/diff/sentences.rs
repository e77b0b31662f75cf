//! What the terminal's report and the pull request's both say.

use std::collections::BTreeSet;
use std::fmt::Write;

use indicatif::HumanCount;

use super::DiffReport;
use crate::changes::{Cause, Doubt, Edit, Evidence, Expectation, Finding, Sort, Survival};
use crate::report::inspect::counted;

const MOST_EDITS: usize = 30;
const MOST_NAMES: usize = 8;

pub(super) fn listed<T: ToString>(names: impl IntoIterator<Item = T>) -> String {
    let names = Vec::from_iter(names.into_iter().map(|name| name.to_string()));
    let more = names
        .len()
        .checked_sub(MOST_NAMES)
        .filter(|&more| more > 0)
        .map_or(String::new(), |more| format!(" and {more} more"));
    names[..names.len().min(MOST_NAMES)].join(", ") + more.as_str()
}

impl DiffReport<'_> {
    /// What the cases showed of a change.
    pub(super) fn account(&self, finding: &Finding) -> String {
        let Finding { evidence, watched, ran, rules, unproven, doubt } = finding;
        if self.focus.reach.obstacle.is_some() {
            return "unknown".to_owned();
        }
        if unproven.is_empty() {
            return match rules.len() {
                0 => "nothing uses it".to_owned(),
                count => format!("ran, in {}", counted(count, "rule")),
            };
        }
        let why = match (doubt, evidence) {
            (Some(Doubt::NoCode), _) => "this build has no code for it".to_owned(),
            (Some(Doubt::SameCode), _) => {
                "it compiles as before, so this build may lack it".to_owned()
            }
            (Some(Doubt::Data), _) => {
                "no breakpoint shows which of a table's entries are read".to_owned()
            }
            (Some(Doubt::SharedCode), _) => {
                "the optimised code has no instruction that runs only when it does".to_owned()
            }
            (None, Evidence::Lines) => {
                format!("{ran} of the {watched} instructions of its changed lines ran")
            }
            (None, _) if *ran == 0 => format!("0 of its {watched} changed instructions ran"),
            (None, _) => format!(
                "{ran} of its {watched} changed instructions ran, and no debugging information ties the rest to a line"
            ),
        };
        match (rules.is_empty(), unproven.len()) {
            (true, _) => format!("never run: {why}"),
            (false, 1) => format!("line {} is not shown to have run: {why}", listed(unproven)),
            (false, _) => format!("lines {} are not shown to have run: {why}", listed(unproven)),
        }
    }

    /// Each change's place, name and account, those that ran least first.
    pub(super) fn edit_rows(&self) -> Vec<[String; 3]> {
        let mut changes = Vec::from_iter(&self.changes);
        changes.sort_by_key(|(_, it)| (it.unproven.is_empty(), !it.rules.is_empty()));
        let row = |(edit, finding): &(&Edit, Finding)| {
            let line = finding.unproven.first().or(edit.lines.first()).unwrap_or(&1);
            [format!("{}:{line}", edit.file), edit.name.clone(), self.account(finding)]
        };
        changes.into_iter().take(MOST_EDITS).map(row).collect()
    }

    /// What else there is to say of the sources, the refusals and the expected differences.
    pub(super) fn remarks(&self) -> Vec<String> {
        let (reach, mut lines) = (&self.focus.reach, Vec::new());
        let more = self.changes.len().saturating_sub(MOST_EDITS);
        lines
            .extend((more > 0).then(|| format!("{more} more changed, which --format json lists.")));
        lines.extend(
            reach.obstacle.as_ref().map(|why| format!("Which changes ran is unknown, as {why}.")),
        );
        lines.extend((!reach.unexplained.is_empty()).then(|| {
            format!(
                "The code of {} differs though no edit is in it. A declaration, a removed macro \
                 or the compiler's settings may differ, or an edit has changed what is inlined.",
                listed(&reach.unexplained)
            )
        }));
        let (renamed, removed) = (&reach.edits.renamed, &reach.edits.removed);
        lines.extend((!renamed.is_empty()).then(|| {
            format!(
                "Renamed: {}.",
                listed(renamed.iter().map(|[old, new]| format!("{old} to {new}")))
            )
        }));
        lines.extend(
            (!removed.is_empty())
                .then(|| format!("Removed: {}.", listed(removed.iter().map(|[_, name]| name)))),
        );
        if self.campaign.sides.are_one_executable() {
            lines.push(
                "The two executables are identical, so this says nothing about any change."
                    .to_owned(),
            );
        } else if self.changes.is_empty() && renamed.is_empty() && removed.is_empty() {
            lines.push("The sources are the same, but for comments, white space, declarations and local names.".to_owned());
        }
        lines.extend(self.survivals.iter().map(|it| self.survival(it)));
        let expected = |entry: &Expectation| match entry.cases() {
            0 => format!("Expected, but matched nothing: {entry} ({}).", entry.reason.trim()),
            cases => format!(
                "Expected, in {} cases: {entry} ({}).",
                HumanCount(cases),
                entry.reason.trim()
            ),
        };
        lines.extend(self.focus.expected.entries.iter().map(expected));
        lines
    }

    fn survival(&self, Survival { refusal, deaths, edits, .. }: &Survival) -> String {
        let outcome = match deaths {
            [Some(death), _] => format!(
                "Only the new build survives the example of `{refusal}`; the old one {death}."
            ),
            [_, death] => format!(
                "Only the old build survives the example of `{refusal}`; the new one {}.",
                death.as_deref().unwrap_or_default()
            ),
        };
        match edits.is_empty() {
            true => outcome + " It runs no change, so that may only be how memory is laid out.",
            false => format!("{outcome} It runs {}.", listed(self.names(edits))),
        }
    }

    pub(super) fn headline(&self, Cause { failure, edits, .. }: &Cause) -> String {
        let runs = if edits.is_empty() {
            String::new()
        } else {
            format!(", running the changed {}", listed(self.names(edits)))
        };
        format!(
            "{} differs in {} in {} mode{runs}",
            failure.rule.name,
            failure.difference.field,
            failure.case.world.mode()
        )
    }

    pub(super) fn also(cause: &Cause) -> Option<String> {
        let rules = BTreeSet::from_iter(cause.also.iter().map(|&(rule, ..)| rule));
        let fields = BTreeSet::from_iter(cause.also.iter().map(|(.., field)| field));
        (!rules.is_empty()).then(|| {
            format!(
                "It seems to be why {} cases differ, of {}; in {}.",
                HumanCount(cause.failure.count),
                listed(rules),
                listed(fields)
            )
        })
    }

    pub(super) fn last_line(&self) -> String {
        let (report, compared) = (&self.campaign, self.campaign.compared());
        let mended = self.survivals.iter().filter(|it| it.fails_the_run()).count();
        let expected: u64 = report.rules.iter().map(|it| it.expected).sum();
        let mut line = match (self.causes.len(), expected) {
            (0, 0) => format!("No difference in {compared} cases."),
            (0, _) => format!(
                "No difference in {compared} cases, but for {} that are expected and were compared only that far.",
                HumanCount(expected)
            ),
            (causes, _) if self.focus.has_stopped_early() => format!(
                "{} of difference in {compared} cases, and then the search stopped early.",
                counted(causes, "cause")
            ),
            (causes, _) => {
                format!("{} of difference in {compared} cases.", counted(causes, "cause"))
            }
        };
        let not_run = Vec::from_iter(
            report.rules.iter().filter(|it| it.missing.is_some()).map(|it| it.rule.name),
        );
        let unreached = Vec::from_iter(self.unreached().map(|(edit, _)| edit));
        let noun = if unreached.iter().all(|edit| edit.sort == Sort::Function) {
            "changed function"
        } else {
            "change"
        };
        let sentences = [
            report.cut_short.as_ref().map(|_| "Fell short: interrupted.".to_owned()),
            (mended > 0).then(|| {
                format!("Only one build survives {}.", counted(mended, "refused example"))
            }),
            (!not_run.is_empty()).then(|| format!("Not run: {}.", listed(not_run))),
            (!unreached.is_empty() && self.focus.reach.obstacle.is_none()).then(|| {
                format!(
                    "{} {} never run: {}.",
                    counted(unreached.len(), noun),
                    if unreached.len() == 1 { "was" } else { "were" },
                    listed(unreached.iter().map(|edit| &edit.name))
                )
            }),
        ];
        sentences.iter().flatten().for_each(|sentence| _ = write!(line, " {sentence}"));
        let shortfalls = self.shortfalls();
        if !shortfalls.is_empty() {
            _ = write!(line, " Fell short: {}.", shortfalls.join(". Also, "));
        }
        line
    }
}
