//! What `coverage --update` writes to the fixtures.

use std::path::Path;

use anyhow::Result;
use dune_core::cases::{Case, CaseFile};
use dune_core::rules::Rule;
use dune_core::sides::{Remote, saved_answer};
use dune_core::support::files::write_whole;

use super::gcov::Instrumented;
use super::{Coverage, Figures};

/// `added` is what [`Coverage::fill_corpus`] found.
pub fn keep(
    fixtures: &Path,
    game: &Instrumented,
    coverage: &Coverage,
    figures: &Figures,
    added: &[(&Rule, Case, String)],
) -> Result<()> {
    let write = |name: &str, text: String| write_whole(&fixtures.join(name), text.as_bytes());
    for (rule, case, place) in added {
        let name = format!("regressions/reach-{}-{:.6}.toml", rule.name, case.digest().to_string());
        write(&name, regression(game, rule, case, place)?)?;
    }
    write("coverage/figures.json", serde_json::to_string_pretty(figures)? + "\n")?;
    write("coverage/lines.json", serde_json::to_string(&coverage.lines())? + "\n")
}

fn regression(game: &Instrumented, rule: &Rule, case: &Case, place: &str) -> Result<String> {
    let mut file = CaseFile::new(Some(rule.name), case);
    file.question = Some(format!("Does the engine follow a rare branch at {place}?"));
    file.opendune_answer = Some(saved_answer(&mut Remote::opendune(&game.build), case)?);
    Ok(file.to_toml())
}
