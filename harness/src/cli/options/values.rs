//! Counts and times as they are typed.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

#[derive(Args)]
pub struct JobsOption {
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsOption {
    pub fn count(&self) -> usize {
        self.jobs
            .map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    /// Runs work whose parallel parts use this many threads.
    pub fn within<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        rayon::ThreadPoolBuilder::new().num_threads(self.count()).build()?.install(work)
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let time = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text));
    time.ok()
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "give a time above 0, such as 90s, 30m or 2h".to_owned())
}

pub fn at_least_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number above 0")
}

/// Takes one of some names, and gives the value in its place.
pub fn one_of<T: Copy + Send + Sync>(
    names: &'static [&'static str],
    values: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let place =
        move |name: String| names.iter().position(|it| *it == name).expect("it was accepted");
    PossibleValuesParser::new(names).map(move |name| values[place(name)])
}
