mod lock_step;
mod seeds;
mod window;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use dune_core::campaign::{Replayed, stop_on_interrupt};
use dune_core::cases::replay::Replay;
use dune_core::cases::{Case, MOST_PLAYED_FRAMES};
use dune_core::rules::{Pace, Player, Start, UserFiles};
use dune_core::sides::Sides;
use dune_core::support::files::{check_marked, is_same_file, write_named};
use dune_core::support::terminal::progress_bar;
use dune_engine::mission::BUNDLED;
use dune_engine::{Mode, Speed};

use self::lock_step::LockStep;
use self::seeds::SeedOptions;
use crate::cli::options::{
    DataOption, OracleOptions, PortOptions, ProfileOption, SaveOption, TableFormat, one_of,
    print_json, print_text, write_save,
};
use crate::input::mod_file::read_start;
use crate::input::orders::{Orders, Source};
use crate::input::orders_file;
use crate::input::replay_file::read_replay;
use crate::report::mission::{MissionReport, page};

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
    /// Fixes the game's chance and the player's
    #[arg(long, default_value_t = Start::DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    seeds: SeedOptions,
    /// Play in original mode, not enhanced
    #[arg(long)]
    original: bool,
    /// The game's speed [default: normal]
    #[arg(long, value_parser = one_of(Speed::NAMES, Speed::ALL))]
    speed: Option<Speed>,
    /// The mission to play it as, which decides what can be built [default: a bundled mission's own, or from a name like SCENA005.INI, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=9))]
    mission: Option<u8>,
    /// Who gives the player's orders: a `steady` player that tries to win, a `random` one, `none`, or a file [default: steady]
    #[arg(long, value_name = "PLAYER|FILE")]
    orders: Option<PathBuf>,
    /// Write the orders that were given as a file, which plays the same mission again
    #[arg(long, value_name = "FILE")]
    write_orders: Option<PathBuf>,
    /// Have OpenDUNE draw its screen too, unseen. With --data it shows that folder's pictures
    #[arg(long, conflicts_with = "port")]
    screen: bool,
    /// Play it yourself in OpenDUNE's window, record that as a replay in --out, and then check the replay
    #[arg(long, conflicts_with_all = ["orders", "write_orders", "ticks", "screen", "port"])]
    window: bool,
    /// Also write the mission as one page, to watch and study in a browser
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
    /// How to print the result. `csv` gives a row for each seed
    #[arg(long, value_enum, default_value_t = TableFormat::Human)]
    format: TableFormat,
}

impl Play {
    pub fn run(mut self) -> Result<bool> {
        self.check_outputs()?;
        let sides = self.oracle.choose(self.port.subject()?, self.data.path())?;
        let files = self.data.load(self.profile.path())?;
        let (start, orders) = match read_replay(&self.scenario, files.data.as_ref())? {
            Some(replay) => self.replayed(replay)?,
            None if self.window => {
                let start = self.start(&self.scenario, &files, Pace::Screen)?.case();
                let name = self.scenario.file_stem().unwrap_or_default().to_string_lossy();
                let path = window::record(sides.oracle.live(), start, &name, &self.out)?;
                let replay =
                    read_replay(&path, files.data.as_ref())?.context("the replay has gone")?;
                self.scenario = path;
                (replay.case.first(1), Orders::Replay(Replayed::new(replay)))
            }
            None if self.has_table() => return self.play_seeds(sides, &files),
            None => {
                let source = self.source()?;
                let start = self.start(&self.scenario, &files, self.pace(&source)?)?;
                (start.case(), source.start(self.seed))
            }
        };
        let mut report = self.play_one(start, orders, sides)?;
        // The account and each file are worth having even if another can't be written.
        let page = self.html.as_ref().map(|path| write_named(path, page::of(&report)?.as_bytes()));
        report.page = self.html.clone().filter(|_| matches!(page, Some(Ok(()))));
        let printed = match self.format {
            TableFormat::Json => print_json(&report.to_json()),
            _ => print_text(&report.to_text()),
        };
        let orders =
            self.write_orders.as_ref().map(|it| write_named(it, report.to_orders()?.as_bytes()));
        let save =
            self.save.path().map(|it| write_save(it, &report.played.case, &report.played.world));
        [page, orders, save].into_iter().flatten().collect::<Result<()>>()?;
        printed.map(|()| report.passed())
    }

    fn check_outputs(&self) -> Result<()> {
        self.html.iter().try_for_each(|it| check_marked(it, "--html", page::GENERATOR))?;
        let mut targets = self.write_orders.iter();
        targets.try_for_each(|it| check_marked(it, "--write-orders", orders_file::HEADING))?;
        let files = [
            ("--orders", self.orders.as_deref().filter(|it| it.exists())),
            ("--write-orders", self.write_orders.as_deref()),
            ("--html", self.html.as_deref()),
            ("--save", self.save.path()),
        ];
        let files = Vec::from_iter(files.into_iter().filter_map(|(flag, it)| Some((flag, it?))));
        for (n, (flag, path)) in files.iter().enumerate() {
            if let Some((other, _)) = files[..n].iter().find(|it| is_same_file(it.1, path)) {
                bail!("{flag} would overwrite {}, which is the file of {other}", path.display());
            }
        }
        self.save.check(&[self.locate(&self.scenario)?])
    }

    fn has_table(&self) -> bool {
        self.seeds.is_given() || self.format == TableFormat::Csv
    }

    fn play_one(&self, start: Case, orders: Orders, sides: Sides) -> Result<MissionReport> {
        let has_end = self.ticks.is_some() || !matches!(orders, Orders::Replay(_));
        let ticks = if has_end { self.ticks.unwrap_or(Start::DEFAULT_TICKS) } else { u32::MAX };
        let template =
            if has_end { "{bar:30} tick {human_pos} of {human_len}" } else { "tick {human_pos}" };
        let progress = progress_bar(ticks.into(), template);
        // A port's mission is compared in one go, and has nothing to show for a part.
        if sides.port().is_none() {
            stop_on_interrupt()?;
        }
        let name = self.scenario.to_string_lossy().into_owned();
        let (seed, is_filmed) = (self.seed, self.html.is_some());
        let mut report =
            LockStep { name, seed, ticks, is_filmed, progress }.play(start, orders, sides)?;
        report.save_cases(&self.out);
        Ok(report)
    }

    fn replayed(&self, replay: Replay) -> Result<(Case, Orders)> {
        let flags = [
            ("--window", self.window),
            ("--port", self.port.is_given()),
            ("--original", self.original),
            ("--speed", self.speed.is_some()),
            ("--mission", self.mission.is_some()),
            ("--seed", self.seed != Start::DEFAULT_SEED),
            ("--seeds, --against and --format csv", self.has_table()),
            ("--orders", self.orders.is_some()),
            ("--write-orders", self.write_orders.is_some()),
            ("--profile", self.profile.path().is_some()),
        ];
        if let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) {
            bail!("a replay is played just as it was recorded; leave out {flag}");
        }
        Ok((replay.case.first(1), Orders::Replay(Replayed::new(replay))))
    }

    fn source(&self) -> Result<Source> {
        let named = |word: &PathBuf| Source::named(word, Path::new(""));
        self.orders.as_ref().map_or(Ok(Source::Player(Player::default())), named)
    }

    fn pace(&self, source: &Source) -> Result<Pace> {
        Ok(match (source.is_one_pass(), self.screen) {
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

    fn start(&self, scenario: &Path, files: &UserFiles, pace: Pace) -> Result<Start> {
        let mode = if self.original { Mode::Original } else { Mode::Enhanced };
        let figures = files.figures.clone().unwrap_or_default();
        let start =
            read_start(&self.locate(scenario)?, Path::new(""), mode, self.mission, &figures)?;
        ensure!(
            pace != Pace::OnePass || !start.scenario.is_save(),
            "a save is played in real time, so it takes neither a port nor orders of `format = 1`"
        );
        let (speed, data) = (self.speed.unwrap_or(start.speed), files.data.clone());
        Ok(Start { pace, speed, seed: self.seed, data, ..start })
    }

    /// A bare name that is neither a file nor a bundled mission is looked for within --data.
    fn locate(&self, word: &Path) -> Result<PathBuf> {
        let name = word.to_string_lossy();
        let is_bare = word.parent() == Some(Path::new("")) && !word.is_file();
        let is_unknown = is_bare && BUNDLED.iter().all(|it| it.name != name);
        let Some(folder) = self.data.folder()?.filter(|_| is_unknown) else {
            return Ok(word.into());
        };
        Ok(folder.look_for(&format!("{name}.INI"))?.map_or_else(|| folder.find(&name), Ok)?.path())
    }
}
