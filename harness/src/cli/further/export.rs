use std::io::{self, BufWriter, Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use dune_core::campaign::{interrupted, stop_on_interrupt};
use dune_core::cases::{Case, Outcome};
use dune_core::rules::{Batch, Rule, Source, UserFiles};
use dune_core::sides::{Engine, Side, SideKind, outcome, port};
use dune_core::support::files::OutputFolder;
use dune_core::support::terminal::{remark, say};
use serde_json::to_string_pretty;

use crate::cli::options::{OracleOptions, ProfileOption, at_least_one, needs_live};
use crate::input::shipped;
use crate::report::{fields, vectors};

type Answered = (Case, Outcome);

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
    /// Where to write RULE.jsonl, schema.json, fields.json, protocol.json and dune_port.h, or `-` for the cases on standard output
    #[arg(long, value_name = "DIR", default_value = "dune-verify-out/vectors")]
    out: PathBuf,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    oracle: OracleOptions,
}

impl Export {
    pub fn run(self) -> Result<bool> {
        let (rules, recording) = (Rule::select(&self.rules)?, shipped::recording()?);
        let files = UserFiles { figures: self.profile.figures()?, ..UserFiles::default() };
        stop_on_interrupt()?;
        let oracle = self.oracle.choose(SideKind::Engine, None)?.oracle;
        if oracle.live().is_none() {
            ensure!(self.seed.is_none(), needs_live("--seed"));
            ensure!(self.cases.is_none(), needs_live("--cases"));
            ensure!(files.figures.is_none(), needs_live("--profile"));
        }
        let (mut folder, mut written) = (OutputFolder::open(&self.out, "vectors"), 0);
        let is_to_stdout = self.out.as_os_str() == "-";
        for rule in rules {
            // A vector has no mouse, keys or stalls.
            let mut corpus = recording.of_rule(rule)?.corpus;
            corpus.retain(|(case, _)| !case.world.real_time);
            if corpus.is_empty() {
                ensure!(
                    self.rules.is_empty(),
                    "`{}` plays in real time, which vectors can't hold",
                    rule.name
                );
                continue;
            }
            let answered: Box<dyn Iterator<Item = Result<Answered>>> = match oracle.live() {
                Some(_) => Box::new(self.ask(oracle.start(), rule, corpus, &files)),
                None => Box::new(corpus.into_iter().map(Ok)),
            };
            let write = |out: &mut dyn Write| {
                for pair in answered {
                    ensure!(!interrupted(), "interrupted; {} is not written whole", rule.name);
                    let (case, outcome) = pair?;
                    writeln!(out, "{}", vectors::line(rule, &oracle, &case, &outcome)?)?;
                    written += 1;
                }
                Ok(())
            };
            if is_to_stdout {
                write(&mut io::stdout().lock())?;
            } else {
                // A file with no name leaves nothing behind, however the run ends.
                let mut draft = BufWriter::new(tempfile::tempfile()?);
                write(&mut draft)?;
                folder.write(&format!("{}.jsonl", rule.name), draft.into_inner()?)?;
            }
        }
        if is_to_stdout {
            remark!("Wrote {written} cases, answered by {oracle}");
            return Ok(true);
        }
        for (name, json) in [
            ("schema.json", to_string_pretty(&vectors::schema())?),
            ("fields.json", to_string_pretty(&fields::to_json())?),
            ("protocol.json", to_string_pretty(&port::schema())?),
            (
                "dune_port.h",
                include_str!("../../../examples/port/dune_port.h").trim_end().to_owned(),
            ),
        ] {
            folder.write(name, Cursor::new(json + "\n"))?;
        }
        say!("Wrote {written} cases, answered by {oracle}, to {}", self.out.display())?;
        Ok(true)
    }

    /// A live OpenDUNE's answers to the corpus, and then to fresh cases.
    fn ask(
        &self,
        mut game: Box<dyn Side>,
        rule: &'static Rule,
        corpus: Vec<Answered>,
        files: &UserFiles,
    ) -> impl Iterator<Item = Result<Answered>> {
        let mut rare = Vec::from_iter(corpus.into_iter().map(|(case, _)| case));
        rare.iter_mut().for_each(|case| files.apply_mod(&mut case.world));
        let count = self.cases.unwrap_or(rule.full_run.div_ceil(50));
        let mut batch = Batch::new(rule, Source::Seed(self.seed.unwrap_or(1)), count);
        batch.user_files = files.clone();
        let fresh = batch.indices().map(move |index| batch.case(index));
        rare.into_iter().chain(fresh).filter(|case| !Engine::refuses(case)).map(move |case| {
            let answer = outcome(&mut *game, &case);
            Ok((case, answer.context("OpenDUNE gave no answer; `verify` will find the case")?))
        })
    }
}
