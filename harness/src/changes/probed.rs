//! A build as a side, with breakpoints that note what each rule's cases run.

use std::collections::BTreeSet;
use std::sync::Arc;

use dune_core::cases::{Case, Picture, Step, Symptom};
use dune_core::rules::{Batch, BatchDigests, BatchResult, Rule};
use dune_core::sides::{
    Answer, GameRequest, NoAnswer, Pair, Remote, Request, Side, Stepper, Summing, Worker,
};
use dune_engine::{Action, Setup};
use opendune_ffi::{Build, Family};

use super::Version;
use super::reach::Reach;
use super::watch::Probe;
use crate::causes::Witness;

pub struct Probed {
    game: Remote,
    version: Version,
    reach: Arc<Reach>,
}

impl Probed {
    /// The old build and the new.
    pub fn both(builds: &[Build; 2], reach: &Arc<Reach>, start: fn(&Build) -> Remote) -> [Self; 2] {
        [Version::Old, Version::New].map(|version| {
            let game = start(&builds[version as usize].clone().watching(reach.addresses(version)));
            Self { game, version, reach: reach.clone() }
        })
    }

    /// What ran since the last call. A worker that died took its hits with it.
    fn take_hits(&mut self) -> Vec<Probe> {
        let request = self.game.is_running().then_some(Request::Game(GameRequest::TakeHits));
        let hits: Vec<u64> = request.and_then(|it| self.game.ask(&it).ok()).unwrap_or_default();
        hits.into_iter().map(|address| (self.version, address)).collect()
    }
}

impl Witness for [Probed; 2] {
    fn pair(&mut self) -> Pair<'_> {
        let [subject, oracle] = self;
        Pair { subject, oracle }
    }

    /// The edits that a case runs, as far as each build survives it. One that it crashes in counts too.
    /// What was deleted runs only in the old build.
    fn edits_run_by(&mut self, rule: &'static Rule, case: &Case) -> BTreeSet<usize> {
        let mut edits = BTreeSet::new();
        for side in self {
            side.take_hits();
            if let Err(death) = Stepper::unguarded(&mut side.game).run(case, &mut ()) {
                let survived = case.first(case.actions.len().saturating_sub(1));
                _ = Stepper::unguarded(&mut side.game).run(&survived, &mut ());
                edits.extend(side.reach.note_crash(rule, &NoAnswer::from(death).to_string()));
            }
            let hits = side.take_hits();
            side.reach.note(rule, &hits);
            edits.extend(side.reach.edits_at(&hits));
        }
        edits
    }
}

impl Side for Probed {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.game.set_up(world)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        self.game.act(action)
    }

    fn as_summing(&mut self) -> Option<&mut dyn Summing> {
        self.game.as_summing()
    }

    fn as_worker(&mut self) -> Option<&mut dyn Worker> {
        Some(self)
    }
}

impl Worker for Probed {
    fn family(&self) -> Family {
        self.game.family()
    }

    fn try_against_engine(&mut self, case: &Case) -> Answer<Option<Symptom>> {
        self.game.try_against_engine(case)
    }

    fn compare_with_engine(&mut self, batch: &Batch) -> Answer<BatchResult> {
        self.game.compare_with_engine(batch)
    }

    fn digest(&mut self, batch: &Batch) -> Answer<BatchDigests> {
        // What ran since the last batch was of that one's rule, and is noted already.
        self.take_hits();
        let digests = self.game.digest(batch);
        let hits = self.take_hits();
        self.reach.note(batch.rule, &hits);
        digests
    }

    fn picture(&mut self) -> Answer<Picture> {
        self.game.picture()
    }
}
