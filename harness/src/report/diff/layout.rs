//! The result of `diff` laid out for a terminal, and for a pull request.

use dune_core::support::text::plain;

use super::DiffReport;
use super::sentences::others;
use crate::report::document::{Block, Detail, Document};

impl DiffReport<'_> {
    pub fn to_text(&self) -> String {
        let (mut text, rows) = (self.campaign.table(), self.edit_rows());
        let [left, middle] = [0, 1].map(|n| rows.iter().map(|row| row[n].len()).max().unwrap_or(0));
        text += if rows.is_empty() { "" } else { "\nChanged:\n" };
        for [place, name, account] in &rows {
            text += &format!("  {:left$}  {name:middle$}  {account}\n", plain(place));
        }
        text.extend(self.remarks().iter().map(|remark| plain(remark) + "\n"));
        text.extend(self.details().map(|it| format!("\n{}\n\n{}", it.heading, it.lines)));
        format!("{text}\n{}", plain(&self.last_line()))
    }

    pub fn to_markdown(&self) -> String {
        let (report, rows) = (&self.campaign, self.edit_rows());
        let (sides, seed) = (&report.sides, report.seed.unwrap_or_default());
        let builds = format!("Old: {}. New: {}. Seed {seed}.", sides.subject, sides.oracle);
        let remarks = self.remarks().into_iter().chain(report.shortfall_lines()).collect();
        let edits = Block::table(["Place", "Changed", "Evidence"], rows);
        let summary = [Block::Paragraph(builds)].into_iter().chain(edits);
        let verdict = if self.passed() { "passed" } else { "failed" };
        let document = Document {
            title: format!("dune-verify diff: {verdict}"),
            conclusion: self.last_line(),
            summary: summary.chain([Block::List(remarks)]).collect(),
            details: self.details().collect(),
        };
        document.to_markdown()
    }

    fn details(&self) -> impl Iterator<Item = Detail> {
        self.causes.iter().map(|cause| {
            let mut lines = self.campaign.of_failure(&cause.failure).to_text();
            lines.extend(others(cause).map(|it| it + "\n"));
            Detail { heading: self.headline(cause), lines }
        })
    }
}
