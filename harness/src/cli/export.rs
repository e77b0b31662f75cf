use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{OracleOptions, ProfileOption, at_least_one, needs_live};
use crate::model::{Case, Outcome, apply_mod};
use crate::recorded::Recording;
use crate::report::vectors;
use crate::rules::{Batch, Rule, Source, UserFiles};
use crate::sides::{Engine, Provenance, Remote, Request, port};
use crate::support::files::{remark, say, write_whole, write_whole_with};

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
        let (mut written, recording) = (0, Recording::embedded()?);
        let figures = self.profile.path().map(|_| self.profile.figures()).transpose()?;
        let oracle = if let Some((build, oracle)) = self.oracle.live()? {
            let mut game = Remote::opendune(&build);
            for rule in rules {
                let batch = Batch {
                    user_files: UserFiles { figures: figures.clone(), scenario: None },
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
                let answer =
                    |case: Case| Ok((case.clone(), game.demand(&Request::Run(case.into()))?));
                written += self.write(
                    rule,
                    &oracle,
                    cases.filter(|case| !Engine::refuses(case)).map(answer),
                )?;
            }
            oracle
        } else {
            ensure!(self.seed.is_none(), needs_live("--seed"));
            ensure!(self.cases.is_none(), needs_live("--cases"));
            ensure!(figures.is_none(), needs_live("--profile"));
            let oracle = Provenance::Recorded(recording.opendune.clone());
            for rule in rules {
                written +=
                    self.write(rule, &oracle, recording.of_rule(rule)?.corpus.into_iter().map(Ok))?;
            }
            oracle
        };
        if self.is_to_stdout() {
            remark!("Wrote {written} cases, answered by {oracle}");
            return Ok(true);
        }
        for (name, contents) in [
            ("schema.json", vectors::schema()),
            ("fields.json", vectors::fields()),
            ("protocol.json", port::schema()),
        ] {
            write_whole(&self.out.join(name), format!("{contents:#}\n").as_bytes())?;
        }
        say!("Wrote {written} cases, answered by {oracle}, to {}", self.out.display())?;
        Ok(true)
    }

    fn write(
        &self,
        rule: &Rule,
        oracle: &Provenance,
        mut answered: impl Iterator<Item = Result<(Case, Outcome)>>,
    ) -> Result<usize> {
        let mut fill = |out: &mut dyn Write| {
            answered.try_fold(0, |count, pair| {
                let (case, outcome) = pair?;
                out.write_all(
                    format!("{}\n", vectors::line(rule, oracle, &case, &outcome)).as_bytes(),
                )?;
                Ok(count + 1)
            })
        };
        match self.is_to_stdout() {
            true => fill(&mut io::stdout().lock()),
            false => write_whole_with(&self.out.join(format!("{}.jsonl", rule.name)), fill),
        }
    }

    fn is_to_stdout(&self) -> bool {
        self.out.as_os_str() == "-"
    }
}
