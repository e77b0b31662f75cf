//! The judged claims as JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use dune_core::cases::Case;
use dune_core::sides::SideKind;
use serde::Serialize;
use serde_json::Value;

use super::{JudgedClaim, JudgedStatement, Summary};
use crate::claims::citation::{Citation, Whereabouts};
use crate::claims::file::{Game, Verdict};
use crate::claims::result::{Answered, Basis, Count};
use crate::report::Envelope;

#[derive(Serialize)]
struct SummaryJson<'a> {
    oracle: &'a SideKind,
    claims: Vec<ClaimJson<'a>>,
}

#[derive(Serialize)]
struct ClaimJson<'a> {
    id: &'a str,
    title: &'a str,
    game: Game,
    mechanic: &'a str,
    source: Option<&'a str>,
    citations: Vec<CitationJson<'a>>,
    statements: Vec<StatementJson<'a>>,
}

#[derive(Serialize)]
struct CitationJson<'a> {
    #[serde(flatten)]
    citation: &'a Citation,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_to: Option<usize>,
}

#[derive(Serialize)]
struct StatementJson<'a> {
    id: &'a str,
    text: &'a str,
    verdict: Verdict,
    expected: Verdict,
    passed: bool,
    cases: u64,
    oracle: Basis,
    exhaustive: bool,
    seed: Option<u64>,
    varied_seeds: &'a [&'a str],
    modes: &'a [Count],
    undefined: u64,
    reason: Option<String>,
    caveats: &'a [&'a str],
    corrects: Option<&'a str>,
    counterexample: Option<CounterexampleJson<'a>>,
    command: String,
}

#[derive(Serialize)]
struct CounterexampleJson<'a> {
    values: BTreeMap<String, Value>,
    readings: BTreeMap<String, Value>,
    case: CaseJson<'a>,
    file: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum CaseJson<'a> {
    Game(&'a Case),
    Model(&'a Value),
}

impl Summary<'_> {
    pub fn to_json(&self) -> impl Serialize {
        let claims = self.claims.iter().map(|it| self.claim_json(it)).collect();
        Envelope::new(self.passed(), SummaryJson { oracle: &self.oracle, claims })
    }

    fn claim_json<'a>(&'a self, judged: &'a JudgedClaim) -> ClaimJson<'a> {
        let JudgedClaim { claim, statements, citations } = judged;
        let citations = citations.iter().map(|(citation, found)| CitationJson {
            citation,
            status: found.status(),
            moved_to: if let Whereabouts::Moved(line, _) = found { Some(*line) } else { None },
        });
        ClaimJson {
            id: &claim.id,
            title: &claim.title,
            game: claim.game,
            mechanic: &claim.mechanic,
            source: claim.source.as_deref(),
            citations: citations.collect(),
            statements: statements.iter().map(|it| self.statement_json(it)).collect(),
        }
    }

    fn statement_json<'a>(&'a self, entry: &'a JudgedStatement) -> StatementJson<'a> {
        let JudgedStatement { statement, result, .. } = entry;
        let counterexample = result.counterexample().map(|example| CounterexampleJson {
            values: example.values.iter().cloned().collect(),
            readings: example.readings.iter().cloned().collect(),
            case: match &example.answered {
                Answered::Game(run) => CaseJson::Game(&run.case),
                Answered::Model { input, .. } => CaseJson::Model(input),
            },
            file: self.saved(entry).map(|path| path.to_string_lossy()),
        });
        let seed = result.sampling.sample_seed().filter(|_| result.cases() > 0);
        let is_open = matches!(result.verdict, Verdict::Undecidable | Verdict::DependsOnScripts);
        StatementJson {
            id: &statement.id,
            text: &statement.text,
            verdict: result.verdict,
            expected: statement.expected,
            passed: entry.is_as_expected(),
            cases: result.cases(),
            oracle: result.basis,
            exhaustive: !is_open && seed.is_none(),
            seed,
            varied_seeds: &result.sampling.varied_seeds,
            modes: &result.counts,
            undefined: result.undefined,
            reason: is_open.then(|| entry.grounds()),
            caveats: &result.caveats,
            corrects: statement.corrects.as_deref(),
            counterexample,
            command: self.command(entry),
        }
    }
}
