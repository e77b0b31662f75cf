//! What a parent asks of a worker process.

use std::path::PathBuf;
use std::time::Duration;

use dune_engine::internal::ScreenFiles;
use dune_engine::observe::Change;
use dune_engine::{Action, GameData, Setup};
use serde::{Deserialize, Serialize};

use crate::cases::Case;
use crate::cases::replay::FileDigests;
use crate::rules::Batch;

#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    /// Answered by a `Step`.
    SetUp(Box<Setup>),
    /// Answered by a `Step`.
    Act(Action),
    /// Answered by the `Step` that adds up its frames.
    ActWhole(Action),
    /// Answered by the `Symptom` by which the worker's side differs from the engine, if it does.
    Try(Box<Case>),
    /// Answered by its trace, a list of digests.
    Trace(Box<Case>),
    /// Answered by a `Digest` of the outcome of each.
    Digest(Vec<Case>),
    /// Answered by a `BatchResult`, of the worker's side against the engine.
    CompareBatch(Batch),
    /// Answered by `BatchDigests`.
    DigestBatch(Batch),
    /// Hands over a user's files and their hash, before any case that names them.
    UseData(String, [Vec<u8>; 4], Option<ScreenFiles>),
    Game(GameRequest),
}

impl Request {
    /// Where it holds a user's files, which are left out when it is sent.
    pub fn data_places(&mut self) -> Vec<&mut Option<GameData>> {
        match self {
            Self::SetUp(world) => vec![&mut world.data],
            Self::Try(case) | Self::Trace(case) | Self::Game(GameRequest::OpenWindow(case, ..)) => {
                vec![&mut case.world.data]
            }
            Self::Digest(cases) => cases.iter_mut().map(|case| &mut case.world.data).collect(),
            Self::CompareBatch(batch) | Self::DigestBatch(batch) => {
                vec![&mut batch.user_files.data]
            }
            Self::Act(_) | Self::ActWhole(_) | Self::UseData(..) | Self::Game(_) => Vec::new(),
        }
    }
}

/// What only a worker that holds OpenDUNE can answer.
#[derive(Clone, Serialize, Deserialize)]
pub enum GameRequest {
    /// Answered by the adapter's names for the actions, and then for the fields of each part.
    Names,
    /// Answered by the addresses of the watched instructions that ran since it was last asked.
    TakeHits,
    SetHangLimit(Duration),
    /// Answered by a `Timing`, if the sides agree.
    Time(Batch),
    /// Answered by the nanoseconds a case with a fork for each, if the sides agree.
    TimeForks(Batch),
    /// Answered by the `MissionTiming` of the busy mission with this number, if it plays to the end with no difference.
    TimeMission(u64),
    /// Answered likewise by its ticks a second with a screen.
    TimeScreen(u64),
    /// Answered by the pixels and the palette of its screen.
    Picture,
    /// Begins a mission in a real window, and its replay in a file that exists. Answered by a result.
    OpenWindow(Box<Case>, FileDigests, PathBuf),
    /// Lets the game in the window run for a while. Answered by whether it is still open.
    PlayInWindow,
    /// Alters fields in the game's memory. Answered by the `Step` that then shows.
    Tamper(Vec<Change>),
}
