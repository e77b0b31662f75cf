//! The judged claims as JSON.

use dune_core::sides::SideKind;
use serde::Serialize;

use super::{JudgedClaim, Summary};
use crate::claims::citation::Cited;
use crate::claims::claim::Claim;
use crate::claims::evidence::Evidence;
use crate::claims::example::Example;
use crate::claims::judged::{Count, JudgedStatement};
use crate::claims::verdict::Verdict;
use crate::report::Envelope;

#[derive(Serialize)]
struct SummaryJson<'a> {
    oracle: &'a SideKind,
    claims: Vec<ClaimJson<'a>>,
}

#[derive(Serialize)]
struct ClaimJson<'a> {
    #[serde(flatten)]
    claim: &'a Claim,
    citations: &'a [Cited<'a>],
    statements: Vec<StatementJson<'a>>,
}

#[derive(Serialize)]
struct StatementJson<'a> {
    id: &'a str,
    text: &'a str,
    verdict: Verdict,
    expected: Verdict,
    passed: bool,
    #[serde(flatten)]
    evidence: &'a Evidence,
    modes: &'a [Count],
    reason: Option<String>,
    corrects: Option<&'a str>,
    counterexample: Option<&'a Example>,
    command: String,
}

impl<'a> Summary<'a> {
    pub fn to_json(&'a self) -> impl Serialize {
        let claims = self.claims.iter().map(|JudgedClaim { claim, citations, statements }| {
            let statements = statements.iter().map(|it| self.statement_json(it)).collect();
            ClaimJson { claim, citations, statements }
        });
        let summary = SummaryJson { oracle: &self.sides.oracle, claims: claims.collect() };
        Envelope::new(self.passed(), summary)
    }

    fn statement_json(&self, entry: &'a JudgedStatement) -> StatementJson<'a> {
        let JudgedStatement { statement, result, .. } = entry;
        StatementJson {
            id: &statement.id,
            text: &statement.text,
            verdict: result.verdict,
            expected: statement.expected(),
            passed: entry.surprise().is_none(),
            evidence: &result.evidence,
            modes: &result.counts,
            reason: result.verdict.is_open().then(|| entry.grounds()),
            corrects: statement.corrects.as_deref(),
            counterexample: result.counterexample(),
            command: self.command(entry),
        }
    }
}
