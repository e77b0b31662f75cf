//! The examples, regressions and recordings that come with the program.

use std::path::Path;

use anyhow::Result;
use dune_core::recorded::Recording;
use dune_core::rules::{Rule, Shipped};
use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use super::case_file::read_case;
use super::typed::TypedFile;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

pub fn examples() -> Result<Vec<Shipped>> {
    read_all("harness/examples", EXAMPLES.files().map(|file| (file.path(), file.contents())))
}

/// One for each refusal, named after it.
pub fn refused() -> Result<Vec<Shipped>> {
    let files = EXAMPLES.get_dir("refused").into_iter().flat_map(Dir::files);
    read_all("harness/examples", files.map(|file| (file.path(), file.contents())))
}

/// Those of some rules, and perhaps others.
pub fn regressions(rules: &[&Rule]) -> Result<Vec<Shipped>> {
    // Parsing them all would take longer than a short run.
    let may_be_wanted = |(_, bytes): &(&Path, &[u8])| {
        let text = String::from_utf8_lossy(bytes);
        let stated =
            text.lines().find_map(|line| line.strip_prefix("rule = \"")?.strip_suffix('"'));
        stated
            .is_none_or(|name| Rule::named(name).is_err() || rules.iter().any(|it| it.name == name))
    };
    read_all("fixtures/regressions", dune_fixtures::files("regressions").filter(may_be_wanted))
}

pub fn recording() -> Result<Recording> {
    let files = dune_fixtures::files("recorded");
    Recording::open(files.map(|(path, bytes)| (path.display().to_string(), bytes.into())).collect())
}

fn read_all<'a>(
    folder: &str,
    files: impl Iterator<Item = (&'a Path, &'a [u8])>,
) -> Result<Vec<Shipped>> {
    let cases = files.filter(|(path, _)| path.extension().is_some_and(|ending| ending == "toml"));
    let read = |(path, bytes): (&Path, &[u8])| {
        let typed = TypedFile::new(&Path::new(folder).join(path), bytes.to_vec())?;
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Ok(Shipped { name, file: read_case(&typed, None)?, text: typed.text })
    };
    Vec::from_iter(cases).into_par_iter().map(read).collect()
}
