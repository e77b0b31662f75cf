//! The judged claims, and whether they pass.

mod json;
mod text;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dune_core::cases::CaseFile;
use dune_core::sides::SideKind;
use dune_core::support::files::OutputFolder;
use dune_core::support::text::{program, shell_word};
use indicatif::HumanCount;

use super::citation::{Checkouts, Citation, Whereabouts};
use super::claim::{Claim, Method, Statement};
use super::file::Verdict;
use super::result::{Answered, Basis, StatementResult};
use super::space::in_words;

pub struct Summary<'a> {
    pub claims: Vec<JudgedClaim<'a>>,
    pub oracle: SideKind,
    /// What a later command needs in order to try the same cases.
    pub flags: String,
    /// The part of those that `run` needs too.
    pub data_flag: String,
    /// The hash of the user's scripts.
    pub data: Option<String>,
    /// Where each counterexample is saved, by its usual name.
    saved: BTreeMap<String, PathBuf>,
}

pub struct JudgedClaim<'a> {
    pub claim: &'a Claim,
    pub statements: Vec<JudgedStatement<'a>>,
    pub citations: Vec<(&'a Citation, Whereabouts)>,
}

pub struct JudgedStatement<'a> {
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub result: StatementResult,
}

impl<'a> JudgedClaim<'a> {
    pub fn corrections_of(
        &self,
        entry: &JudgedStatement,
    ) -> impl Iterator<Item = &JudgedStatement<'a>> {
        let id = Some(&entry.statement.id);
        self.statements.iter().filter(move |other| other.statement.corrects.as_ref() == id)
    }
}

impl JudgedStatement<'_> {
    /// In one mode or in all.
    pub fn has_failed(&self) -> bool {
        matches!(self.result.verdict, Verdict::Refuted | Verdict::ModeDependent)
    }

    pub fn is_as_expected(&self) -> bool {
        self.result.verdict == self.statement.expected && !self.result.contradicts_recording
    }

    /// Why the statement fails the run.
    pub fn surprise(&self) -> Option<String> {
        if self.result.contradicts_recording {
            return Some(
                "The engine no longer answers these cases as OpenDUNE was recorded to.".into(),
            );
        }
        (!self.is_as_expected()).then(|| format!("The claim expects: {}.", self.statement.expected))
    }

    /// How it was tried and by whom, or why it can't be.
    pub fn grounds(&self) -> String {
        if let Some(obstacle) = &self.result.obstacle {
            return format!("The mod keeps it from being tried: {obstacle}");
        }
        match &self.statement.method {
            Method::Undecidable(reason) => reason.clone(),
            Method::Experiment(_) if self.result.verdict == Verdict::Undecidable => format!(
                "Half or more of its cases are undefined; rule those out with `when`. {}.",
                self.result.extent()
            ),
            Method::Experiment(_) if self.result.verdict == Verdict::DependsOnScripts => format!(
                "The game's scripts would decide this, and none ran. Give your own with --data DIR, or choose some \
                 with `world.scripts = \"stand-in\"` or `\"idle\"`. With none: {} ({}).",
                self.result.extent(),
                self.result.basis
            ),
            Method::Experiment(experiment) if experiment.is_premise => {
                let model = match self.result.verdict {
                    Verdict::Holds => "is built to agree",
                    _ => "does not agree",
                };
                format!("Only the source says so, and the model {model}. {}.", self.result.extent())
            }
            Method::Experiment(_) => format!("{} ({}).", self.result.extent(), self.result.basis),
        }
    }

    pub fn case_name(&self) -> String {
        format!("{}.{}.toml", self.claim.id, self.statement.id)
    }

    /// A case as it is typed. One of Dune II is a file that `run` replays.
    pub fn case_text(&self, answered: &Answered) -> String {
        match answered {
            Answered::Game(run) => {
                let mut file = CaseFile::new(None, &run.case);
                file.question = Some(format!("Is this true? {}", self.statement.text));
                file.to_toml()
            }
            Answered::Model { input, .. } => in_words(input),
        }
    }

    /// The counterexample's file, if `run` can replay it.
    pub fn replayable(&self) -> Option<String> {
        let answered = &self.result.counterexample()?.answered;
        answered.of_game().map(|_| self.case_text(answered))
    }
}

impl<'a> Summary<'a> {
    pub fn new(
        claims: &'a [Claim],
        results: Vec<StatementResult>,
        checkouts: &Checkouts,
        oracle: SideKind,
        flags: String,
    ) -> Self {
        let mut results = results.into_iter();
        let judged = |claim: &'a Claim| {
            let paired = claim.statements.iter().zip(&mut results);
            JudgedClaim {
                claim,
                statements: paired
                    .map(|(statement, result)| JudgedStatement { claim, statement, result })
                    .collect(),
                citations: claim
                    .citations
                    .iter()
                    .map(|cited| (cited, checkouts.find(cited)))
                    .collect(),
            }
        };
        Self {
            claims: claims.iter().map(judged).collect(),
            oracle,
            flags,
            data_flag: String::new(),
            data: None,
            saved: BTreeMap::new(),
        }
    }

    pub fn statements(&self) -> impl Iterator<Item = &JudgedStatement<'a>> {
        self.claims.iter().flat_map(|judged| &judged.statements)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.statements().filter(|entry| entry.result.verdict == verdict).count()
    }

    pub fn cases(&self) -> HumanCount {
        HumanCount(self.statements().map(|entry| entry.result.cases()).sum())
    }

    fn whereabouts(&self) -> impl Iterator<Item = &Whereabouts> {
        self.claims.iter().flat_map(|judged| &judged.citations).map(|(_, found)| found)
    }

    pub fn passed(&self) -> bool {
        self.statements().all(JudgedStatement::is_as_expected)
            && !self.whereabouts().any(|found| matches!(found, Whereabouts::Changed(_)))
    }

    pub fn save_counterexamples(&mut self, out: &Path) -> Result<()> {
        let mut folder = OutputFolder::open(out, "cases");
        let files = self.statements().filter_map(|it| Some((it.case_name(), it.replayable()?)));
        for (name, text) in Vec::from_iter(files) {
            let path = folder.write_beside(&name, text.as_bytes())?;
            self.saved.insert(name, path);
        }
        Ok(())
    }

    fn saved(&self, entry: &JudgedStatement) -> Option<&PathBuf> {
        self.saved.get(&entry.case_name())
    }

    /// The command that judges a statement again.
    pub fn command(&self, JudgedStatement { claim, statement, .. }: &JudgedStatement) -> String {
        let name =
            claim.path.as_deref().map_or(format!("{}/{}", claim.id, statement.id), shell_word);
        format!("{} claims {name}{}", program(), self.flags)
    }

    /// Who answered how many statements.
    pub fn oracles(&self) -> Vec<String> {
        let (blocked, tried): (Vec<_>, Vec<_>) =
            self.statements().map(|entry| &entry.result).partition(|it| it.obstacle.is_some());
        let mut bases: Vec<_> = tried.iter().map(|result| result.basis).collect();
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
        let data = self.data.as_deref().map(own_scripts);
        bases.chunk_by(|one, other| one == other).map(told).chain(blocked).chain(data).collect()
    }
}

pub(super) fn own_scripts(hash: &str) -> String {
    format!("Your own scripts, {hash}, ran in place of idle and stand-in ones.")
}
