use std::path::PathBuf;
use std::sync::Arc;
use std::{mem, thread};

use anyhow::{Result, ensure};
use clap::Args;
use dune_core::campaign::{Failure, Steering};
use dune_core::cases::has_mode;
use dune_core::rules::Source;
use dune_core::sides::Remote;
use dune_engine::Mode;
use opendune_ffi::Checkout;

use crate::causes::{Diagnosis, Expected};
use crate::changes::{Edits, Focus, Probed, Reach, try_refusals};
use crate::cli::options::{
    BuildOptions, ExpectedOptions, ReportFormat, ReportOptions, SearchOptions, one_of, print_json,
    print_text,
};
use crate::report::DiffReport;

/// Compare two built checkouts on the same cases, and say whether those ran what changed
///
/// It exits 0 if no rule differs and 1 if one does, which suits `git bisect run`. The engine's answers
/// take no part; its list of refusals only keeps back the cases that would crash both builds.
/// Both may be of OpenDUNE or of Dune Dynasty. With one of each, the result is a scorecard.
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
    #[arg(long, value_parser = one_of(Mode::NAMES, Mode::ALL))]
    mode: Option<Mode>,
    #[command(flatten)]
    expected: ExpectedOptions,
    #[command(flatten)]
    builds: BuildOptions,
    #[command(flatten)]
    output: ReportOptions,
}

impl Diff {
    pub fn run(mut self) -> Result<bool> {
        self.search.rules()?;
        let expected = self.expected.read()?;
        let checkouts = self.builds.find(&[&self.old, &self.new])?;
        let (seed, family) =
            (self.search.seed(expected.seed), checkouts[0].family.max(checkouts[1].family));
        if let Some(mode) = self.mode {
            ensure!(has_mode(family, mode), "{family} has no {mode} mode");
        }
        if checkouts[0].family != checkouts[1].family {
            return self.score(&checkouts, expected, seed);
        }
        ensure!(self.output.html.is_none(), "--html is for the scorecard of two different games");
        let edits = Edits::between([&checkouts[0], &checkouts[1]], &self.builds.renamed)?;
        self.builds.renamed.clone_from(&edits.renamed);
        let search = &self.search;
        let sides = self.builds.choose(&checkouts, search.data.path())?;
        let live = [&sides.subject, &sides.oracle].map(|it| it.live().expect("both are builds"));
        let builds = live.map(|it| it.build.clone());
        let reach = Arc::new(Reach::plan(edits, [0, 1].map(|n| &*checkouts[n].program)));
        let files = search.user_files(None)?;
        ensure!(
            files.replay.is_none() || self.mode.is_none(),
            "a replay has its own mode; leave out --mode"
        );
        let cases = files.replay.as_ref().map_or(search.cases, |_| Some(1));
        let focus =
            Arc::new(Focus::new(reach.clone(), expected.clone(), family, cases, self.strict));

        let mut campaign = search.campaign(&sides, seed, &files)?;
        let own = builds.clone();
        campaign.sides = Box::new(move || {
            Probed::both(&own, &reach, Remote::opendune).map(|it| Box::new(it.game) as _)
        });
        campaign.steer(focus.clone());
        for batch in &mut campaign.batches {
            batch.mode = self.mode;
            if batch.source == Source::Seed(seed) {
                batch.end = u64::MAX;
            }
        }
        let differ = !sides.are_one_executable() && files.replay.is_none();
        let refusals = || if differ { try_refusals(&builds, &focus) } else { Ok(Vec::new()) };
        let (survivals, report) = thread::scope(|scope| {
            let (survivals, report) = (scope.spawn(refusals), search.run(sides, seed, &campaign));
            (survivals.join().expect("it does not panic"), report)
        });
        let mut report = report?;
        report.has_one_mode = self.mode.is_some();

        let sides = &mut Probed::both(&builds, &focus.reach, Remote::opendune);
        let hunks = &Vec::from_iter(focus.reach.edits.changed.iter().map(|edit| edit.hunks()));
        let is_crash = |it: &Failure| focus.is_aside(&it.difference.field);
        let (crashes, failures) = mem::take(&mut report.failures).into_iter().partition(is_crash);
        let diagnosis =
            Diagnosis { sides, expected: &expected, hunks, shrinks: files.replay.is_none() };
        let causes = diagnosis.run(failures, &search.out)?;
        let diagnosis =
            Diagnosis { sides, expected: &Expected::default(), hunks: &[], shrinks: true };
        let crashes = diagnosis.run(crashes, &search.out)?;
        let written = self.expected.write(&expected, &causes, seed);
        let report = DiffReport::new(report, &focus, causes, crashes, survivals?);
        match self.output.format {
            ReportFormat::Human => print_text(&report.to_text())?,
            ReportFormat::Json => print_json(&report.to_json())?,
            ReportFormat::Markdown => print_text(&report.to_markdown())?,
        }
        written.map(|()| report.passed())
    }

    /// Two families differ on purpose and all through their sources, so there are no edits to watch.
    fn score(&self, checkouts: &[Checkout], expected: Arc<Expected>, seed: u64) -> Result<bool> {
        ensure!(!self.strict, "--strict is about edits, so it needs two builds of one game");
        self.output.needs_scorecard()?;
        let sides = self.builds.choose(checkouts, self.search.data.path())?;
        let mut campaign = self.search.campaign(&sides, seed, &self.search.user_files(None)?)?;
        campaign.batches.iter_mut().for_each(|batch| self.search.thin_out(batch));
        campaign.steer(expected.clone());
        let report = self.search.run(sides, seed, &campaign)?;
        self.expected.score(report, &expected, &self.search.out, &self.output)
    }
}
