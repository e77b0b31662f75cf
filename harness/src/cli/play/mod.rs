mod window;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use dune_core::campaign::{
    DigestCheck, Failure, Replayed, interrupted, play_mission, stop_on_interrupt,
};
use dune_core::cases::replay::Replay;
use dune_core::cases::{Case, Difference, MOST_PLAYED_FRAMES, field};
use dune_core::recorded::MissionTrace;
use dune_core::rules::{Commander, Pace, RandomPlayer, Rule, Silent, Start, UserFiles};
use dune_core::sides::{EachMoment, Engine, Moment, Pair, SideKind, Sides, Stepper, Trace};
use dune_core::support::files::write_whole;
use dune_engine::Mode;
use dune_engine::mission::BUNDLED;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::options::{
    DataOption, FormatOption, OracleOptions, PortOptions, ProfileOption, SaveOption, write_save,
};
use crate::input::orders_file::WrittenOrders;
use crate::input::replay_file::read_replay;
use crate::input::shipped;
use crate::input::typed::TypedFile;
use crate::report::PortReport;
use crate::report::mission::film::Camera;
use crate::report::mission::{MissionReport, Orders, page};
use crate::report::mod_file::read_scenario;
use crate::report::page::check_target;

/// Play a mission in the engine, or a port, and in OpenDUNE's own main loop, comparing every field of every frame
///
/// Without a live OpenDUNE, a bundled mission with the default seed is compared with its recording,
/// and any other is played by the engine only.
#[derive(Args)]
pub struct Play {
    /// A scenario's file, its name within --data, a saved game, a replay, or a bundled mission: crossing, quota, three-houses or last-stand
    #[arg(default_value = BUNDLED[0].name)]
    scenario: PathBuf,
    /// How long to play at most, at 60 ticks a second [default: 100000, or all of a replay]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_PLAYED_FRAMES as i64))]
    ticks: Option<u32>,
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
    /// Have OpenDUNE draw its screen too, unseen. With --data it shows that folder's pictures
    #[arg(long, conflicts_with = "port")]
    screen: bool,
    /// Play it yourself in OpenDUNE's window, record that as a replay in --out, and then check the replay
    #[arg(long, conflicts_with_all = ["orders", "ticks", "screen", "port"])]
    window: bool,
    /// Also write the mission as one page, to watch in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Where to save a replay, and the case if the sides differ or the game leaves it undefined
    #[arg(long, value_name = "DIR", default_value = "dune-verify-out")]
    out: PathBuf,
    #[command(flatten)]
    save: SaveOption,
    #[command(flatten)]
    port: PortOptions,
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
    pub fn run(mut self) -> Result<bool> {
        self.html.iter().try_for_each(|path| check_target(path, page::GENERATOR))?;
        let save = self.save.target(&self.scenario)?;
        let sides = self.oracle.choose(self.port.subject()?, self.data.path())?;
        let files = self.data.load(self.profile.path())?;
        let (start, orders) = match read_replay(&self.scenario, files.data.as_ref())? {
            Some(replay) => self.replayed(replay)?,
            None if self.window => {
                let (data, start) = (files.data.clone(), self.start(files, Pace::Screen)?.case());
                let name = self.scenario.file_stem().unwrap_or_default().to_string_lossy();
                let path = window::record(sides.oracle.live(), start, &name, &self.out)?;
                let replay = read_replay(&path, data.as_ref())?.context("the replay has gone")?;
                self.scenario = path;
                (replay.case.first(1), Orders::Replay(Replayed::new(replay)))
            }
            None => {
                let orders = self.orders()?;
                (self.start(files, self.pace(&orders)?)?.case(), orders)
            }
        };
        let (mut report, camera) = self.play(start, orders, sides)?;
        // The account is worth having even if the page can't be written.
        let page =
            self.html.as_ref().zip(camera).map(|(path, camera)| write_page(&report, camera, path));
        report.page = self.html.clone().filter(|_| matches!(page, Some(Ok(()))));
        self.format.print(|| report.to_text(), || report.to_json())?;
        save.iter()
            .try_for_each(|path| write_save(path, &report.played.case, &report.played.world))?;
        page.transpose().map(|_| report.passed())
    }

    fn replayed(&self, replay: Replay) -> Result<(Case, Orders)> {
        let flags = [
            ("--window", self.window),
            ("--port", self.port.is_given()),
            ("--original", self.original),
            ("--mission", self.mission.is_some()),
            ("--seed", self.seed != Start::DEFAULT_SEED),
            ("--orders", self.orders != Path::new("random")),
            ("--profile", self.profile.path().is_some()),
        ];
        if let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) {
            bail!("a replay is played just as it was recorded; leave out {flag}");
        }
        Ok((replay.case.first(1), Orders::Replay(Replayed::new(replay))))
    }

    fn orders(&self) -> Result<Orders> {
        Ok(match self.orders.to_str() {
            Some("none") => Orders::None,
            Some("random") => Orders::Random,
            _ => Orders::File(WrittenOrders::parse(&TypedFile::read(&self.orders)?)?),
        })
    }

    fn pace(&self, orders: &Orders) -> Result<Pace> {
        Ok(match (matches!(orders, Orders::File(it) if it.is_one_pass), self.screen) {
            (true, true) => bail!(
                "orders of format 1 are timed for one pass to a tick, and --screen makes two; give the file `format = 2`"
            ),
            (true, false) => Pace::OnePass,
            (false, true) => Pace::Screen,
            // A port is given no mouse, keys or stalls.
            (false, false) if self.port.is_given() => Pace::OnePass,
            (false, false) => Pace::RealTime,
        })
    }

    fn play(
        &self,
        start: Case,
        mut orders: Orders,
        mut sides: Sides,
    ) -> Result<(MissionReport, Option<Camera>)> {
        let recorded = self.recorded(&start, &orders, &sides)?;
        let mut oracle =
            sides.oracle.live().filter(|_| sides.port().is_none()).map(|_| sides.oracle.start());
        let digests = if let Orders::Replay(it) = &orders { Some(it.check()) } else { None };
        let most_ticks =
            self.ticks.unwrap_or(if digests.is_some() { u32::MAX } else { Start::DEFAULT_TICKS });
        let is_compared = oracle.is_some() || recorded.is_some() || digests.is_some();
        let mut engine = if is_compared { Engine::default() } else { Engine::unobserved() };
        let commander: &mut dyn Commander = match &mut orders {
            Orders::None => &mut Silent,
            Orders::Random => &mut RandomPlayer::new(self.seed),
            Orders::File(written) => written,
            Orders::Replay(replayed) => replayed,
        };
        let style = ProgressStyle::with_template(if most_ticks == u32::MAX {
            "tick {human_pos}"
        } else {
            "{bar:30} tick {human_pos} of {human_len}"
        })?;
        let progress = ProgressBar::new(most_ticks.into()).with_style(style);
        let show_progress = EachMoment(|it: &Moment| {
            it.world()
                .filter(|_| it.place.frame <= Some(1))
                .inspect(|it| progress.set_position(it.clock().into()));
        });
        let (camera, trace) = (
            self.html.as_ref().map(|_| Camera::new(None)),
            recorded.as_ref().map(|_| Trace::default()),
        );
        let mut observers = ((show_progress, digests), (camera, trace));
        // A port's mission is compared in one go, and has nothing to show for a part.
        if sides.port().is_none() {
            stop_on_interrupt()?;
        }
        let playing = (&mut engine, oracle.as_deref_mut().map(|it| it as _));
        let mut played = play_mission(start, most_ticks, commander, playing, &mut observers)?;
        if sides.port().is_some() {
            progress.set_length(played.world.clock().into());
            played.difference = compare_played(&sides, &played.case, &progress)?;
        }
        progress.finish_and_clear();

        let (ticks, (camera, trace)) = (played.world.clock(), observers.1);
        let digests = observers.0.1;
        let checked_ticks = digests.as_ref().map(DigestCheck::ticks_agreed);
        played.difference =
            played.difference.or(digests.and_then(|it| it.difference(&played.case)));
        match recorded.zip(trace).filter(|_| ticks <= Start::DEFAULT_TICKS) {
            Some((recorded, trace)) => {
                played.difference = recorded
                    .compare(&played.case, ticks, &trace)?
                    .map(|it| (it.cut(&played.case), it))
            }
            None if sides.oracle.live().is_none() => sides.oracle = SideKind::Engine,
            None => {}
        }
        let rule = Rule::named(if played.case.world.real_time { "screen" } else { "mission" })?;
        let mut failure = played
            .difference
            .take()
            .map(|(case, difference)| Failure::new(rule, case, difference, 1));
        let refusal = played.cut_off.as_ref().filter(|why| why.is_refusal());
        let mut undefined =
            refusal.map(|why| Failure::undefined(rule, played.case.clone(), why.name()));
        failure.iter_mut().chain(&mut undefined).for_each(|it| it.save(&self.out));
        let port = sides.port().map(PortReport::of);
        let (name, seed, is_interrupted) =
            (self.scenario.to_string_lossy().into_owned(), self.seed, interrupted());
        Ok((
            MissionReport {
                name,
                seed,
                played,
                orders,
                sides,
                is_interrupted,
                failure,
                undefined,
                page: None,
                port,
                checked_ticks,
            },
            camera,
        ))
    }

    fn recorded(
        &self,
        start: &Case,
        orders: &Orders,
        sides: &Sides,
    ) -> Result<Option<MissionTrace>> {
        match (&sides.oracle, orders) {
            (SideKind::Recorded(_), Orders::None | Orders::Random) => {
                shipped::recording()?.mission(start, matches!(orders, Orders::Random))
            }
            _ => Ok(None),
        }
    }

    fn start(&self, files: UserFiles, pace: Pace) -> Result<Start> {
        let mode = if self.original { Mode::Original } else { Mode::Enhanced };
        let UserFiles { figures, data, .. } = files;
        let figures = figures.unwrap_or_default();
        let name = self.scenario.to_string_lossy();
        let is_bare = self.scenario.parent() == Some(Path::new("")) && !self.scenario.is_file();
        let path = match (BUNDLED.iter().find(|it| it.name == name), self.data.folder()?) {
            _ if !is_bare => self.scenario.clone(),
            (Some(bundled), _) => {
                let (mission, seed) = (self.mission.unwrap_or(bundled.mission), self.seed);
                return Ok(Start {
                    mission,
                    mode,
                    pace,
                    seed,
                    figures,
                    data,
                    ..Start::bundled(bundled)
                });
            }
            (None, Some(folder)) => folder
                .look_for(&format!("{name}.INI"))?
                .map_or_else(|| folder.find(&name), Ok)?
                .path(),
            (None, None) => bail!(
                "there is no file {name}. The bundled missions are: {}",
                Vec::from_iter(BUNDLED.iter().map(|it| it.name)).join(", ")
            ),
        };
        let (scenario, mission) = read_scenario(&path, mode, self.mission, &figures)?;
        ensure!(
            pace != Pace::OnePass || !scenario.is_save(),
            "a save is played in real time, so it takes neither a port nor orders of `format = 1`"
        );
        Ok(Start { scenario, mission, mode, pace, seed: self.seed, figures, data })
    }
}

/// The engine has chosen a port's orders, so the mission is now a case like any other.
fn compare_played(
    sides: &Sides,
    case: &Case,
    progress: &ProgressBar,
) -> Result<Option<(Case, Difference)>> {
    let [mut subject, mut oracle] = sides.start();
    let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
    let mut show_progress = EachMoment(|it: &Moment| {
        it.step.value_of(field!(Game, clock)).inspect(|&tick| progress.set_position(tick as u64));
    });
    let difference = pair.compare_observed(case, &mut show_progress)?.difference();
    difference.map(|it| pair.cut_at(case.clone(), it)).transpose()
}

/// The tick of a difference is known only afterwards, so such a mission is filmed again.
fn write_page(report: &MissionReport, mut camera: Camera, path: &Path) -> Result<()> {
    if report.failure.is_some() {
        camera = Camera::new(Some(report.frames()));
        _ = Stepper::alone(&mut Engine::unobserved()).run(&report.played.case, &mut camera);
    }
    write_whole(path, page::of(report, camera.finish(&report.played.world))?.as_bytes())
}
