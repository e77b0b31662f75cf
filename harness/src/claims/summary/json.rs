//! The judged claims as JSON.

use serde_json::{Value, json};

use super::{Finding, Judged, Summary};
use crate::claims::citation::{Citation, Whereabouts};
use crate::claims::file::Verdict;
use crate::claims::ruling::Played;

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
        let claim = |Judged { claim, findings, citations }: &Judged| {
            json!({"id": claim.id, "title": claim.title, "game": claim.game,
                   "mechanic": claim.mechanic, "source": claim.source,
                   "citations": Value::from_iter(citations.iter().map(citation)),
                   "statements": Value::from_iter(findings.iter().map(|it| self.finding_json(it)))})
        };
        json!({"format": 1, "passed": self.passed(), "oracle": self.oracle.to_json(),
               "claims": Value::from_iter(self.claims.iter().map(claim))})
    }

    fn finding_json(&self, finding: &Finding) -> Value {
        let Finding { statement, ruling, .. } = finding;
        let counterexample = ruling.counterexample().map(|exhibit| {
            let (case, file) = match &exhibit.played {
                Played::Game(run) => {
                    (json!(run.case), Some(self.saved(finding).display().to_string()))
                }
                Played::Model { input, .. } => (input.clone(), None),
            };
            json!({"values": Value::from_iter(exhibit.values.clone()),
                   "readings": Value::from_iter(exhibit.readings.clone()),
                   "case": case, "file": file})
        });
        let reason = (ruling.verdict == Verdict::Undecidable).then(|| finding.grounds());
        json!({"id": statement.id, "text": statement.text, "verdict": ruling.verdict,
               "expected": statement.expected, "passed": finding.is_as_expected(),
               "cases": ruling.cases(), "oracle": ruling.basis,
               "exhaustive": reason.is_none() && ruling.sample.is_none(), "seed": ruling.sample,
               "modes": ruling.counts, "undefined": ruling.undefined, "reason": reason,
               "corrects": statement.corrects, "counterexample": counterexample,
               "command": self.command(finding)})
    }
}
