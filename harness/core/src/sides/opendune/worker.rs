//! Both ends of a worker process that holds OpenDUNE.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use dune_engine::GameData;
use dune_engine::internal::Verb;
use dune_engine::observe::Part;
use opendune_ffi::Build;
use opendune_ffi::worker::{self, Worker};
use strum::VariantNames;
use tempfile::TempDir;

use super::loaded::{Loaded, Surroundings};
use super::window::Window;
use super::{ops, timing};
use crate::sides::remote::Remote;
use crate::sides::request::{GameRequest, Request};
use crate::sides::service::answer_request;
use crate::support::json::to_json;

/// How a worker is started.
#[derive(Clone)]
pub struct Launch {
    /// A `dune-verify`.
    pub program: PathBuf,
    /// Where an instrumented build leaves its counts when the worker ends.
    pub counts: Option<PathBuf>,
    /// Whether to drop what the game and the C library print as it dies.
    pub is_quiet: bool,
}

impl Default for Launch {
    fn default() -> Self {
        // This name still works after a rebuild has replaced the program's file.
        let program = "/proc/self/exe".into();
        Self { program, counts: None, is_quiet: false }
    }
}

impl Remote {
    pub fn opendune(build: &Build) -> Self {
        Self::launch(build, Launch::default())
    }

    pub fn launch(build: &Build, launch: Launch) -> Self {
        let (build, family) = (build.clone(), build.identity().family);
        // A worker that crashes leaves its temporary files, so it makes them in a folder of ours.
        let scratch = tempfile::tempdir().ok();
        let mut remote = Self::new(build.identity().to_string(), move || {
            start(&launch, &build, scratch.as_ref().map(TempDir::path))
        });
        remote.family = family;
        remote
    }
}

fn start(launch: &Launch, build: &Build, scratch: Option<&Path>) -> Result<Worker> {
    let mut command = Command::new(&launch.program);
    command.envs(scratch.map(|folder| ("TMPDIR", folder)));
    command.arg("worker").stderr(if launch.is_quiet { Stdio::null() } else { Stdio::inherit() });
    if let Some(folder) = &launch.counts {
        command.env("GCOV_PREFIX", folder).env("GCOV_PREFIX_STRIP", "0");
    }
    let mut worker = Worker::start(command, build)?;
    let theirs: Vec<Vec<String>> =
        worker.ask(&Request::Game(GameRequest::Names)).unwrap_or_default();
    let ours = [Verb::VARIANTS].into_iter().chain(Part::ALL.iter().map(|part| part.fields()));
    ensure!(
        ours.eq(theirs.iter().map(Vec::as_slice)),
        "the adapter's actions or fields are not the engine's; `cargo test adapter` says which"
    );
    Ok(worker)
}

/// Makes this process a worker.
pub fn serve() -> std::io::Result<()> {
    let (mut data, mut around, mut window) = (None, Surroundings::default(), None);
    worker::serve(move |game, mut request: Request| {
        let mut side = Loaded::new(game, &mut around);
        request.data_places().into_iter().for_each(|place| place.clone_from(&data));
        let reply = match request {
            Request::UseData(hash, files, folder) => {
                data = GameData::read(hash, files).ok();
                data.iter_mut().for_each(|it| it.folder = folder.clone().map(Into::into));
                Ok(to_json(&()))
            }
            Request::Game(request) => answer_for_game(&mut side, &mut window, request),
            other => answer_request(&mut side, other),
        };
        reply.expect("a loaded game answers, or ends the process")
    })
}

fn answer_for_game(
    side: &mut Loaded,
    window: &mut Option<Window>,
    request: GameRequest,
) -> Result<Vec<u8>> {
    Ok(match request {
        GameRequest::Names => {
            let fields = Part::ALL.iter().map(|&part| side.game.field_names(part as u32));
            to_json(&Vec::from_iter([side.game.action_names()].into_iter().chain(fields)))
        }
        GameRequest::TakeHits => to_json(&side.game.take_hits()?),
        GameRequest::SetHangLimit(limit) => {
            worker::set_hang_limit(limit);
            to_json(&())
        }
        GameRequest::Time(batch) => to_json(&timing::time(&batch, side)),
        GameRequest::TimeForks(batch) => to_json(&timing::time_forks(&batch, side)),
        GameRequest::TimeMission(number) => to_json(&timing::time_mission(number, side)),
        GameRequest::TimeScreen(number) => to_json(&timing::time_screen(number, side)),
        GameRequest::Picture => to_json(&side.game.picture()),
        GameRequest::OpenWindow(case, files, path) => {
            let opened = Window::open(side, &case, files, &path).map(|it| *window = Some(it));
            to_json(&opened.map_err(|why| why.to_string()))
        }
        GameRequest::PlayInWindow => {
            to_json(&play_in_window(side, window).map_err(|why| why.to_string()))
        }
        GameRequest::Tamper(changes) => {
            side.game.run(&Vec::from_iter(changes.iter().map(|it| ops::set(it.field, it.value))));
            to_json(&side.observe(Some(0)))
        }
    })
}

fn play_in_window(side: &mut Loaded, open: &mut Option<Window>) -> std::io::Result<bool> {
    let Some(mut window) = open.take() else { return Ok(false) };
    if !window.play_on(side)? {
        return window.close().map(|()| false);
    }
    *open = Some(window);
    Ok(true)
}
