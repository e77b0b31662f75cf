use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use dune_core::campaign::{Failure, interrupted, stop_on_interrupt};
use dune_core::cases::{Case, Difference, MOST_PLAYED_FRAMES, field};
use dune_core::rules::{Commander, RandomPlayer, Rule, Silent, Start, UserFiles, conduct};
use dune_core::sides::{Comparison, Engine, Pair, Provenance, Remote};
use dune_core::support::files::write_whole;
use dune_engine::mission::BUNDLED;
use dune_engine::{Action, Mode, World};
use indicatif::{ProgressBar, ProgressStyle};
use opendune_ffi::Build;

use super::options::{DataOption, FormatOption, OracleOptions, ProfileOption};
use crate::input::game_folder::GameFile;
use crate::input::orders_file::WrittenOrders;
use crate::input::shipped;
use crate::input::typed::TypedFile;
use crate::report::inspect::{IniFile, Sort};
use crate::report::mission::{MissionReport, page};

/// Play a mission in the engine and in OpenDUNE's own main loop, comparing every field of every frame
///
/// Without a live OpenDUNE, a bundled mission with the default seed is compared with its recording,
/// and any other is played by the engine only.
#[derive(Args)]
pub struct Play {
    /// A scenario's file, its name within --data, or a bundled mission: crossing, quota, three-houses or last-stand
    #[arg(default_value = BUNDLED[0].name)]
    scenario: PathBuf,
    /// How long to play at most, at 60 ticks a second and a frame for each
    #[arg(long, value_name = "N", default_value_t = Start::DEFAULT_TICKS, value_parser = value_parser!(u32).range(1..=MOST_PLAYED_FRAMES as i64))]
    ticks: u32,
    /// Fixes the game's chance and the random orders
    #[arg(long, default_value_t = Start::DEFAULT_SEED)]
    seed: u64,
    /// Play in original mode, not enhanced
    #[arg(long)]
    original: bool,
    /// The mission to play it as, which decides what can be built [default: a bundled mission's own, or from a name like SCENA005.INI, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=9))]
    mission: Option<u8>,
    /// Who gives the player's orders: `none`, `random`, or a file of them
    #[arg(long, value_name = "none|random|FILE", default_value = "random")]
    orders: PathBuf,
    /// Also write the mission as one page, to watch in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Where to save the case, if the sides differ or the game leaves it undefined
    #[arg(long, value_name = "DIR", default_value = "dune-verify-out")]
    out: PathBuf,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Play {
    pub fn run(self) -> Result<bool> {
        if let Some(path) = &self.html {
            ensure!(
                page::may_replace(path),
                "--html would overwrite {}, which is no page of a mission",
                path.display()
            );
        }
        let start = self.start()?;
        let (is_random, is_silent) =
            (self.orders == Path::new("random"), self.orders == Path::new("none"));
        let mut written = (!is_random && !is_silent)
            .then(|| WrittenOrders::parse(&TypedFile::read(&self.orders)?))
            .transpose()?;
        let live = self.oracle.live()?;
        let commander: &mut dyn Commander = match &mut written {
            Some(written) => written,
            None if is_random => &mut RandomPlayer::new(self.seed),
            None => &mut Silent,
        };
        let progress = progress_bar("playing", self.ticks)?;
        let played = conduct(start.case(), self.ticks, &mut Watched(commander, &progress))?;
        progress.finish_and_clear();
        let mut report =
            MissionReport::new(self.scenario.to_string_lossy().into_owned(), self.seed, played);
        report.describe_orders(is_random, written.as_ref());
        let difference = match live {
            Some((build, oracle)) => compare_live(&build, oracle, &mut report)?,
            None if written.is_none() => compare_recorded(&start.case(), is_random, &mut report)?,
            None => None,
        };
        report.flags = report.oracle.as_ref().map_or_else(String::new, |oracle| oracle.flags(None))
            + self.data.flag().as_str();
        if let Some((case, difference)) = difference {
            let mut failure = Failure::new(Rule::named("mission")?, case, difference, 1);
            failure.save(&self.out);
            report.fail(failure);
        }
        report.save_if_undefined(&self.out);
        // The account is worth having even if the page can't be written.
        let page = self
            .html
            .as_ref()
            .map(|path| write_whole(path, page::of(&report)?.as_bytes()).map(|()| path));
        report.page = page.iter().flatten().next().map(|&path| path.clone());
        self.format.print(|| report.to_text(), || report.to_json())?;
        page.transpose().map(|_| report.passed())
    }

    fn start(&self) -> Result<Start> {
        let mode = if self.original { Mode::Original } else { Mode::Enhanced };
        let UserFiles { figures, data, .. } = self.data.load(self.profile.path())?;
        let figures = figures.unwrap_or_default();
        let name = self.scenario.to_string_lossy();
        let is_bare = self.scenario.parent() == Some(Path::new("")) && !self.scenario.is_file();
        let source = match (BUNDLED.iter().find(|it| it.name == name), self.data.folder()?) {
            (Some(bundled), _) if is_bare => {
                let mission = self.mission.unwrap_or(bundled.mission);
                return Ok(Start {
                    mission,
                    mode,
                    seed: self.seed,
                    figures,
                    data,
                    ..Start::bundled(bundled)
                });
            }
            (_, Some(folder)) if is_bare => folder
                .look_for(&format!("{name}.INI"))?
                .map_or_else(|| folder.find(&name), Ok)?
                .clone(),
            _ if is_bare => bail!(
                "there is no file {name}. The bundled missions are: {}",
                Vec::from_iter(BUNDLED.iter().map(|it| it.name)).join(", ")
            ),
            _ => GameFile::named(&self.scenario)?,
        };
        let path = source.path();
        let mut file = IniFile::new(&path, source.read()?).expect(Sort::Scenario)?;
        let scenario = file.scenario();
        let mission = self.mission.or(scenario.mission()).unwrap_or(1);
        file.review_scenario(&scenario.case(mode, mission, &figures, false))?;
        file.accept().map(|()| Start { scenario, mission, mode, seed: self.seed, figures, data })
    }
}

fn progress_bar(doing: &'static str, ticks: u32) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg:9} {bar:30} tick {human_pos} of {human_len}")?;
    Ok(ProgressBar::new(ticks.into()).with_style(style).with_message(doing))
}

/// Moves a progress bar whenever a commander is asked.
struct Watched<'a>(&'a mut dyn Commander, &'a ProgressBar);

impl Commander for Watched<'_> {
    fn decide(&mut self, world: &World) -> Action {
        self.1.set_position(world.clock().into());
        self.0.decide(world)
    }

    fn hear(&mut self, took: bool) {
        self.0.hear(took);
    }
}

fn compare_live(
    build: &Build,
    oracle: Provenance,
    report: &mut MissionReport,
) -> Result<Option<(Case, Difference)>> {
    report.oracle = Some(oracle);
    let Some(case) = report.defined_part() else { return Ok(None) };
    let mut pair = Pair { subject: &mut Engine::default(), oracle: &mut Remote::opendune(build) };
    let progress = progress_bar("comparing", report.ticks())?;
    stop_on_interrupt()?;
    let comparison = pair.compare_by_actions(&case, |step| {
        if let Some(clock) = step.value_of(field!(Game, clock)) {
            report.frames = clock as u32;
            progress.set_position(report.frames.into());
        }
        !interrupted()
    });
    progress.finish_and_clear();
    report.is_interrupted = interrupted();
    Ok(match comparison? {
        Comparison::Different(difference) => Some(pair.cut_at(case, difference)?),
        Comparison::Same | Comparison::Undefined => None,
    })
}

fn compare_recorded(
    start: &Case,
    has_orders: bool,
    report: &mut MissionReport,
) -> Result<Option<(Case, Difference)>> {
    let recording = shipped::recording()?;
    let trace =
        recording.mission(start, has_orders)?.filter(|_| report.ticks() <= Start::DEFAULT_TICKS);
    let Some(trace) = trace else { return Ok(None) };
    (report.oracle, report.frames) =
        (Some(Provenance::Recorded(recording.opendune)), report.ticks());
    let case = &report.played.case;
    Ok(trace.compare(case, report.ticks()).map(|difference| {
        (
            difference.action.map_or_else(
                || case.clone(),
                |action| case.cut_at(action.max(1), difference.frame),
            ),
            difference,
        )
    }))
}
