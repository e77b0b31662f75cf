//! A case on which the sides differ, and its file.

use std::path::{Path, PathBuf};

use crate::cases::{Case, CaseFile, Difference};
use crate::rules::Rule;
use crate::support::files::OutputFolder;

/// The cases of a rule that first differ in the same field, and the smallest of them.
#[derive(Clone)]
pub struct Failure {
    pub rule: &'static Rule,
    pub case: Case,
    pub difference: Difference,
    pub count: u64,
    /// The file, or why there is none.
    pub saved: Result<PathBuf, String>,
    /// The file with the oracle's screen.
    pub picture: Option<PathBuf>,
}

impl Failure {
    pub fn new(rule: &'static Rule, case: Case, difference: Difference, count: u64) -> Self {
        Self { rule, case, difference, count, saved: Err(String::new()), picture: None }
    }

    /// A case that the game leaves undefined, named after its refusal, with no answer.
    pub fn undefined(rule: &'static Rule, case: Case, refusal: &str) -> Self {
        Self::new(rule, case, Difference { field: refusal.to_owned(), ..Difference::default() }, 1)
    }

    pub fn text(&self) -> String {
        let mut file = CaseFile::new(Some(self.rule.name), &self.case);
        file.opendune_answer = self.difference.oracle_answer;
        file.to_toml()
    }

    /// The name comes from the case first saved, so no other run's failure is overwritten.
    /// If the disk is full, what was saved before stays, and the report prints the case.
    pub fn save(&mut self, folder: &Path) {
        let field = self.difference.field.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let fresh =
            format!("{}-{field}-{:.6}.toml", self.rule.name, self.case.digest().to_string());
        let earlier = self.saved.as_ref().ok().and_then(|path| path.file_name()?.to_str());
        let mut folder = OutputFolder::open(folder, "cases");
        match folder.write_beside(earlier.unwrap_or(&fresh), self.text().as_bytes()) {
            Ok(path) => self.saved = Ok(path),
            Err(error) if self.saved.is_err() => self.saved = Err(format!("{error:#}")),
            Err(_) => {}
        }
        let png = self.difference.picture.as_ref().and_then(|it| it.to_png().ok());
        let name = self.saved.as_ref().ok().and_then(|path| path.file_stem()?.to_str());
        if let Some((png, name)) = png.zip(name) {
            self.picture = folder.write_beside(&format!("{name}.png"), &png).ok();
        }
    }

    pub fn announcement(&self) -> String {
        let headline = format!("{} differs in {}", self.rule.name, self.difference.field);
        match &self.saved {
            Ok(path) => format!("{headline}: {}", path.display()),
            Err(why) => format!("{headline}, and is not saved ({why}). The case:\n{}", self.text()),
        }
    }
}
