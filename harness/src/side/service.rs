//! What a worker process does for its parent.

use dune_engine::observe::{Change, Part};
use opendune_ffi::{Game, worker};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Engine, Loaded, ops};
use crate::campaign::Batch;
use crate::case::Case;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered by the adapter's field names, part by part.
    FieldNames,
    /// Answered by an `Outcome`.
    Run(Box<Case>),
    /// Answered by a `Digest` of the outcome of each.
    Digest(Vec<Case>),
    /// Answered by `Compared`, for the engine against the game.
    Compare(Batch),
    /// Answered by a `Survey` of the game alone.
    Survey(Batch),
    /// Answered by a `Timing`, if the sides agree.
    Time(Batch),
    /// Answered by the nanoseconds a case with a fork for each, if the sides agree.
    TimeForks(Batch),
    /// Answered by the `Step` that follows a case when fields are then altered in the game's memory.
    Tamper(Box<Case>, Vec<Change>),
}

pub fn serve() -> std::io::Result<()> {
    worker::serve(|game, request| answer(game, request).expect("replies are plain data"))
}

fn answer(game: &mut Game, request: Request) -> serde_json::Result<Box<RawValue>> {
    let mut side = Loaded::new(game);
    match request {
        Request::FieldNames => to_raw_value(
            &Part::ALL.iter().map(|&part| side.game.field_names(part as u32)).collect::<Vec<_>>(),
        ),
        Request::Run(case) => to_raw_value(&side.outcome(&case)),
        Request::Digest(cases) => {
            to_raw_value(&cases.iter().map(|case| side.outcome(case).digest()).collect::<Vec<_>>())
        }
        Request::Compare(batch) => to_raw_value(&batch.compare(&mut side)),
        Request::Survey(batch) => {
            to_raw_value(&batch.survey(|case| (!Engine::refuses(case)).then(|| side.outcome(case))))
        }
        Request::Time(batch) => to_raw_value(&crate::timing::time(&batch, &mut side)),
        Request::TimeForks(batch) => to_raw_value(&crate::timing::time_forks(&batch, &mut side)),
        Request::Tamper(case, changes) => {
            side.outcome(&case);
            for Change { field, value } in changes {
                let place = (field.part().unwrap_or(Part::Game), field.number());
                side.game.run(&[ops::set(place, field.index().into(), value)]);
            }
            to_raw_value(&side.observe(None))
        }
    }
}
