//! The judged claims, and whether they pass.

mod json;
mod text;

use std::path::{Path, PathBuf};

use anyhow::Result;
use dune_core::sides::Sides;
use dune_core::support::files::OutputFolder;
use dune_core::support::text::{program, shell_word};
use indicatif::HumanCount;

use super::citation::{Cited, Status};
use super::claim::Claim;
use super::evidence::Basis;
use super::judged::JudgedStatement;
use super::setting::Setting;
use super::verdict::Verdict;

pub struct Summary<'a> {
    pub claims: Vec<JudgedClaim<'a>>,
    pub sides: Sides,
    pub setting: Setting,
    /// What a later command needs, besides the sides, in order to try the same cases.
    pub flags: String,
}

pub struct JudgedClaim<'a> {
    pub claim: &'a Claim,
    pub statements: Vec<JudgedStatement<'a>>,
    pub citations: Vec<Cited<'a>>,
}

impl<'a> JudgedClaim<'a> {
    /// Deals the statements out to their claims, and looks for the cited lines.
    pub fn all(
        claims: &'a [Claim],
        statements: Vec<JudgedStatement<'a>>,
        checkouts: &[(String, PathBuf)],
    ) -> Vec<Self> {
        let mut statements = statements.into_iter();
        let judged = |claim: &'a Claim| Self {
            claim,
            statements: statements.by_ref().take(claim.statements.len()).collect(),
            citations: claim.citations.iter().map(|it| it.look_in(checkouts)).collect(),
        };
        claims.iter().map(judged).collect()
    }

    pub fn corrections_of(&self, id: &str) -> impl Iterator<Item = &JudgedStatement<'a>> {
        self.statements.iter().filter(move |it| it.statement.corrects.as_deref() == Some(id))
    }
}

impl<'a> Summary<'a> {
    pub fn statements(&self) -> impl Iterator<Item = &JudgedStatement<'a>> {
        self.claims.iter().flat_map(|judged| &judged.statements)
    }

    pub fn citations(&self) -> impl Iterator<Item = &Cited<'a>> {
        self.claims.iter().flat_map(|judged| &judged.citations)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.statements().filter(|entry| entry.result.verdict == verdict).count()
    }

    pub fn failures(&self) -> usize {
        self.statements().filter(|entry| entry.result.verdict.is_failure()).count()
    }

    pub fn cases(&self) -> HumanCount {
        HumanCount(self.statements().map(|entry| entry.result.evidence.cases).sum())
    }

    pub fn passed(&self) -> bool {
        self.statements().all(|entry| entry.surprise().is_none())
            && self.citations().all(|cited| cited.status != Status::Changed)
    }

    pub fn save_counterexamples(&mut self, out: &Path) -> Result<()> {
        let mut folder = OutputFolder::open(out, "cases");
        for entry in self.claims.iter_mut().flat_map(|judged| &mut judged.statements) {
            let Some(text) = entry.replayable() else { continue };
            let path = folder.write_beside(&entry.case_name(), text.as_bytes())?;
            if let Some(example) = &mut entry.result.example {
                example.file = Some(path.display().to_string());
            }
        }
        Ok(())
    }

    /// The command that judges a statement again.
    fn command(&self, JudgedStatement { claim, statement, .. }: &JudgedStatement) -> String {
        let name =
            claim.path.as_deref().map_or(format!("{}/{}", claim.id, statement.id), shell_word);
        format!("{} claims {name}{}{}", program(), self.flags, self.sides.flags())
    }

    /// Who answered how many statements.
    pub fn oracles(&self) -> Vec<String> {
        let results = self.statements().map(|entry| &entry.result);
        let mut kinds =
            Vec::from_iter(results.map(|it| (it.obstacle.is_some(), it.evidence.basis)));
        kinds.sort();
        let family = self.sides.family();
        let told = |same: &[_]| match (same.len(), same[0]) {
            (n, (true, _)) if family.is_followed() => {
                format!("{n} that the mod keeps from being tried.")
            }
            (n, (true, _)) => format!("{n} that {family} keeps from being tried."),
            (n, (_, Basis::None)) => format!("{n} that no case can settle."),
            (n, (_, Basis::SourceOnly)) => format!("{n} with only their source's word for them."),
            (n, (_, basis)) => format!("{n} answered by {}.", basis.answerer(&self.sides.oracle)),
        };
        kinds.chunk_by(PartialEq::eq).map(told).chain(self.setting.own_scripts()).collect()
    }
}
