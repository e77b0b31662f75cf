//! The judged claims, for a terminal and as JSON.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::citation::{Checkouts, Citation, Whereabouts};
use super::claim::{Claim, Method, Statement};
use super::file::Verdict;
use super::ruling::{Basis, Played, Ruling, assignments};
use super::space::in_words;
use crate::case::CaseFile;
use crate::files::{plain, program, shell_word, write_whole};
use crate::report::Oracle;

pub struct Summary<'a> {
    pub claims: Vec<Judged<'a>>,
    pub oracle: Oracle,
    /// What a later command needs in order to try the same cases.
    pub flags: String,
    /// Where counterexamples are saved.
    out: PathBuf,
}

pub struct Judged<'a> {
    pub claim: &'a Claim,
    pub findings: Vec<Finding<'a>>,
    pub citations: Vec<(&'a Citation, Whereabouts)>,
}

pub struct Finding<'a> {
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub ruling: Ruling,
}

impl Finding<'_> {
    pub fn is_as_expected(&self) -> bool {
        self.ruling.verdict == self.statement.expected && !self.ruling.contradicts_recording
    }

    /// Why the finding fails the run.
    pub fn surprise(&self) -> Option<String> {
        if self.ruling.contradicts_recording {
            return Some(
                "The engine no longer answers these cases as OpenDUNE was recorded to.".into(),
            );
        }
        (!self.is_as_expected()).then(|| format!("The claim expects: {}.", self.statement.expected))
    }

    /// How it was tried and by whom, or why it can't be.
    pub fn grounds(&self) -> String {
        match &self.statement.method {
            Method::Undecidable(reason) => reason.clone(),
            _ if self.ruling.obstacle.is_some() => format!(
                "The mod keeps it from being tried: {}",
                self.ruling.obstacle.as_deref().unwrap_or_default()
            ),
            Method::Experiment(experiment) if experiment.is_premise => format!(
                "Only the source says so, and the model is built to agree. {}.",
                self.ruling.extent()
            ),
            Method::Experiment(_) => format!("{} ({}).", self.ruling.extent(), self.ruling.basis),
        }
    }

    pub fn case_name(&self) -> String {
        format!("{}.{}.toml", self.claim.id, self.statement.id)
    }

    /// A case as it is typed. One of Dune II is a file that `run` replays.
    pub fn case_text(&self, played: &Played) -> String {
        match played {
            Played::Game(run) => {
                let mut file = CaseFile::new(None, &run.case);
                file.question = Some(format!("Is this true? {}", self.statement.text));
                file.to_toml()
            }
            Played::Model { input, .. } => in_words(input),
        }
    }

    /// The counterexample's file, if `run` can replay it.
    pub fn replayable(&self) -> Option<String> {
        let played = &self.ruling.counterexample()?.played;
        played.run().map(|_| self.case_text(played))
    }
}

impl<'a> Summary<'a> {
    pub fn new(
        claims: &'a [Claim],
        rulings: Vec<Ruling>,
        checkouts: &Checkouts,
        oracle: Oracle,
        flags: String,
        out: &Path,
    ) -> Self {
        let mut rulings = rulings.into_iter();
        let judged = |claim: &'a Claim| {
            let paired = claim.statements.iter().zip(&mut rulings);
            Judged {
                claim,
                findings: paired
                    .map(|(statement, ruling)| Finding { claim, statement, ruling })
                    .collect(),
                citations: claim
                    .citations
                    .iter()
                    .map(|cited| (cited, checkouts.find(cited)))
                    .collect(),
            }
        };
        Self { claims: claims.iter().map(judged).collect(), oracle, flags, out: out.to_owned() }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding<'a>> {
        self.claims.iter().flat_map(|judged| &judged.findings)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.findings().filter(|finding| finding.ruling.verdict == verdict).count()
    }

    pub fn cases(&self) -> HumanCount {
        HumanCount(self.findings().map(|finding| finding.ruling.cases()).sum())
    }

    fn citations_that_are(&self, status: &str) -> usize {
        let citations = self.claims.iter().flat_map(|judged| &judged.citations);
        citations.filter(|(_, found)| found.status() == status).count()
    }

    pub fn passed(&self) -> bool {
        self.findings().all(Finding::is_as_expected) && self.citations_that_are("changed") == 0
    }

    pub fn save_counterexamples(&self) -> Result<()> {
        let files = self.findings().filter_map(|it| Some((self.saved(it), it.replayable()?)));
        files.into_iter().try_for_each(|(path, text)| write_whole(&path, text.as_bytes()))
    }

    fn saved(&self, finding: &Finding) -> PathBuf {
        self.out.join(finding.case_name())
    }

    /// The command that judges a statement again.
    pub fn command(&self, Finding { claim, statement, .. }: &Finding) -> String {
        let name =
            claim.path.as_deref().map_or(format!("{}/{}", claim.id, statement.id), shell_word);
        format!("{} claims {name}{}", program(), self.flags)
    }

    /// Who answered how many statements.
    pub fn witnesses(&self) -> Vec<String> {
        let mut bases: Vec<_> = self.findings().map(|finding| finding.ruling.basis).collect();
        bases.sort();
        let told = |same: &[Basis]| match same[0] {
            Basis::Live | Basis::Recorded => format!("{} answered by {}.", same.len(), self.oracle),
            Basis::Engine => format!(
                "{} answered by the engine only. Give --opendune DIR to ask OpenDUNE.",
                same.len()
            ),
            Basis::Model => {
                format!("{} answered by a model of another game, not by the game.", same.len())
            }
            Basis::None => format!("{} that no case can settle.", same.len()),
            Basis::SourceOnly => {
                format!("{} with only their source's word for them.", same.len())
            }
        };
        bases.chunk_by(|one, other| one == other).map(told).collect()
    }

    /// In brief, a statement that holds as expected is only counted.
    pub fn to_text(&self, brief: bool) -> String {
        let mut text = String::new();
        self.write(&mut text, brief).expect("a string takes any text");
        text.lines().map(|line| plain(line) + "\n").collect()
    }

    fn write(&self, text: &mut String, brief: bool) -> fmt::Result {
        for Judged { claim, findings, citations } in &self.claims {
            let about = plain(&format!("{}, {}", claim.game, claim.mechanic));
            writeln!(text, "{} ({about})", claim.id)?;
            let is_quiet = |finding: &&Finding| {
                brief && finding.is_as_expected() && finding.ruling.verdict == Verdict::Holds
            };
            let (quiet, told): (Vec<_>, Vec<_>) = findings.iter().partition(is_quiet);
            if !quiet.is_empty() {
                writeln!(text, "  {:16}{} of {} statements", "holds", quiet.len(), findings.len())?;
            }
            for finding in told {
                writeln!(
                    text,
                    "  {:16}{}",
                    finding.ruling.verdict,
                    plain(finding.statement.text.trim())
                )?;
                if !brief || !finding.is_as_expected() {
                    self.details(finding)
                        .try_for_each(|line| writeln!(text, "{:18}{}", "", plain(&line)))?;
                }
            }
            for (citation, found) in citations {
                if let Whereabouts::Moved(..) | Whereabouts::Changed(_) = found {
                    writeln!(text, "  {:16}{}", "citation", plain(&format!("{citation} {found}")))?;
                }
            }
            writeln!(text)?;
        }
        let verdicts = Verdict::ALL.map(|verdict| format!("{verdict} {}", self.count(verdict)));
        let (statements, cases) = (self.findings().count(), self.cases());
        writeln!(text, "Statements: {statements} ({}). Cases: {cases}.", verdicts.join(", "))?;
        self.witnesses().iter().try_for_each(|line| writeln!(text, "{line}"))?;
        let citations =
            ["in-place", "moved", "changed", "unchecked"].into_iter().filter_map(|status| {
                Some(self.citations_that_are(status))
                    .filter(|&n| n > 0)
                    .map(|n| format!("{n} {status}"))
            });
        if let citations @ [_, ..] = &citations.collect::<Vec<_>>()[..] {
            writeln!(text, "Citations: {}.", citations.join(", "))?;
        }
        match self.findings().filter(|finding| !finding.is_as_expected()).count() {
            0 if !self.passed() => writeln!(text, "FAILED: a citation has changed."),
            0 if brief => writeln!(
                text,
                "Every verdict is as the ledger expects. For details: {} claims ID",
                program()
            ),
            0 => writeln!(text, "Every verdict is as expected."),
            others => writeln!(text, "FAILED: {others} of the verdicts not as expected."),
        }
    }

    fn details(&self, finding: &Finding) -> impl Iterator<Item = String> {
        let mut lines = vec![finding.grounds()];
        if let Some(exhibit) = finding.ruling.counterexample() {
            lines.push(format!("Smallest counterexample: {}", assignments(&exhibit.values)));
            lines.extend(exhibit.readings.chunks(1).map(|one| format!("  {}", assignments(one))));
            lines.push(match &exhibit.played {
                Played::Game(_) => {
                    format!("Replay: {} run {}", program(), shell_word(&self.saved(finding)))
                }
                model => format!("The model's input: {}", finding.case_text(model)),
            });
        }
        lines.into_iter().chain(finding.surprise())
    }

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
        let reason =
            (ruling.verdict == super::file::Verdict::Undecidable).then(|| finding.grounds());
        json!({"id": statement.id, "text": statement.text, "verdict": ruling.verdict,
               "expected": statement.expected, "passed": finding.is_as_expected(),
               "cases": ruling.cases(), "oracle": ruling.basis,
               "exhaustive": reason.is_none() && ruling.sample.is_none(), "seed": ruling.sample,
               "modes": ruling.counts, "undefined": ruling.undefined, "reason": reason,
               "corrects": statement.corrects, "counterexample": counterexample,
               "command": self.command(finding)})
    }
}
