use std::path::PathBuf;
use std::sync::Arc;
use std::{mem, thread};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use dune_core::campaign::{interrupted, stop_on_interrupt};
use dune_core::rules::Source;
use dune_core::sides::Remote;
use dune_core::support::terminal::say;
use dune_engine::Mode;

use crate::changes::{Edits, Expected, Focus, Probed, Reach, diagnose, try_refusals};
use crate::cli::options::{BuildOptions, SearchOptions, print_json};
use crate::input::typed::TypedFile;
use crate::report::DiffReport;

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
    #[arg(long, value_parser = PossibleValuesParser::new(Mode::NAMES).try_map(mode_named))]
    mode: Option<Mode>,
    /// A file of the differences that the change is meant to make
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    #[command(flatten)]
    builds: BuildOptions,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

fn mode_named(name: String) -> serde_json::Result<Mode> {
    serde_json::from_value(name.into())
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
        let expected = self.expected.as_deref().map(|it| Expected::parse(&TypedFile::read(it)?));
        let expected = expected.transpose()?.unwrap_or_default();
        let edits = Edits::between(&self.old, &self.new, &self.builds.renamed)?;
        self.builds.renamed.clone_from(&edits.renamed);
        let (search, seed) = (&self.search, self.search.seed());
        let sides = self.builds.choose([&self.old, &self.new], search.data.path())?;
        let live = [&sides.subject, &sides.oracle].map(|it| it.live().expect("both are builds"));
        let builds = live.map(|it| it.build.clone());
        let reach = Arc::new(Reach::plan(edits, [&self.old, &self.new]));
        let files = search.user_files(None)?;
        ensure!(
            files.replay.is_none() || self.mode.is_none(),
            "a replay has its own mode; leave out --mode"
        );
        let cases = files.replay.as_ref().map_or(search.cases, |_| Some(1));
        let mut focus = Focus::new(reach.clone(), expected, cases, self.strict);
        focus.is_replay = files.replay.is_some();
        let focus = Arc::new(focus);

        let mut campaign = search.campaign(&sides, seed, &files)?;
        let own = builds.clone();
        campaign.sides = Box::new(move || {
            Probed::both(&own, &reach, Remote::opendune).map(|it| Box::new(it) as _)
        });
        campaign.persistent = true;
        campaign.steering = Some(focus.clone());
        for batch in &mut campaign.batches {
            batch.mode = self.mode;
            if batch.source == Source::Seed(seed) {
                batch.end = u64::MAX;
            }
        }
        stop_on_interrupt()?;
        let differ = !sides.are_one_executable() && !focus.is_replay;
        let refusals = || if differ { try_refusals(&builds, &focus) } else { Ok(Vec::new()) };
        let (survivals, report) = thread::scope(|scope| {
            let (survivals, report) = (scope.spawn(refusals), search.run(sides, seed, &campaign));
            (survivals.join().expect("it does not panic"), report)
        });
        let mut report = report?;
        report.has_one_mode = self.mode.is_some();
        report.cut_short = interrupted().then(|| "its end".to_owned());

        let mut causes = diagnose(mem::take(&mut report.failures), &builds, &focus)?;
        causes.iter_mut().for_each(|cause| cause.failure.save(&search.out));
        let report = DiffReport::new(report, &focus, causes, survivals?);
        match self.format {
            Format::Human => say!("{}", report.to_text())?,
            Format::Json => print_json(&report.to_json())?,
            Format::Markdown => say!("{}", report.to_markdown().trim_end())?,
        }
        Ok(report.passed())
    }
}
