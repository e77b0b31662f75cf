//! What a worker process does for its parent, whichever side it holds.

use anyhow::{Result, bail};
use serde_json::value::{RawValue, to_raw_value};

use super::answer::{Answer, NoAnswer};
use super::engine::Engine;
use super::observer::EachAction;
use super::outcomes::Trace;
use super::pair::{Pair, digest_each};
use super::request::Request;
use super::side::Side;
use super::stepper::Stepper;
use crate::cases::OutcomeHasher;

pub fn answer_request(side: &mut dyn Side, request: Request) -> Result<Box<RawValue>> {
    let engine = &mut Engine::default();
    Ok(match request {
        Request::SetUp(world) => to_raw_value(&side.set_up(&world)?),
        Request::Act(action) => to_raw_value(&side.act(&action)?),
        Request::ActWhole(action) => {
            let sum = Stepper::unguarded(side).act(&action, &mut EachAction(|_| {}));
            to_raw_value(&sum.map_err(NoAnswer::from)?)
        }
        Request::Try(case) => to_raw_value(&Pair { subject: engine, oracle: side }.symptom(&case)?),
        Request::Trace(case) => {
            let mut trace = Trace::default();
            Stepper::unguarded(side).run(&case, &mut trace).map_err(NoAnswer::from)?;
            to_raw_value(&trace.digests)
        }
        Request::Digest(cases) => {
            let digest = |case| {
                let mut hasher = OutcomeHasher::default();
                Stepper::unguarded(side).run(case, &mut hasher)?;
                Ok(hasher.finish())
            };
            to_raw_value(&cases.iter().map(digest).collect::<Answer<Vec<_>>>()?)
        }
        Request::CompareBatch(batch) => {
            to_raw_value(&Pair { subject: engine, oracle: side }.compare_each(&batch, |_| false)?)
        }
        Request::DigestBatch(batch) => to_raw_value(&digest_each(side, &batch)?),
        Request::UseData(..) | Request::Game(_) => bail!("this worker holds no OpenDUNE"),
    }?)
}
