//! OpenDUNE's traces of the bundled missions: a byte for each frame and click.
//!
//! Each byte depends on all before it, so a difference goes unseen only with odds of 1 in 256 for each step that follows.

use anyhow::Result;
use dune_engine::Mode;
use dune_engine::mission::{BUNDLED, Bundled};
use opendune_ffi::Build;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Recording;
use crate::model::{Case, Difference, Digest, Frames, new_world};
use crate::rules::{Commander, RandomPlayer, Silent, Start, conduct};
use crate::sides::{Engine, Remote, Request, Side};

pub const FILE: &str = "missions";

#[derive(Serialize, Deserialize)]
pub struct MissionTrace {
    /// Of the case that begins it.
    start: Digest,
    has_orders: bool,
    trace: Vec<u8>,
}

/// Each mission as `play` runs it by default, in both modes, and with no orders.
pub fn record(build: &Build) -> Result<Vec<MissionTrace>> {
    let ways = [
        (Mode::Enhanced, true),
        (Mode::Original, true),
        (Mode::Enhanced, false),
        (Mode::Original, false),
    ];
    let record = |(bundled, (mode, has_orders)): (&Bundled, _)| {
        let (start, seed) = (Start { mode, ..Start::bundled(bundled) }.case(), Start::DEFAULT_SEED);
        let commander: &mut dyn Commander =
            if has_orders { &mut RandomPlayer::new(seed) } else { &mut Silent };
        let case = conduct(start.clone(), Start::DEFAULT_TICKS, commander)?.case;
        Ok(MissionTrace {
            start: start.digest(),
            has_orders,
            trace: Remote::opendune(build).demand(&Request::Trace(case.into()))?,
        })
    };
    Vec::from_iter(BUNDLED.iter().flat_map(|bundled| ways.map(|way| (bundled, way))))
        .into_par_iter()
        .map(record)
        .collect()
}

impl Recording {
    pub fn mission(&self, start: &Case, has_orders: bool) -> Result<Option<MissionTrace>> {
        let (all, start): (Vec<MissionTrace>, _) = (self.read(FILE)?, start.digest());
        Ok(all.into_iter().find(|it| (it.start, it.has_orders) == (start, has_orders)))
    }
}

impl MissionTrace {
    /// Where the engine leaves the recording, if it does.
    pub fn compare(&self, case: &Case) -> Option<Difference> {
        let own = match Engine::default().trace(case) {
            Ok(own) => own,
            Err(why) => {
                return Some(Difference::whole("answer", [why.to_string(), "answered".to_owned()]));
            }
        };
        let step = (0..own.len()).find(|&n| self.trace.get(n) != Some(&own[n]))?;
        let (action, frame) = locate(case, step).unwrap_or((0, None));
        let sides = ["differs from here, or just before", "a live run names the fields"];
        Some(Difference {
            action: Some(action),
            frame,
            ..Difference::whole("digest", sides.map(str::to_owned))
        })
    }
}

/// The action and the frame of a step. None for the setting up, which is step 0.
fn locate(case: &Case, step: usize) -> Option<(usize, Option<u32>)> {
    let (mut world, mut left) = (new_world(&case.world).ok()?, step.checked_sub(1)?);
    for (n, action) in case.actions.iter().enumerate() {
        let (mut frames, mut reply) = (Frames::of(action), None);
        while let Some(piece) = frames.next(reply) {
            reply = world.apply(piece).ok()?.code();
            let Some(fewer) = left.checked_sub(1) else { return Some((n + 1, frames.number())) };
            left = fewer;
        }
    }
    None
}
