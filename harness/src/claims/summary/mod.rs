//! The judged claims, and whether they pass.

mod json;
mod text;

use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::HumanCount;

use super::citation::{Checkouts, Citation, Whereabouts};
use super::claim::{Claim, Method, Statement};
use super::file::Verdict;
use super::ruling::{Basis, Played, Ruling};
use super::space::in_words;
use crate::case::CaseFile;
use crate::files::{program, shell_word, write_whole};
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
        if let Some(obstacle) = &self.ruling.obstacle {
            return format!("The mod keeps it from being tried: {obstacle}");
        }
        match &self.statement.method {
            Method::Undecidable(reason) => reason.clone(),
            Method::Experiment(experiment) if experiment.is_premise => {
                let model = match self.ruling.verdict {
                    Verdict::Holds => "is built to agree",
                    _ => "does not agree",
                };
                format!("Only the source says so, and the model {model}. {}.", self.ruling.extent())
            }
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

    fn whereabouts(&self) -> impl Iterator<Item = &Whereabouts> {
        self.claims.iter().flat_map(|judged| &judged.citations).map(|(_, found)| found)
    }

    pub fn passed(&self) -> bool {
        self.findings().all(Finding::is_as_expected)
            && !self.whereabouts().any(|found| matches!(found, Whereabouts::Changed(_)))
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
        let (blocked, heard): (Vec<_>, Vec<_>) =
            self.findings().map(|finding| &finding.ruling).partition(|it| it.obstacle.is_some());
        let mut bases: Vec<_> = heard.iter().map(|ruling| ruling.basis).collect();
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
        let blocked = (!blocked.is_empty())
            .then(|| format!("{} that the mod keeps from being tried.", blocked.len()));
        bases.chunk_by(|one, other| one == other).map(told).chain(blocked).collect()
    }
}
