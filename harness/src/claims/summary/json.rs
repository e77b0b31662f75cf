//! The judged claims as JSON.

use serde_json::{Value, json};

use super::{JudgedClaim, JudgedStatement, Summary};
use crate::claims::citation::{Citation, Whereabouts};
use crate::claims::file::Verdict;
use crate::claims::result::Answered;

impl Summary<'_> {
    pub fn to_json(&self) -> Value {
        let citation = |(citation, found): &(&Citation, Whereabouts)| {
            let mut entry = json!(citation);
            entry["status"] = found.status().into();
            if let Whereabouts::Moved(line, _) = found {
                entry["moved_to"] = (*line).into();
            }
            entry
        };
        let claim = |JudgedClaim { claim, statements, citations }: &JudgedClaim| {
            json!({"id": claim.id, "title": claim.title, "game": claim.game,
                   "mechanic": claim.mechanic, "source": claim.source,
                   "citations": Value::from_iter(citations.iter().map(citation)),
                   "statements": Value::from_iter(statements.iter().map(|it| self.statement_json(it)))})
        };
        json!({"format": 1, "passed": self.passed(), "oracle": self.oracle,
               "claims": Value::from_iter(self.claims.iter().map(claim))})
    }

    fn statement_json(&self, entry: &JudgedStatement) -> Value {
        let JudgedStatement { statement, result, .. } = entry;
        let counterexample = result.counterexample().map(|example| {
            let (case, file) = match &example.answered {
                Answered::Game(run) => {
                    (json!(run.case), self.saved(entry).map(|path| path.display().to_string()))
                }
                Answered::Model { input, .. } => (input.clone(), None),
            };
            json!({"values": Value::from_iter(example.values.clone()),
                   "readings": Value::from_iter(example.readings.clone()),
                   "case": case, "file": file})
        });
        let seed = result.sampling.sample_seed().filter(|_| result.cases() > 0);
        let reason = matches!(result.verdict, Verdict::Undecidable | Verdict::DependsOnScripts)
            .then(|| entry.grounds());
        json!({"id": statement.id, "text": statement.text, "verdict": result.verdict,
               "expected": statement.expected, "passed": entry.is_as_expected(),
               "cases": result.cases(), "oracle": result.basis,
               "exhaustive": reason.is_none() && seed.is_none(), "seed": seed,
               "varied_seeds": result.sampling.varied_seeds,
               "modes": result.counts, "undefined": result.undefined, "reason": reason,
               "caveats": result.caveats, "corrects": statement.corrects, "counterexample": counterexample,
               "command": self.command(entry)})
    }
}
