//! The result of `diff` for a pull request.

use std::fmt::Write;

use dune_core::support::text::plain;

use super::DiffReport;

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
        let (old, seed) = (&report.sides.subject, report.seed.unwrap_or_default());
        let mut text = format!(
            "### dune-verify diff: {}\n\n**{}**\n\n",
            if self.passed() { "passed" } else { "failed" },
            escaped(&self.last_line())
        );
        let _ = writeln!(
            text,
            "{}\n",
            escaped(&format!("Old: {old}. New: {}. Seed {seed}.", report.sides.oracle))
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
        for cause in &self.causes {
            let _ = writeln!(text, "\n#### {}\n", escaped(&self.headline(cause)));
            text += &report.of_failure(&cause.failure).to_markdown();
            Self::also(cause).iter().for_each(|also| _ = writeln!(text, "\n{}", escaped(also)));
        }
        text
    }
}
