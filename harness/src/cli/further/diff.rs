use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::Result;
use clap::{Args, ValueEnum};
use dune_core::campaign::{interrupted, stop_on_interrupt};
use dune_core::rules::Source;
use dune_core::sides::Remote;
use dune_core::support::terminal::say;
use dune_engine::Mode;
use opendune_ffi::Build;

use crate::changes::{Edits, Expected, Focus, Probed, Reach, Version, diagnose, try_refusals};
use crate::cli::options::{BuildOptions, SearchOptions, print_json};
use crate::input::typed::TypedFile;
use crate::report::{DiffReport, Report};

/// Compare two built OpenDUNE checkouts on the same cases, and say whether those ran what changed
///
/// It exits 0 if no rule differs and 1 if one does, which suits `git bisect run`. The engine's answers
/// take no part; its list of refusals only keeps back the cases that would crash both builds.
#[derive(Args)]
pub struct Diff {
    /// The checkout before the change
    old: PathBuf,
    /// The checkout after the change
    new: PathBuf,
    #[command(flatten)]
    search: SearchOptions,
    /// Exit 1 unless every edit that can touch the game's state is shown to have run
    #[arg(long)]
    strict: bool,
    /// Try only this mode [default: both]
    #[arg(long, value_enum)]
    mode: Option<ModeName>,
    /// A file of the differences that the change is meant to make
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    #[command(flatten)]
    builds: BuildOptions,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModeName {
    Original,
    Enhanced,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Json,
    /// A short summary for a pull request
    Markdown,
}

impl Diff {
    pub fn run(mut self) -> Result<bool> {
        self.search.rules()?;
        let expected = self
            .expected
            .as_ref()
            .map(|path| Expected::parse(&TypedFile::read(path)?))
            .transpose()?;
        let edits = Edits::between(&self.old, &self.new, &self.builds.renamed)?;
        self.builds.renamed.clone_from(&edits.renamed);
        let sides = self.builds.choose([&self.old, &self.new], self.search.data.path())?;
        let builds = [&sides.subject, &sides.oracle]
            .map(|it| it.live().expect("both are builds").build.clone());
        let reach = Arc::new(Reach::plan(edits, [&self.old, &self.new]));
        let focus = Arc::new(Focus::new(
            reach.clone(),
            expected.unwrap_or_default(),
            self.search.cases,
            self.strict,
        ));

        let start = {
            let ([old, new], reach) = (builds.clone(), reach.clone());
            let probed =
                move |build: &Build, version| Probed::new(Remote::opendune(build), version, &reach);
            move || [probed(&old, Version::Old), probed(&new, Version::New)]
        };
        let (seed, start_boxed) = (self.search.seed(), start.clone());
        let mut campaign = self.search.campaign(&sides, seed, &self.search.data.load(None)?)?;
        campaign.sides = Box::new(move || start_boxed().map(|side| Box::new(side) as _));
        campaign.persistent = true;
        campaign.steering = Some(focus.clone());
        for batch in &mut campaign.batches {
            batch.mode = self.mode.map(|mode| match mode {
                ModeName::Original => Mode::Original,
                ModeName::Enhanced => Mode::Enhanced,
            });
            if batch.source == Source::Seed(seed) {
                batch.end = u64::MAX;
            }
        }
        stop_on_interrupt()?;
        let tries_refusals = !sides.are_one_executable();
        let (report, survivals) = thread::scope(|scope| {
            let survivals =
                tries_refusals.then(|| scope.spawn(|| try_refusals(builds.each_ref(), &focus)));
            (
                self.search.run(sides, seed, &campaign),
                survivals.map(|thread| thread.join().expect("it does not panic")),
            )
        });
        let mut report = Report { needs_variety: self.mode.is_none(), ..report? };
        report.cut_short = interrupted().then(|| "its end".to_owned());

        let failures = std::mem::take(&mut report.failures);
        let [mut old, mut new] = start();
        let mut causes = diagnose(failures, &mut old, &mut new, &focus)?;
        causes.iter_mut().for_each(|cause| cause.failure.save(&self.search.out));
        report.failures = causes.iter().map(|cause| cause.failure.clone()).collect();
        let survivals = survivals.transpose()?.unwrap_or_default();
        let report = DiffReport::new(report, &focus, causes, survivals);
        match self.format {
            Format::Human => say!("{}", report.to_text()),
            Format::Json => return print_json(&report.to_json()).map(|()| report.passed()),
            Format::Markdown => say!("{}", report.to_markdown().trim_end()),
        }?;
        Ok(report.passed())
    }
}
