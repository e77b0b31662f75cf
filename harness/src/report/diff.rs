//! The result of `diff`: for a terminal, for a pull request, and as JSON.

use std::collections::BTreeSet;
use std::fmt::Write;

use indicatif::HumanCount;
use serde_json::{Value, json};

use super::Report;
use super::inspect::counted;
use crate::changes::{Cause, Edit, Evidence, Expectation, Focus, Sort, Survival};
use crate::model::CaseFile;
use crate::support::text::plain;

const MOST_EDITS: usize = 30;
const MOST_NAMES: usize = 8;
const MOST_FIELDS: usize = 8;
const MOST_CASE_LINES: usize = 30;

pub struct DiffReport<'a> {
    /// Its failures are those of the causes, in their order.
    pub campaign: Report,
    pub focus: &'a Focus,
    pub causes: Vec<Cause>,
    pub survivals: Vec<Survival>,
    pub is_strict: bool,
}

fn listed<T: ToString>(names: impl IntoIterator<Item = T>) -> String {
    let names = Vec::from_iter(names.into_iter().map(|name| name.to_string()));
    let more = names
        .len()
        .checked_sub(MOST_NAMES)
        .filter(|&more| more > 0)
        .map_or(String::new(), |more| format!(" and {more} more"));
    names[..names.len().min(MOST_NAMES)].join(", ") + more.as_str()
}

/// Keeps a text from acting as Markdown or HTML.
fn escaped(text: &str) -> String {
    String::from_iter(
        plain(text)
            .chars()
            .flat_map(|c| ["\\`*_[]<>|~&#@!$".contains(c).then_some('\\'), Some(c)])
            .flatten(),
    )
}

impl DiffReport<'_> {
    fn edits(&self) -> &[Edit] {
        &self.focus.reach.edits.changed
    }

    fn is_reached(&self, edit: usize) -> bool {
        self.focus.reach.share(edit)[0] > 0
    }

    fn unreached(&self) -> impl Iterator<Item = (usize, &Edit)> {
        self.edits().iter().enumerate().filter(|&(n, _)| !self.is_reached(n))
    }

    fn names(&self, edits: &BTreeSet<usize>) -> Vec<&str> {
        edits.iter().map(|&n| self.edits()[n].name.as_str()).collect()
    }

    fn fails_strictly(&self) -> bool {
        self.is_strict && self.unreached().any(|(_, edit)| edit.is_in_simulation())
    }

    pub fn passed(&self) -> bool {
        self.campaign.passed()
            && !self.fails_strictly()
            && !self.survivals.iter().any(Survival::fails_the_run)
    }

    fn evidence(&self, edit: usize) -> String {
        let reach = &self.focus.reach;
        let [ran, all] = reach.share(edit);
        let seen = match (reach.evidence(edit), ran) {
            (Evidence::None, _) if reach.obstacle.is_some() => return "unknown".to_owned(),
            (Evidence::None, _) => return "never run: this build has no code for it".to_owned(),
            (Evidence::Lines, _) => {
                format!("{ran} of the {all} instructions of its changed lines ran")
            }
            (Evidence::Instructions, _) => format!("{ran} of its {all} changed instructions ran"),
            (Evidence::Entry, 0) => "it was not entered".to_owned(),
            (Evidence::Entry, _) => "it was entered, and compiles as before".to_owned(),
            (Evidence::Users, 0) => "no function that uses it ran".to_owned(),
            (Evidence::Users, _) => "a function that uses it ran".to_owned(),
        };
        match ran {
            0 => format!("never run: {seen}"),
            _ => format!("{seen}, in {}", counted(reach.rules_reaching(edit).len(), "rule")),
        }
    }

    /// Each edit's place, name and evidence, those that never ran first.
    fn edit_rows(&self) -> Vec<[String; 3]> {
        let mut order = Vec::from_iter(0..self.edits().len());
        order.sort_by_key(|&n| self.is_reached(n));
        let row = |n: usize| {
            let edit = &self.edits()[n];
            [
                format!("{}:{}", edit.file, edit.lines.first().unwrap_or(&1)),
                edit.name.clone(),
                self.evidence(n),
            ]
        };
        order.into_iter().take(MOST_EDITS).map(row).collect()
    }

    /// What else there is to say of the sources, the refusals and the expected differences.
    fn remarks(&self) -> Vec<String> {
        let (reach, mut lines) = (&self.focus.reach, Vec::new());
        let more = self.edits().len().saturating_sub(MOST_EDITS);
        lines
            .extend((more > 0).then(|| format!("{more} more changed, which --format json lists.")));
        lines.extend(
            reach.obstacle.as_ref().map(|why| format!("Which changes ran is unknown, as {why}.")),
        );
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
        if self.campaign.compares_a_build_with_itself() {
            lines.push(
                "The two executables are identical, so this says nothing about any change."
                    .to_owned(),
            );
        } else if self.edits().is_empty() && renamed.is_empty() && removed.is_empty() {
            lines.push("The sources are the same, but for comments and white space.".to_owned());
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

    fn headline(&self, Cause { failure, edits, .. }: &Cause) -> String {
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

    fn also(cause: &Cause) -> Option<String> {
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

    fn last_line(&self) -> String {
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
        let unreached = Vec::from_iter(self.unreached().map(|(_, edit)| edit));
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
            (!unreached.is_empty()).then(|| {
                format!(
                    "{} {} never run: {}",
                    counted(unreached.len(), noun),
                    if unreached.len() == 1 { "was" } else { "were" },
                    listed(unreached.iter().map(|edit| &edit.name))
                )
            }),
        ];
        sentences.iter().flatten().for_each(|sentence| _ = write!(line, " {sentence}"));
        line
    }

    pub fn to_text(&self) -> String {
        let (mut text, rows) = (self.campaign.table(), self.edit_rows());
        let [place_width, name_width] =
            [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        text += if rows.is_empty() { "" } else { "\nChanged:\n" };
        rows.iter().for_each(|[place, name, evidence]| {
            _ = writeln!(text, "  {:place_width$}  {name:name_width$}  {evidence}", plain(place))
        });
        self.remarks().iter().for_each(|remark| _ = writeln!(text, "{}", plain(remark)));
        for cause in &self.causes {
            let _ = writeln!(text, "\n{}\n", self.headline(cause));
            self.campaign.write_failure(&mut text, &cause.failure);
            Self::also(cause).iter().for_each(|also| _ = writeln!(text, "{also}"));
        }
        text + "\n" + self.last_line().as_str()
    }

    pub fn to_markdown(&self) -> String {
        let report = &self.campaign;
        let (old, seed) = (
            report.old.as_ref().map_or(String::new(), ToString::to_string),
            report.seed.unwrap_or_default(),
        );
        let mut text = format!(
            "### dune-verify diff: {}\n\n**{}**\n\n",
            if self.passed() { "passed" } else { "failed" },
            escaped(&self.last_line())
        );
        let _ = writeln!(
            text,
            "{}\n",
            escaped(&format!("Old: {old}. New: {}. Seed {seed}.", report.oracle))
        );
        let rows = self.edit_rows();
        text +=
            if rows.is_empty() { "" } else { "| Place | Changed | Evidence |\n|---|---|---|\n" };
        rows.iter().for_each(|row| {
            _ = writeln!(text, "| {} |", row.each_ref().map(|cell| escaped(cell)).join(" | "))
        });
        let shortfalls = report.rules.iter().flat_map(|it| {
            report
                .shortfalls(it)
                .into_iter()
                .map(|why| format!("{} fell short: {why}.", it.rule.name))
        });
        text.push('\n');
        self.remarks()
            .into_iter()
            .chain(shortfalls)
            .for_each(|remark| _ = writeln!(text, "- {}", escaped(&remark)));
        for cause @ Cause { failure, .. } in &self.causes {
            let case = CaseFile::new(None, &failure.case).to_toml();
            let cut = (case.lines().count() > MOST_CASE_LINES).then_some("…");
            let table = failure.difference.table(&failure.case, ["old", "new"], MOST_FIELDS);
            let _ = writeln!(text, "\n#### {}\n", escaped(&self.headline(cause)));
            // An indented block has no fence that its text could close.
            case.lines()
                .take(MOST_CASE_LINES)
                .chain(cut)
                .chain([""])
                .chain(table.lines())
                .for_each(|line| _ = writeln!(text, "    {}", plain(line)));
            Self::also(cause).iter().for_each(|also| _ = writeln!(text, "\n{}", escaped(also)));
        }
        text
    }

    pub fn to_json(&self) -> Value {
        let (mut json, reach) = (self.campaign.to_json(), &self.focus.reach);
        let edit = |(n, edit): (usize, &Edit)| {
            let [ran, watched] = reach.share(n);
            json!({"file": edit.file, "function": edit.name, "sort": edit.sort, "lines": edit.lines, "simulation": edit.is_in_simulation(),
                "reached": ran > 0, "evidence": reach.evidence(n), "watched": watched, "ran": ran, "rules": reach.rules_reaching(n)})
        };
        for (n, cause) in self.causes.iter().enumerate() {
            let also = cause
                .also
                .iter()
                .map(|(rule, mode, field)| json!({"rule": rule, "mode": mode, "field": field}));
            let failure = &mut json["failures"][n];
            (failure["mode"], failure["functions"]) =
                (json!(cause.failure.case.world.mode()), json!(self.names(&cause.edits)));
            failure["also"] = also.collect();
        }
        let survival = |it: &Survival| json!({"refusal": it.refusal, "old": it.deaths[0], "new": it.deaths[1], "functions": self.names(&it.edits), "expected": it.is_expected});
        json["passed"] = json!(self.passed());
        json["changed"] = self.edits().iter().enumerate().map(edit).collect();
        json["unreached"] = self.unreached().map(edit).collect();
        json["renamed"] = json!(reach.edits.renamed);
        json["removed"] = reach
            .edits
            .removed
            .iter()
            .map(|[file, name]| json!({"file": file, "function": name}))
            .collect();
        json["survived_by_one"] = self.survivals.iter().map(survival).collect();
        json["expected"] = json!(self.focus.expected.entries);
        json["stopped_early"] = json!(self.focus.has_stopped_early());
        json
    }
}
