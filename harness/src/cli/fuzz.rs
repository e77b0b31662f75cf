use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use dune_core::campaign::{Campaign, Learning, interrupted, stop_on_interrupt};
use dune_core::rules::{Batch, Source};
use dune_core::sides::SideKind;
use dune_core::support::terminal::{remark, say};
use indicatif::HumanCount;

use super::options::PortOptions;
use super::options::{
    Format, FormatOption, OracleOptions, SearchOptions, UserFileOptions, duration,
};
use crate::input::corpus;
use crate::input::shipped;

/// Search for differences on a live OpenDUNE
///
/// It runs for --time, for --cases of each rule, or else until Ctrl-C. Each failing case is saved as
/// soon as it is found, and the search goes on. A run that is stopped before its --time or --cases
/// exits 1.
///
/// It learns as it goes: it keeps and varies the cases that did something new, and gives more time to
/// the rules that still find such cases. With --cases, --shard or --no-learning it does not, and the
/// seed fixes the cases.
#[derive(Args)]
#[command(mut_arg("recorded", OracleOptions::hide_recorded))]
pub struct Fuzz {
    #[command(flatten)]
    search: SearchOptions,
    /// How long to run, such as 90s, 30m or 2h. A bare number is seconds
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// Run only part I of N disjoint parts of the campaign, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "seed")]
    shard: Option<(u32, u32)>,
    /// A folder of cases to start from. What this run finds is added to it
    #[arg(long, value_name = "DIR", conflicts_with_all = ["no_learning", "profile", "scenario", "data"])]
    corpus: Option<PathBuf>,
    /// Run only fresh cases, with equal time for each rule
    #[arg(long)]
    no_learning: bool,
    #[command(flatten)]
    user_files: UserFileOptions,
    #[command(flatten)]
    port: PortOptions,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

fn shard(text: &str) -> Result<(u32, u32), String> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, parts)| Some((part.parse().ok()?, parts.parse().ok()?)));
    numbers
        .filter(|(part, parts)| (1..=*parts).contains(part))
        .ok_or_else(|| "give I/N, with I from 1 to N".to_owned())
}

impl Fuzz {
    pub fn run(self) -> Result<bool> {
        self.search.rules()?;
        let sides = self.oracle.choose(self.port.subject()?, self.search.data.path())?;
        if let SideKind::Recorded(_) = sides.oracle {
            return Err(self.oracle.lacking_for("`fuzz`"));
        }
        let (seed, user_files) = (self.search.seed(), self.user_files.load(&self.search.data)?);
        let mut campaign = self.search.campaign(&sides, seed, &user_files)?;
        stop_on_interrupt()?;
        match self.format.format {
            Format::Human => say!("seed {seed}")?,
            Format::Json => remark!("seed {seed}"),
        }
        (campaign.time, campaign.persistent) = (self.time, true);
        campaign.batches.retain(|batch| batch.source == Source::Seed(seed));
        let (part, parts) = self.shard.unwrap_or((1, 1));
        for batch in &mut campaign.batches {
            (batch.first, batch.stride, batch.end) =
                (u64::from(part) - 1, parts.into(), self.search.cases.unwrap_or(u64::MAX));
        }
        sides.port().map_or(Ok(()), |port| self.search.fit_to_port(&mut campaign, port, true))?;
        if self.learns() {
            self.start_learning(&mut campaign)?;
        }
        let mut report = self.search.run(sides, seed, &campaign)?;
        report.features = campaign.learned().map(|it| it.features());
        report.cut_short = self.asked_for().filter(|_| interrupted());
        let passed = self.format.report(&report)?;
        if let Some((folder, learning)) = self.corpus.as_ref().zip(campaign.learned()) {
            let added = HumanCount(corpus::add(folder, learning.finds())? as u64);
            remark!("Added {added} cases to {}.", folder.display());
        }
        Ok(passed)
    }

    /// A variation could leave the user's files behind, or repeat a case of another shard.
    fn learns(&self) -> bool {
        let has_user_files = self.user_files.flag(&self.search.data).is_some();
        let is_fixed = self.no_learning || self.search.cases.is_some() || self.shard.is_some();
        self.corpus.is_some() || !(has_user_files || is_fixed)
    }

    /// The regressions hold the rarest cases known, so they are the first to be kept.
    fn start_learning(&self, campaign: &mut Campaign) -> Result<()> {
        let rules = Vec::from_iter(campaign.batches.iter().map(|batch| batch.rule));
        let mut learning = Learning::default();
        let mut given = Vec::from_iter(shipped::regressions()?.into_iter().map(|it| it.file));
        given.extend(self.corpus.as_deref().map_or(Ok(Vec::new()), corpus::read)?);
        for file in given {
            if let Some(rule) = rules.iter().find(|rule| file.belongs_to(rule.name)) {
                learning.give(rule, file.case());
            }
        }
        let with_replay =
            |fresh: Batch| [Batch { mode: fresh.mode, ..learning.replay_of(fresh.rule) }, fresh];
        campaign.batches = campaign.batches.drain(..).flat_map(with_replay).collect();
        campaign.learning = Some(learning.into());
        Ok(())
    }

    /// None for a run with no end, which only an interruption can stop.
    fn asked_for(&self) -> Option<String> {
        let time = self.time.map(|time| humantime::format_duration(time).to_string());
        let cases =
            self.search.cases.map(|cases| format!("{} cases of each rule", HumanCount(cases)));
        Some(format!("the {} asked for", time.or(cases)?))
    }
}
