//! Plays a mission on many seeds, and perhaps a second one on the same.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use dune_core::campaign::{interrupted, stop_on_interrupt};
use dune_core::rules::{Start, UserFiles};
use dune_core::sides::{SideKind, Sides};
use dune_core::support::terminal::{progress_bar, remark, say};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::Play;
use super::lock_step::LockStep;
use crate::cli::options::{JobsOption, TableFormat, print_json};
use crate::input::game_folder::read_limited;
use crate::input::mod_file::{ModFile, Sort, read_profile};
use crate::report::study::{Series, Study};

const SEEDS_TO_COMPARE: u32 = 30;

#[derive(Args)]
pub struct SeedOptions {
    /// Play it on so many seeds from --seed on, and give the share won and the spreads [default with --against: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: Option<u32>,
    /// Play the same seeds with this profile or scenario too, and say what changes
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsOption,
}

impl SeedOptions {
    pub fn is_given(&self) -> bool {
        self.seeds.is_some() || self.against.is_some()
    }
}

impl Play {
    pub(super) fn play_seeds(&self, mut sides: Sides, files: &UserFiles) -> Result<bool> {
        ensure!(
            self.html.is_none() && self.write_orders.is_none() && self.save.path().is_none(),
            "--html, --write-orders and --save are for one mission. Play a seed by itself with --seed N"
        );
        let SeedOptions { seeds, against, jobs } = &self.seeds;
        let (source, count) =
            (self.source()?, seeds.unwrap_or(if against.is_some() { SEEDS_TO_COMPARE } else { 1 }));
        let own = self.start(&self.scenario, files, self.pace(&source)?)?;
        let other = against.as_ref().map(|it| self.other(it, &own, files)).transpose()?;
        if sides.oracle.live().is_none() {
            sides.oracle = SideKind::Engine;
        }
        if sides.port().is_none() {
            stop_on_interrupt()?;
        }
        let missions = u64::from(count) * (1 + u64::from(other.is_some()));
        let progress = progress_bar(missions, "{bar:30} {pos} of {len} missions, {eta} left");
        let ticks = self.ticks.unwrap_or(Start::DEFAULT_TICKS);
        let play_all = |name: &Path, start: &Start| {
            let series = Mutex::new(Series::new(name.to_string_lossy().into_owned()));
            let seeds = (0..count).par_bridge().map(|n| start.seed.wrapping_add(n.into()));
            seeds.filter(|_| !interrupted()).try_for_each(|seed| {
                let (name, hidden) = (String::new(), ProgressBar::hidden());
                let lock_step = LockStep { name, seed, ticks, is_filmed: false, progress: hidden };
                let case = Start { seed, ..start.clone() }.case();
                let report = lock_step.play(case, source.start(seed), sides.clone())?;
                series.lock().expect("nothing panics under this lock").add(report);
                progress.inc(1);
                anyhow::Ok(())
            })?;
            Ok(series.into_inner().expect("nothing panics under this lock").sorted())
        };
        let play = |name: &Path, start: &Start| jobs.within(|| play_all(name, start));
        let own = play(&self.scenario, &own)?;
        let against =
            against.as_ref().zip(other).map(|(name, start)| play(name, &start)).transpose()?;
        progress.finish_and_clear();

        let mut study = Study { own, against, sides, is_interrupted: interrupted() };
        study.save_cases(&self.out);
        match self.format {
            TableFormat::Human => say!("{}", study.to_text().trim_end())?,
            TableFormat::Json => print_json(&study.to_json())?,
            TableFormat::Csv => {
                say!("{}", study.to_csv()?)?;
                study.remarks().iter().for_each(|line| remark!("{line}"));
            }
        }
        Ok(study.passed())
    }

    /// The same start, but for the profile or the scenario.
    fn other(&self, word: &Path, own: &Start, files: &UserFiles) -> Result<Start> {
        let path = self.locate(word)?;
        let file = read_limited(&path).map(|bytes| ModFile::new(&path, bytes));
        match file.is_ok_and(|it| !it.is_save() && Sort::likely(&it) == Some(Sort::Profile)) {
            true => Ok(Start { figures: read_profile(&path)?, ..own.clone() }),
            false => {
                // A copy under another name is still the same mission of the campaign.
                let other = self.start(&path, files, own.pace)?;
                let is_unnumbered = other.mission == 1 && other.scenario.number.is_none();
                let mut scenario = other.scenario.clone();
                scenario.number = scenario.number.or(own.scenario.number);
                Ok(if is_unnumbered && path.is_file() {
                    Start { scenario, mission: own.mission, ..other }
                } else {
                    other
                })
            }
        }
    }
}
