//! The examples and regressions that come with the program.

use std::path::Path;

use anyhow::Result;
use dune_engine::GameData;
use include_dir::{Dir, include_dir};

use super::rule::Rule;
use crate::model::CaseFile;
use crate::support::typed::TypedFile;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

/// A case that comes with the program.
pub struct Shipped {
    /// Its file's name, without the ending.
    pub name: String,
    pub text: String,
    pub file: CaseFile,
}

impl Shipped {
    pub fn examples() -> Result<Vec<Self>> {
        Self::parse_all(
            "harness/examples",
            EXAMPLES.files().map(|file| (file.path(), file.contents())),
        )
    }

    /// One for each refusal, named after it.
    pub fn refused() -> Result<Vec<Self>> {
        let files = EXAMPLES.get_dir("refused").into_iter().flat_map(Dir::files);
        Self::parse_all(
            "harness/examples/refused",
            files.map(|file| {
                (Path::new(file.path().file_name().unwrap_or_default()), file.contents())
            }),
        )
    }

    pub fn regressions() -> Result<Vec<Self>> {
        Self::parse_all("fixtures/regressions", dune_fixtures::files("regressions"))
    }

    fn parse_all<'a>(
        folder: &str,
        files: impl Iterator<Item = (&'a Path, &'a [u8])>,
    ) -> Result<Vec<Self>> {
        let cases =
            files.filter(|(path, _)| path.extension().is_some_and(|ending| ending == "toml"));
        let parse = |(path, bytes): (&Path, &[u8])| {
            let typed = TypedFile::new(&Path::new(folder).join(path), bytes.to_vec())?;
            let name = path.with_extension("").display().to_string();
            Ok(Self { name, file: read_case(&typed, None)?, text: typed.text })
        };
        cases.map(parse).collect()
    }

    pub fn belongs_to(&self, rule: &Rule) -> bool {
        self.file.belongs_to(rule.name)
    }
}

/// Reads a case's file, and checks that the rule which it names exists.
pub fn read_case(typed: &TypedFile, data: Option<&GameData>) -> Result<CaseFile> {
    let file = CaseFile::parse(typed, data)?;
    match file.rule.as_deref().map(Rule::named) {
        Some(Err(unknown)) => Err(typed.error_at("rule", &unknown.to_string())),
        _ => Ok(file),
    }
}
