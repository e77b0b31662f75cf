use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use dune_core::campaign::{Campaign, Learning, interrupted, stop_on_interrupt};
use dune_core::rules::{Batch, Source};
use dune_core::sides::SideKind;
use dune_core::support::terminal::{remark, say};
use indicatif::HumanCount;

use super::options::{CheckOptions, OracleOptions, ReportFormat, duration};
use crate::input::{corpus, shipped};

/// Search for differences on a live OpenDUNE
///
/// It runs for --time, for --cases of each rule, or else until Ctrl-C. Each failing case is saved as
/// soon as it is found, and the search goes on. A run that is stopped before its --time or --cases
/// exits 1.
///
/// It learns as it goes: it keeps and varies the cases that did something new. With --cases, --shard
/// or --no-learning it does not, and the seed fixes the cases.
#[derive(Args)]
#[command(mut_arg("recorded", OracleOptions::hide_recorded))]
pub struct Fuzz {
    #[command(flatten)]
    check: CheckOptions,
    /// How long to run, such as 90s, 30m or 2h. A bare number is seconds
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// Run only part I of N disjoint parts of the campaign, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "seed")]
    shard: Option<(u32, u32)>,
    /// A folder of cases to start from. What this run finds is added to it
    #[arg(long, value_name = "DIR", conflicts_with_all = ["no_learning", "profile", "scenario", "data"])]
    corpus: Option<PathBuf>,
    /// Vary no case, so that the seed fixes them all
    #[arg(long)]
    no_learning: bool,
}

fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    match text.split_once('/').map(|(part, parts)| (part.parse(), parts.parse())) {
        Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => Ok((part, parts)),
        _ => Err("give I/N, with I from 1 to N"),
    }
}

impl Fuzz {
    pub fn run(self) -> Result<bool> {
        let (check, sides, seed) = (&self.check, self.check.sides()?, self.check.search.seed(None));
        if let SideKind::Recorded(_) = sides.oracle {
            return Err(check.oracle.lacking_for("`fuzz`"));
        }
        let mut campaign = check.campaign(&sides, seed)?;
        stop_on_interrupt()?;
        let expected = check.expected(&sides)?;
        campaign.steering = expected.clone().map(|it| it as _);
        match check.output.format {
            ReportFormat::Human => say!("seed {seed}")?,
            _ => remark!("seed {seed}"),
        }
        (campaign.time, campaign.persistent) = (self.time, true);
        let (part, parts) = self.shard.unwrap_or((1, 1));
        for batch in &mut campaign.batches {
            (batch.first, batch.stride) = (u64::from(part) - 1, parts.into());
            if batch.source == Source::Seed(seed) {
                batch.end = check.search.cases.unwrap_or(u64::MAX);
            }
        }
        check.fit_to_port(&mut campaign, &sides)?;
        campaign.learning = Some(self.start_learning(&mut campaign)?.into());
        let mut report = check.search.run(sides, seed, &campaign)?;
        report.reach = campaign.learned().map(|it| it.reach());
        report.cut_short = self.asked_for().filter(|_| interrupted());
        // What was found is kept even if the report can't be printed.
        let passed = check.print(report, expected);
        if let Some((folder, learning)) = self.corpus.as_ref().zip(campaign.learned()) {
            let added = HumanCount(corpus::add(folder, learning.finds())? as u64);
            remark!("Added {added} cases to {}.", folder.display());
        }
        passed
    }

    /// A variation could leave the user's files behind, or repeat a case of another shard.
    fn learns(&self) -> bool {
        let is_fixed =
            self.no_learning || self.check.search.cases.is_some() || self.shard.is_some();
        self.corpus.is_some() || !(is_fixed || self.check.user_flag().is_some())
    }

    /// The regressions hold the rarest cases known, so they are the first to be kept.
    fn start_learning(&self, campaign: &mut Campaign) -> Result<Learning> {
        let mut learning = Learning::new(self.learns());
        if !self.learns() {
            return Ok(learning);
        }
        let mut given =
            Vec::from_iter(shipped::regressions(&campaign.rules())?.into_iter().map(|it| it.file));
        given.extend(self.corpus.as_deref().map_or(Ok(Vec::new()), corpus::read)?);
        for file in given {
            if let Some(batch) = campaign.batches.iter().find(|it| file.belongs_to(it.rule.name)) {
                learning.give(batch.rule, file.case());
            }
        }
        let with_replay = |of_rule: &[Batch]| {
            let replay = Batch { mode: of_rule[0].mode, ..learning.replay_of(of_rule[0].rule) };
            [&[replay], of_rule].concat()
        };
        let rules = campaign.batches.chunk_by(|one, other| one.rule.name == other.rule.name);
        campaign.batches = rules.flat_map(with_replay).collect();
        Ok(learning)
    }

    /// None for a run with no end, which only an interruption can stop.
    fn asked_for(&self) -> Option<String> {
        let time = self.time.map(|time| humantime::format_duration(time).to_string());
        let cases =
            self.check.search.cases.map(|n| format!("{} cases of each rule", HumanCount(n)));
        Some(format!("the {} asked for", time.or(cases)?))
    }
}
