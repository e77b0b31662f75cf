use std::io::{self, BufWriter, Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use dune_core::campaign::{interrupted, stop_on_interrupt};
use dune_core::cases::{Case, Outcome, apply_mod};
use dune_core::rules::{Batch, Rule, Source, UserFiles};
use dune_core::sides::{Engine, SideKind, outcome, port};
use dune_core::support::files::OutputFolder;
use dune_core::support::terminal::{remark, say};
use serde::Serialize;

use crate::cli::options::{OracleOptions, ProfileOption, at_least_one, needs_live};
use crate::input::shipped;
use crate::report::{fields, vectors};

/// Write cases with OpenDUNE's outcomes as JSON Lines, for testing a port in any language
///
/// It begins with the recorded corpus, which has the rare cases. A live OpenDUNE answers those again, and then fresh ones.
#[derive(Args)]
pub struct Export {
    /// The rules to export [default: all]
    #[arg(value_name = "RULE")]
    rules: Vec<String>,
    /// Fixes the cases [default: 1]
    #[arg(long)]
    seed: Option<u64>,
    /// How many cases to generate for each rule [default: a fiftieth of what `rules` lists]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    cases: Option<u64>,
    /// Where to write RULE.jsonl, schema.json, fields.json and protocol.json, or `-` for the cases on standard output
    #[arg(long, value_name = "DIR", default_value = "dune-verify-out/vectors")]
    out: PathBuf,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    oracle: OracleOptions,
}

impl Export {
    pub fn run(self) -> Result<bool> {
        let rules = Rule::select(&self.rules)?;
        let (mut written, recording) = (0, shipped::recording()?);
        let figures = self.profile.figures()?;
        stop_on_interrupt()?;
        let oracle = self.oracle.choose(SideKind::Engine, None)?.oracle;
        if oracle.live().is_some() {
            let mut game = oracle.start();
            for rule in rules {
                let batch = Batch {
                    user_files: UserFiles { figures: figures.clone(), ..UserFiles::default() },
                    ..Batch::new(
                        rule,
                        Source::Seed(self.seed.unwrap_or(1)),
                        self.cases.unwrap_or(rule.full_run.div_ceil(50)),
                    )
                };
                let rare = recording.of_rule(rule)?.corpus.into_iter().map(|(mut case, _)| {
                    figures.iter().for_each(|figures| apply_mod(figures, &mut case.world));
                    case
                });
                let cases = rare.chain(batch.indices().map(|index| batch.case(index)));
                let answer = |case: Case| {
                    let answer = outcome(&mut *game, &case);
                    Ok((
                        case,
                        answer.context("OpenDUNE gave no answer; `verify` will find the case")?,
                    ))
                };
                written += self.write(
                    rule,
                    &oracle,
                    cases.filter(|case| !Engine::refuses(case)).map(answer),
                )?;
            }
        } else {
            ensure!(self.seed.is_none(), needs_live("--seed"));
            ensure!(self.cases.is_none(), needs_live("--cases"));
            ensure!(figures.is_none(), needs_live("--profile"));
            for rule in rules {
                written +=
                    self.write(rule, &oracle, recording.of_rule(rule)?.corpus.into_iter().map(Ok))?;
            }
        }
        if self.is_to_stdout() {
            remark!("Wrote {written} cases, answered by {oracle}");
            return Ok(true);
        }
        self.write_json("schema.json", &vectors::schema())?;
        self.write_json("fields.json", &fields::to_json())?;
        self.write_json("protocol.json", &port::schema())?;
        say!("Wrote {written} cases, answered by {oracle}, to {}", self.out.display())?;
        Ok(true)
    }

    fn write(
        &self,
        rule: &Rule,
        oracle: &SideKind,
        mut answered: impl Iterator<Item = Result<(Case, Outcome)>>,
    ) -> Result<usize> {
        let mut fill = |out: &mut dyn Write| {
            answered.try_fold(0, |count, pair| {
                ensure!(!interrupted(), "interrupted; {} is not written whole", rule.name);
                let (case, outcome) = pair?;
                writeln!(out, "{}", vectors::line(rule, oracle, &case, &outcome)?)?;
                Ok(count + 1)
            })
        };
        if self.is_to_stdout() {
            return fill(&mut io::stdout().lock());
        }
        // A file with no name leaves nothing behind, however the run ends.
        let mut draft = BufWriter::new(tempfile::tempfile()?);
        let count = fill(&mut draft)?;
        self.folder().write(&format!("{}.jsonl", rule.name), draft.into_inner()?)?;
        Ok(count)
    }

    fn write_json(&self, name: &str, contents: &impl Serialize) -> Result<PathBuf> {
        self.folder().write(name, Cursor::new(serde_json::to_string_pretty(contents)? + "\n"))
    }

    fn folder(&self) -> OutputFolder {
        OutputFolder::open(&self.out, "vectors")
    }

    fn is_to_stdout(&self) -> bool {
        self.out.as_os_str() == "-"
    }
}
