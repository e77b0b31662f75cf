use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;

use super::options::{
    Format, FormatOption, OracleOptions, SearchOptions, UserFileOptions, duration,
};
use super::port::{self, PortOptions};
use crate::campaign::{interrupted, stop_on_interrupt};
use crate::rules::Source;
use crate::support::files::{remark, say};

/// Search for differences on a live OpenDUNE, with equal time for each rule
///
/// It runs for --time, for --cases of each rule, or else until Ctrl-C. Each failing case is saved as
/// soon as it is found, and the search goes on. A run that is stopped before its --time or --cases
/// exits 1.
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
        let port = self.port.meet()?;
        let (sides, oracle) = port::sides(port.as_ref(), self.oracle.live()?)
            .ok_or_else(|| self.oracle.lacking_for("`fuzz`"))?;
        let seed = self.search.seed();
        let mut campaign = self.search.campaign(sides, seed)?;
        self.user_files.apply(&self.search, &mut campaign)?;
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
        port.iter().try_for_each(|port| port::fit(&mut campaign, port, &self.search, true))?;
        stop_on_interrupt()?;
        let mut report = self.search.report(oracle, seed, &campaign)?;
        report.port = port;
        report.cut_short = self.asked_for().filter(|_| interrupted());
        self.format.report(&report)
    }

    /// None for a run with no end, which only an interruption can stop.
    fn asked_for(&self) -> Option<String> {
        let time = self.time.map(|time| humantime::format_duration(time).to_string());
        let cases =
            self.search.cases.map(|cases| format!("{} cases of each rule", HumanCount(cases)));
        Some(format!("the {} asked for", time.or(cases)?))
    }
}
