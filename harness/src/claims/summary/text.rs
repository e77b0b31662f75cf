//! The judged claims for a terminal.

use std::path::Path;

use dune_core::sides::{SideKind, Sides};
use dune_core::support::text::{plain, program, shell_word};
use strum::VariantArray;

use super::{JudgedClaim, Summary};
use crate::claims::answered::Answered;
use crate::claims::citation::{Cited, Status};
use crate::claims::judged::JudgedStatement;
use crate::claims::values::assignments;
use crate::claims::verdict::Verdict;

impl Summary<'_> {
    /// In brief, a statement that holds as expected is only counted.
    pub fn to_text(&self, brief: bool) -> String {
        let paragraphs = self.claims.iter().flat_map(|judged| self.paragraph(judged, brief));
        paragraphs.chain(self.totals(brief)).map(|line| plain(&line) + "\n").collect()
    }

    fn paragraph(&self, judged: &JudgedClaim, brief: bool) -> Vec<String> {
        let JudgedClaim { claim, statements, citations } = judged;
        let mut lines = vec![format!("{} ({}, {})", claim.id, claim.game, claim.mechanic)];
        let mut add = |label: &str, text: &str| lines.push(format!("  {label:15} {text}"));
        let is_brief = |entry: &JudgedStatement| brief && entry.surprise().is_none();
        let (quiet, told): (Vec<_>, Vec<_>) = statements.iter().partition(|entry| {
            let result = &entry.result;
            is_brief(entry)
                && result.verdict == Verdict::Holds
                && result.evidence.caveats.is_empty()
        });
        if !quiet.is_empty() {
            add("holds", &format!("{} of {} statements", quiet.len(), statements.len()));
        }
        for entry in told {
            add(&entry.result.verdict.to_string(), entry.statement.text.trim());
            if !is_brief(entry) {
                self.details(entry).for_each(|line| add("", &line));
            }
            entry.result.evidence.caveats.iter().for_each(|it| add("", &format!("Caveat: {it}")));
        }
        for Cited { citation, status, remark, .. } in citations {
            if let Status::Moved | Status::Changed = status {
                add("citation", &format!("{citation} {remark}"));
            }
        }
        lines.push(String::new());
        lines
    }

    fn details(&self, entry: &JudgedStatement) -> impl Iterator<Item = String> {
        let mut lines = vec![entry.grounds()];
        if let Some(example) = entry.result.counterexample() {
            if !example.values.is_empty() {
                lines.push(format!("Smallest counterexample: {}", assignments(&example.values)));
            }
            lines.extend(example.readings.chunks(1).map(|one| format!("  {}", assignments(one))));
            let data = Sides { oracle: SideKind::Engine, ..self.sides.clone() }.flags();
            lines.push(match (&example.answered, example.file.as_deref().map(Path::new)) {
                (_, Some(file)) => format!("Replay: {} run {}{data}", program(), shell_word(file)),
                (Answered::Game(_), None) => "Its case could not be saved.".to_owned(),
                (model, None) => format!("The model's input: {}", entry.case_text(model)),
            });
        }
        lines.into_iter().chain(entry.surprise())
    }

    fn totals(&self, brief: bool) -> Vec<String> {
        let verdicts = Verdict::VARIANTS.iter().map(|&it| format!("{it} {}", self.count(it)));
        let verdicts = Vec::from_iter(verdicts).join(", ");
        let (statements, cases) = (self.statements().count(), self.cases());
        let mut lines = vec![format!("Statements: {statements} ({verdicts}). Cases: {cases}.")];
        lines.extend(self.oracles());
        let mut statuses = Vec::from_iter(self.citations().map(|cited| cited.status));
        statuses.sort();
        let counts = statuses.chunk_by(PartialEq::eq).map(|it| format!("{} {}", it.len(), it[0]));
        if !statuses.is_empty() {
            lines.push(format!("Citations: {}.", Vec::from_iter(counts).join(", ")));
        }
        lines.push(match self.statements().filter_map(JudgedStatement::surprise).count() {
            0 if !self.passed() => "FAILED: a citation has changed.".to_owned(),
            0 if brief => format!(
                "Every verdict is as the ledger expects. For details: {} claims ID",
                program()
            ),
            0 => "Every verdict is as expected.".to_owned(),
            others => format!("FAILED: {others} of the verdicts not as expected."),
        });
        lines
    }
}
