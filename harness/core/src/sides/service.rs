//! What a worker process does for its parent, whichever side it holds.

use anyhow::{Result, bail};
use serde_json::value::{RawValue, to_raw_value};

use super::engine::Engine;
use super::pair::{Pair, digest_each};
use super::request::Request;
use super::side::{Answer, Side};
use crate::cases::OutcomeHasher;

pub fn answer_request(side: &mut dyn Side, request: Request) -> Result<Box<RawValue>> {
    Ok(match request {
        Request::SetUp(world) => to_raw_value(&side.set_up(&world)?),
        Request::Act(action) => to_raw_value(&side.act(&action)?),
        Request::ActByFrames(action) => to_raw_value(&side.act_by_frames(&action)?),
        Request::Try(case) => {
            to_raw_value(&Pair { subject: &mut Engine::default(), oracle: side }.symptom(&case)?)
        }
        Request::Run(case) => to_raw_value(&side.outcome(&case)?),
        Request::Trace(case) => to_raw_value(&side.trace(&case)?),
        Request::Digest(cases) => {
            let digest = |case| {
                let mut hasher = OutcomeHasher::default();
                side.each_step(case, &mut |_, step| hasher.add(&step)).map(|()| hasher.finish())
            };
            to_raw_value(&cases.iter().map(digest).collect::<Answer<Vec<_>>>()?)
        }
        Request::CompareBatch(batch) => {
            let mut pair = Pair { subject: &mut Engine::default(), oracle: side };
            to_raw_value(&pair.compare_each(&batch, |_| false)?)
        }
        Request::DigestBatch(batch) => to_raw_value(&digest_each(side, &batch)?),
        Request::UseData(..) | Request::Game(_) => bail!("this worker holds no OpenDUNE"),
    }?)
}
