//! The result of `diff` laid out for a terminal, and for a pull request.

use dune_core::support::text::plain;

use super::DiffReport;
use super::sentences::others;
use crate::report::document::escaped;

const HEADINGS: &str = "| Place | Changed | Evidence |\n|---|---|---|\n";

impl DiffReport<'_> {
    pub fn to_text(&self) -> String {
        let (mut text, rows) = (self.campaign.table(), self.edit_rows());
        let [left, middle] = [0, 1].map(|n| rows.iter().map(|row| row[n].len()).max().unwrap_or(0));
        text += if rows.is_empty() { "" } else { "\nChanged:\n" };
        for [place, name, account] in &rows {
            text += &format!("  {:left$}  {name:middle$}  {account}\n", plain(place));
        }
        text.extend(self.remarks().iter().map(|remark| plain(remark) + "\n"));
        for cause in &self.causes {
            let failure = self.campaign.of_failure(&cause.failure).to_text();
            text += &format!("\n{}\n\n{failure}", self.headline(cause));
            text.extend(others(cause).map(|it| it + "\n"));
        }
        format!("{text}\n{}", plain(&self.last_line()))
    }

    pub fn to_markdown(&self) -> String {
        let (report, rows) = (&self.campaign, self.edit_rows());
        let (sides, seed) = (&report.sides, report.seed.unwrap_or_default());
        let verdict = if self.passed() { "passed" } else { "failed" };
        let builds = format!("Old: {}. New: {}. Seed {seed}.", sides.subject, sides.oracle);
        let [result, builds] = [self.last_line(), builds].map(|it| escaped(&it));
        let mut text = format!("### dune-verify diff: {verdict}\n\n**{result}**\n\n{builds}\n\n");
        text += if rows.is_empty() { "" } else { HEADINGS };
        for row in rows {
            text += &format!("| {} |\n", row.map(|cell| escaped(&cell)).join(" | "));
        }
        let remarks = self.remarks().into_iter().chain(report.shortfall_lines());
        text += "\n";
        text.extend(remarks.map(|remark| format!("- {}\n", escaped(&remark))));
        for cause in &self.causes {
            let failure = report.of_failure(&cause.failure).to_markdown();
            text += &format!("\n#### {}\n\n{failure}", escaped(&self.headline(cause)));
            text.extend(others(cause).map(|it| format!("\n{}\n", escaped(&it))));
        }
        text
    }
}
