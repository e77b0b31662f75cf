//! A claim's file, read and checked, with its defaults filled in.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dune_core::cases::{Digest, FORMAT, Flaw};
use dune_core::support::text::suggest;
use serde::{Deserialize, Serialize};

use super::citation::Citation;
use super::experiment::Experiment;
use super::flaw;
use super::game::Game;
use super::keys::TypedStatement;
use super::verdict::Verdict;
use crate::input::typed::TypedFile;

const MOST_STATEMENTS: usize = 100;
const MOST_CITATIONS: usize = 100;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    #[serde(skip_serializing)]
    format: i64,
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub game: Game,
    #[serde(default)]
    pub mechanic: String,
    pub source: Option<String>,
    #[serde(default, skip_serializing)]
    pub citations: Vec<Citation>,
    #[serde(skip_serializing)]
    pub statements: Vec<Statement>,
    #[serde(skip)]
    pub file: TypedFile,
    /// The user's file, or none for a claim of the ledger.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub struct Statement {
    typed: TypedStatement,
    /// Its keys, compiled and laid over those of the statement that it is like.
    #[serde(skip)]
    pub experiment: Option<Experiment>,
}

impl Deref for Statement {
    type Target = TypedStatement;

    fn deref(&self) -> &TypedStatement {
        &self.typed
    }
}

impl Claim {
    pub fn parse(file: TypedFile, path: Option<PathBuf>) -> Result<Self> {
        let foreign = ("actions", "is a case, for `run`, or lacks the line `[[statements]]`");
        let typed = file.read_keys(&file.keys(1..=FORMAT, foreign)?.1)?;
        let mut claim = Self { file, path, ..typed };
        claim.complete().map_err(|(at, reason)| claim.file.error_at(&at, &reason))?;
        Ok(claim)
    }

    fn complete(&mut self) -> Result<(), Flaw> {
        fill_in(&mut self.id, id_from(Path::new(&self.file.name)));
        check_id(&self.id, "id")?;
        if !(1..=MOST_STATEMENTS).contains(&self.statements.len()) {
            let reason = format!("a claim has from 1 to {MOST_STATEMENTS} statements");
            return flaw("statements", reason);
        }
        if self.citations.len() > MOST_CITATIONS {
            return flaw("citations", format!("a claim has at most {MOST_CITATIONS} citations"));
        }
        for (n, citation) in self.citations.iter().enumerate() {
            citation.check().map_err(|(key, reason)| (format!("citations.{n}.{key}"), reason))?;
        }
        fill_in(&mut self.title, &self.statements[0].text);
        fill_in(&mut self.mechanic, "Other");
        for mut statement in std::mem::take(&mut self.statements) {
            statement.complete(self)?;
            self.statements.push(statement);
        }
        Ok(())
    }

    pub fn experiments(&self) -> impl Iterator<Item = &Experiment> {
        self.statements.iter().flat_map(|statement| &statement.experiment)
    }

    /// What is allowed, and makes a verdict say less than it seems to.
    pub fn warnings(&self) -> Vec<String> {
        let doubts = self.experiments().flat_map(Experiment::doubts);
        doubts.map(|(at, reason)| self.file.error_at(&at, &reason).to_string()).collect()
    }
}

impl Statement {
    /// `claim` has only the statements before this one.
    fn complete(&mut self, claim: &Claim) -> Result<(), Flaw> {
        let earlier = &claim.statements;
        let at = format!("statements.{}", earlier.len());
        fill_in(&mut self.typed.id, (earlier.len() + 1).to_string());
        check_id(&self.id, &format!("{at}.id"))?;
        if earlier.iter().any(|other| other.id == self.id) {
            return flaw(format!("{at}.id"), format!("two statements are called `{}`", self.id));
        }
        if self.text.trim().is_empty() {
            return flaw(format!("{at}.text"), "a statement needs its sentence");
        }
        let ids = Vec::from_iter(earlier.iter().map(|other| other.id.as_str()));
        check_known(&self.like, &ids, "earlier statement", format!("{at}.like"))?;
        check_known(&self.corrects, &ids, "earlier statement", format!("{at}.corrects"))?;
        let citations = Vec::from_iter(claim.citations.iter().map(Citation::name));
        check_known(self.cites.iter().flatten(), &citations, "citation", format!("{at}.cites"))?;

        let parent = self.like.as_ref().or(self.corrects.as_ref());
        let parent = earlier.iter().find(|other| Some(&other.id) == parent);
        self.typed.cites = self.typed.cites.take().or_else(|| parent?.cites.clone());
        self.typed.engine = self.typed.engine.take().or_else(|| parent?.engine.clone());
        if self.undecidable.is_none() {
            let inherited = parent.and_then(|it| it.experiment.clone()).unwrap_or_default();
            let experiment = Experiment { format: claim.format, at, ..inherited };
            let folder = claim.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
            self.experiment = Some(experiment.amended(self, claim.game, folder)?);
        } else if self.expect.is_some() {
            return flaw(format!("{at}.expect"), "give only one of `expect` and `undecidable`");
        }
        Ok(())
    }

    pub fn expected(&self) -> Verdict {
        let usual = if self.undecidable.is_some() { Verdict::Undecidable } else { Verdict::Holds };
        self.verdict.unwrap_or(usual)
    }

    pub fn rests_on(&self, citation: &Citation) -> bool {
        self.cites.as_ref().is_none_or(|names| names.iter().any(|name| name == citation.name()))
    }
}

fn fill_in(key: &mut String, default: impl Into<String>) {
    if key.is_empty() {
        *key = default.into();
    }
}

fn check_known<'a>(
    names: impl IntoIterator<Item = &'a String>,
    known: &[&str],
    sort: &str,
    at: String,
) -> Result<(), Flaw> {
    let Some(name) = names.into_iter().find(|it| !known.contains(&it.as_str())) else {
        return Ok(());
    };
    flaw(at, format!("no {sort} is called `{name}`. {}", suggest(name, known.iter().copied())))
}

fn is_id_letter(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-'
}

/// Ids become file names, addresses and words of a command.
fn check_id(id: &str, at: &str) -> Result<(), Flaw> {
    match id.len() <= 64 && id.chars().all(is_id_letter) && !id.starts_with('-') {
        true => Ok(()),
        false => flaw(at, "an id is up to 64 lower-case letters, digits and inner hyphens"),
    }
}

fn id_from(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let id: String = stem.chars().take(64).map(|c| if is_id_letter(c) { c } else { '-' }).collect();
    let id = Some(id.trim_matches('-')).filter(|id| !id.is_empty()).unwrap_or("claim");
    // An id can't spell other scripts, so a digest keeps such names apart.
    match stem.is_ascii() {
        true => id.to_owned(),
        false => format!("{id:.57}-{:.6}", Digest::of(stem.as_bytes()).to_string()),
    }
}
