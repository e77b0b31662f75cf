//! The result of `diff` for a pull request.

use std::fmt::Write;

use dune_core::cases::CaseFile;
use dune_core::support::text::plain;

use super::DiffReport;
use crate::changes::Cause;

const MOST_FIELDS: usize = 8;
const MOST_CASE_LINES: usize = 30;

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
}
