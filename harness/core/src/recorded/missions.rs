//! OpenDUNE's traces of the bundled missions: a running digest of every field of each frame and click.
//!
//! It is kept whole at intervals, which decides whether a run agrees, and as one byte for each step, which tells where it does not.

use anyhow::Result;
use dune_engine::Mode;
use dune_engine::mission::{BUNDLED, Bundled};
use opendune_ffi::Build;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Recording;
use crate::cases::{Case, Difference, Digest};
use crate::rules::{Player, Start, conduct_in_engine};
use crate::sides::{Engine, Remote, Request, Stepper, Trace};

pub const FILE: &str = "missions";

#[derive(Serialize, Deserialize)]
pub struct MissionTrace {
    /// Of the case that begins it.
    start: Digest,
    player: Player,
    bytes: Vec<u8>,
    /// The whole digest at the end of each interval.
    checks: Vec<u64>,
}

/// In steps.
const INTERVAL: usize = 256;
/// A tick has two steps, but a stall has none, so this is generous.
const TICKS_OF_AN_INTERVAL: u32 = 1000;

fn played(start: &Case, player: Player, ticks: u32) -> Result<Case> {
    Ok(conduct_in_engine(start.clone(), ticks, &mut *player.start(Start::DEFAULT_SEED))?.0)
}

/// Each mission as `play` runs it by default, in both modes, with each player.
pub fn record(build: &Build) -> Result<Vec<MissionTrace>> {
    let ways = Player::ALL.map(|player| [(Mode::Enhanced, player), (Mode::Original, player)]);
    let record = |(bundled, &(mode, player)): (&Bundled, &(Mode, Player))| {
        let start = Start { mode, ..Start::bundled(bundled) }.case();
        let case = played(&start, player, Start::DEFAULT_TICKS)?;
        let trace: Vec<u64> = Remote::opendune(build).demand(&Request::Trace(case.into()))?;
        Ok(MissionTrace::new(start.digest(), player, &trace))
    };
    let each_way = |bundled| ways.as_flattened().iter().map(move |way| (bundled, way));
    Vec::from_iter(BUNDLED.iter().flat_map(each_way)).into_par_iter().map(record).collect()
}

impl Recording {
    pub fn mission(&self, start: &Case, player: Player) -> Result<Option<MissionTrace>> {
        let (all, start): (Vec<MissionTrace>, _) = (self.read(FILE)?, start.digest());
        Ok(all.into_iter().find(|it| (it.start, it.player) == (start, player)))
    }
}

impl MissionTrace {
    pub fn new(start: Digest, player: Player, trace: &[u64]) -> Self {
        let bytes = trace.iter().map(|&digest| digest as u8).collect();
        let checks = trace.chunks(INTERVAL).filter_map(<[u64]>::last).copied().collect();
        Self { start, player, bytes, checks }
    }

    /// The first step of a trace that is known to differ, up to the check that covers the first `steps`.
    pub fn first_difference(&self, trace: &[u64], steps: usize) -> Option<usize> {
        let end = steps.next_multiple_of(INTERVAL).min(self.bytes.len()).max(steps);
        (0..end).find(|&n| {
            let is_checked = (n + 1) % INTERVAL == 0 || n + 1 == self.bytes.len();
            let recorded = self.bytes.get(n).map(|&byte| (byte, self.checks[n / INTERVAL]));
            trace.get(n).zip(recorded).is_none_or(|(&own, (byte, check))| {
                own as u8 != byte || (is_checked && own != check)
            })
        })
    }

    /// Where the engine leaves the recording, if it does. A run of few ticks is played on as far as the next check.
    pub fn compare(&self, case: &Case, ticks: u32, own: &Trace) -> Result<Option<Difference>> {
        let (steps, mut longer) = (own.digests.len(), Trace::default());
        if steps < self.bytes.len() {
            let more = (ticks + TICKS_OF_AN_INTERVAL).min(Start::DEFAULT_TICKS);
            let played_on = played(&case.first(1), self.player, more)?;
            _ = Stepper::alone(&mut Engine::default()).run(&played_on, &mut longer);
        }
        let checked = if longer.digests.is_empty() { &own.digests } else { &longer.digests };
        let parts = (0..steps).find(|&n| checked.get(n) != Some(&own.digests[n]));
        Ok(parts.or_else(|| self.first_difference(checked, steps)).map(|step| {
            let (place, clock) = own.places[step.min(steps - 1)];
            let sides = ["differs from here, or just before", "a live run names the fields"];
            Difference::whole("digest", sides.map(str::to_owned)).at(case, place, clock)
        }))
    }
}
