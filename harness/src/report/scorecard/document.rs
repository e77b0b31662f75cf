//! The scorecard in words and tables.

use std::collections::BTreeMap;

use dune_core::support::text::{at_most, counted};
use indicatif::HumanCount;

use super::{Row, Scorecard, Status};
use crate::causes::Cause;
use crate::report::document::{Block, Detail, Document};
use crate::report::words::listed_up_to;

const MOST_FIELDS: usize = 3;
const MOST_LISTED: usize = 20;

fn percent(share: f64) -> String {
    if share < 0.001 { "<0.1%".to_owned() } else { format!("{:.1}%", 100.0 * share) }
}

fn cases(count: u64) -> String {
    counted(count as usize, "case")
}

fn first_few(lines: impl Iterator<Item = String>) -> Vec<String> {
    at_most(MOST_LISTED, lines, |more| format!("And {more} more, which --format json lists."))
}

impl Scorecard<'_> {
    pub fn to_document(&self) -> Document {
        let (lacking, ran): (Vec<_>, Vec<_>) =
            self.rows().into_iter().partition(|row| row.status == Status::NotOffered);
        let rules = ["rule", "verdict", "agree", "differ", "expected", "declined", "untested"];
        let causes = (1..).zip(&self.causes).map(|(n, cause)| self.cause_row(n, cause));
        let lacking = Vec::from_iter(lacking.iter().map(|row| row.rule)).join(", ");
        let remarks = self.remarks();
        let summary = [
            Block::table(rules, ran.iter().map(rule_row)),
            (!lacking.is_empty()).then(|| Block::Paragraph(format!("Not offered: {lacking}."))),
            Block::table(["cause", "share", "of rule", "function", "fields"], causes),
            (!remarks.is_empty()).then_some(Block::List(remarks)),
        ];
        Document {
            title: self.report.heading(),
            conclusion: self.conclusion(),
            summary: summary.into_iter().flatten().collect(),
            details: (1..).zip(&self.causes).map(|(n, cause)| self.detail(n, cause)).collect(),
        }
    }

    /// The commonest first.
    fn shares(&self, cause: &Cause) -> Vec<(&'static str, f64)> {
        let mut shares = Vec::from_iter(self.report.shares(cause));
        shares.sort_by(|one, other| other.1.total_cmp(&one.1));
        shares
    }

    fn cause_row(&self, number: usize, cause: &Cause) -> [String; 5] {
        let (rule, share) = self.shares(cause)[0];
        let fields = listed_up_to(MOST_FIELDS, &cause.fields).unwrap_or_default();
        [number.to_string(), percent(share), rule.to_owned(), cause.function().to_owned(), fields]
    }

    fn detail(&self, number: usize, cause: &Cause) -> Detail {
        let shares =
            self.shares(cause).into_iter().map(|(rule, it)| format!("{} of {rule}", percent(it)));
        let has_one_mode = cause.members.iter().all(|it| it.mode == cause.mode());
        let mode =
            if has_one_mode { format!(", only in {} mode", cause.mode()) } else { String::new() };
        let (count, shares) = (cases(cause.failure.count), Vec::from_iter(shares).join(", "));
        let failure = self.report.of_failure(&cause.failure).to_text();
        Detail {
            heading: format!("Cause {number}: {}", cause.headline()),
            lines: format!("{failure}It seems to account for {count}{mode}: {shares}.\n"),
        }
    }

    fn remarks(&self) -> Vec<String> {
        let mut by_reason = BTreeMap::<_, u64>::new();
        for entry in self.expected.entries.iter().filter(|it| it.cases() > 0) {
            *by_reason.entry(entry.reason.trim()).or_default() += entry.cases();
        }
        let expected =
            by_reason.iter().map(|(why, &n)| format!("Expected, in {}: {why}", cases(n)));
        let declines =
            self.declines().into_iter().map(|(why, n)| format!("Declined {}: {why}", cases(n)));
        let gone = self
            .gone()
            .into_iter()
            .map(|it| format!("Gone, as it matched nothing: {it} ({}).", it.reason.trim()));
        let mut lines = [first_few(expected), first_few(declines), first_few(gone)].concat();
        lines.extend(self.report.shortfall_lines());
        let extent = self.report.port.as_ref().map(|it| it.extent()).unwrap_or_default();
        lines.extend(extent.lines().map(str::to_owned));
        lines.extend(self.report.lacking.iter().map(|it| it.in_words.clone()));
        lines
    }

    fn conclusion(&self) -> String {
        let (report, compared) = (&self.report, cases(self.report.compared().0));
        let expected: u64 = report.rules.iter().map(|it| it.expected).sum();
        let declined: u64 = self.declines().values().sum();
        let new = if self.expected.entries.is_empty() { "" } else { "new " };
        let mut text = match self.causes.len() {
            0 if !self.passed() => format!("Fell short, with {compared} compared."),
            0 => format!("No {new}difference in {compared}."),
            count => {
                format!("{} of difference in {compared}.", counted(count, &format!("{new}cause")))
            }
        };
        if expected > 0 {
            text += &format!(" {} differed as expected, and ended there.", cases(expected));
        }
        if declined > 0 {
            text += &format!(" Declined in whole or in part: {} more.", HumanCount(declined));
        }
        text.extend(
            report.cut_short.iter().map(|asked| format!(" It was interrupted before {asked}.")),
        );
        text.extend(self.shortfalls().iter().map(|why| format!(" Fell short: {why}.")));
        text
    }
}

fn rule_row(row: &Row) -> [String; 7] {
    let counts = [row.agree, row.differ, row.expected, row.declined, row.untested];
    let [agree, differ, expected, declined, untested] = counts.map(|it| HumanCount(it).to_string());
    [row.rule.to_owned(), row.status.to_string(), agree, differ, expected, declined, untested]
}
