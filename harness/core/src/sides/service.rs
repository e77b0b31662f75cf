//! What a worker process does for its parent, whichever side it holds.

use anyhow::{Result, bail};

use super::answer::{Answer, NoAnswer};
use super::engine::Engine;
use super::observer::EachAction;
use super::outcomes::Trace;
use super::pair::{Pair, digest_each};
use super::request::Request;
use super::side::Side;
use super::stepper::Stepper;
use crate::cases::OutcomeHasher;
use crate::support::json::to_json;

/// The answer is JSON, of the type that the request names.
pub fn answer_request(side: &mut dyn Side, request: Request) -> Result<Vec<u8>> {
    let engine = &mut Engine::default();
    Ok(match request {
        Request::SetUp(world) => to_json(&side.set_up(&world)?),
        Request::Act(action) => to_json(&side.act(&action)?),
        Request::ActWhole(action) => {
            let sum = Stepper::unguarded(side).act(&action, &mut EachAction(|_| {}));
            to_json(&sum.map_err(NoAnswer::from)?)
        }
        Request::Try(case) => to_json(&Pair { subject: engine, oracle: side }.symptom(&case)?),
        Request::Trace(case) => {
            let mut trace = Trace::default();
            Stepper::unguarded(side).run(&case, &mut trace).map_err(NoAnswer::from)?;
            to_json(&trace.digests)
        }
        Request::Digest(cases) => {
            let digest = |case| {
                let mut hasher = OutcomeHasher::default();
                Stepper::unguarded(side).run(case, &mut hasher)?;
                Ok(hasher.finish())
            };
            to_json(&cases.iter().map(digest).collect::<Answer<Vec<_>>>()?)
        }
        Request::CompareBatch(batch) => {
            to_json(&Pair { subject: engine, oracle: side }.compare_each(&batch, |_| false)?)
        }
        Request::DigestBatch(batch) => to_json(&digest_each(side, &batch)?),
        Request::UseData(..) | Request::Game(_) => bail!("this worker holds no OpenDUNE"),
    })
}
