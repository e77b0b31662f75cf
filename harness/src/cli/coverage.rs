use std::fmt::Write;

use anyhow::{Result, ensure};
use clap::Args;
use dune_core::cases::{Case, CaseFile};
use dune_core::rules::{Batch, Rule, Source};
use dune_core::sides::{Remote, saved_answer};
use dune_core::support::files::write_whole;
use dune_core::support::terminal::remark;
use dune_core::support::text::program;
use serde_json::json;

use super::options::{FormatOption, JobsOption, OracleOptions, fixtures_folder};
use crate::coverage::{self, Instrumented, Miss, RuleCoverage, Share, Simulation};

/// Report which lines and branches of OpenDUNE the cases reach
///
/// It needs a build that you have instrumented for gcov, best without optimisation. On the pin, with
/// every rule, it exits 1 if a miss has no stated reason.
#[derive(Args)]
#[command(mut_arg("recorded", OracleOptions::hide_recorded))]
pub struct Coverage {
    /// The rules to measure [default: all]
    #[arg(value_name = "RULE", conflicts_with = "update")]
    rules: Vec<String>,
    /// Fixes the cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many cases to generate for each rule, up to five times its default [default: as `rules` lists]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    cases: Option<u64>,
    /// Keep the figures in fixtures/coverage, and add the cases that the corpus lacks to the regressions
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

/// A case of `mission` takes a thousand times as long as most, so no rule gets more default runs than this.
const MOST_RUNS: u64 = 5;

impl Coverage {
    pub fn run(self) -> Result<bool> {
        let rules = Rule::select(&self.rules)?;
        let (build, oracle) = self.oracle.needed_for("`coverage`")?;
        ensure!(
            build.counts_coverage()?,
            "this build has no coverage counters. Give --opendune one that you have instrumented for gcov."
        );
        let is_pin = build.identity().commit.is_some();
        ensure!(
            is_pin || !self.update,
            "--update keeps line numbers of the pin, and this is {}",
            build.identity()
        );
        let fixtures = self.update.then(|| fixtures_folder(None)).transpose()?;
        let game = Instrumented { build, checkout: self.oracle.checkout().unwrap_or_default() };
        let batch = |rule: &'static Rule| {
            Batch::new(
                rule,
                Source::Seed(self.seed),
                self.cases.map_or(rule.full_run, |cases| cases.min(rule.full_run * MOST_RUNS)),
            )
        };
        let batches: Vec<_> = rules.into_iter().map(batch).collect();
        let mut coverage = self.jobs.within(|| coverage::Coverage::measure(&game, &batches))?;
        let added = if self.update { coverage.fill_corpus(&game, &batches)? } else { Vec::new() };
        let (by_rule, total, misses) =
            (coverage.by_rule(), coverage.total(), coverage.misses(is_pin)?);
        let simulation = coverage.simulation();
        let figures = json!({"format": 1, "oracle": oracle, "seed": self.seed, "rules": by_rule,
                             "total": total, "simulation": simulation, "missed": misses});
        if let Some(fixtures) = fixtures {
            for (rule, case, place) in &added {
                let path = fixtures.join(format!(
                    "regressions/reach-{}-{:.6}.toml",
                    rule.name,
                    case.digest().to_string()
                ));
                write_whole(&path, regression(&game, rule, case, place)?.as_bytes())?;
            }
            write_whole(
                &fixtures.join("coverage/figures.json"),
                format!("{figures:#}\n").as_bytes(),
            )?;
            write_whole(
                &fixtures.join("coverage/lines.json"),
                format!("{}\n", json!(coverage.lines())).as_bytes(),
            )?;
            remark!("Added {} regressions. To record them: {} record", added.len(), program());
        }
        let text = || {
            format!(
                "What the cases reach of {oracle}, seed {}\n\n{}",
                self.seed,
                tell(&by_rule, &total, &simulation, &misses)
            )
        };
        self.format.print(text, || figures)?;
        Ok(!is_pin || !self.rules.is_empty() || misses.iter().all(|miss| miss.reason.is_some()))
    }
}

fn regression(game: &Instrumented, rule: &Rule, case: &Case, place: &str) -> Result<String> {
    let mut file = CaseFile::new(Some(rule.name), case);
    file.question = Some(format!("Does the engine follow a rare branch at {place}?"));
    file.opendune_answer = Some(saved_answer(&mut Remote::opendune(&game.build), case)?);
    Ok(file.to_toml())
}

fn tell(
    by_rule: &[RuleCoverage],
    total: &RuleCoverage,
    simulation: &Simulation,
    misses: &[Miss],
) -> String {
    let mut text =
        format!("{:13}{:>17}{:>17}{:>17}\n", "rule", "lines", "branches", "by the corpus");
    let share = |Share { reached, total }: &Share| match (reached * 100).checked_div(*total) {
        Some(percent) => format!("{reached}/{total} {percent:3}%"),
        None => "none".to_owned(),
    };
    for row in by_rule.iter().chain([total]) {
        let [lines, branches, corpus] =
            [&row.lines, &row.branches, &row.corpus_branches].map(share);
        let _ = writeln!(text, "{:13}{lines:>17}{branches:>17}{corpus:>17}", row.name);
    }
    let _ = writeln!(
        text,
        "\n{:19}{:>14}{:>17}{:>17}",
        "the simulation", "functions", "lines", "branches"
    );
    for row in &simulation.files {
        let [functions, lines, branches] = [&row.functions, &row.lines, &row.branches].map(share);
        let _ = writeln!(text, "{:19}{functions:>14}{lines:>17}{branches:>17}", row.name);
    }
    let unlisted = Vec::from_iter(simulation.unlisted.iter().map(String::as_str));
    for (heading, names) in [
        ("Never entered", &simulation.never_entered),
        ("Not on our list of the simulation's functions", &unlisted),
    ] {
        text.extend((!names.is_empty()).then(|| format!("\n{heading}: {}.\n", names.join(", "))));
    }
    text.push_str("\nMissed, where each * is a branch not taken on a line that ran:\n");
    for run in misses
        .chunk_by(|one, other| (&one.function, &one.reason) == (&other.function, &other.reason))
    {
        let file = run[0].place.split(':').next().unwrap_or_default();
        let line = |miss: &Miss| {
            format!(
                "{}{}",
                &miss.place[file.len() + 1..],
                "*".repeat(if miss.whole_line { 0 } else { miss.branches })
            )
        };
        let lines: Vec<_> = run.iter().map(line).collect();
        let reason = run[0].reason.as_deref().unwrap_or("NO REASON GIVEN");
        let _ = writeln!(text, "  {file} {} ({}): {reason}", lines.join(" "), run[0].function);
    }
    text
}
