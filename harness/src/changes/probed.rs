//! A build as a side, with breakpoints that note what each rule's cases run.

use std::collections::BTreeSet;
use std::sync::Arc;

use dune_core::cases::{Case, Step, Symptom};
use dune_core::rules::{Batch, BatchDigests, BatchResult, Rule};
use dune_core::sides::{
    Answer, GameRequest, NoAnswer, Remote, Request, Side, Stepper, Summing, Worker,
};
use dune_engine::{Action, Setup};

use super::Version;
use super::reach::Reach;
use super::watch::Probe;

pub struct Probed {
    game: Remote,
    version: Version,
    reach: Arc<Reach>,
}

impl Probed {
    pub fn new(game: Remote, version: Version, reach: &Arc<Reach>) -> Self {
        let game = game.greeting_with(GameRequest::SetProbes(reach.addresses(version)));
        Self { game, version, reach: reach.clone() }
    }

    /// What ran since the last call. A worker that died took its hits with it.
    fn take_hits(&mut self) -> Vec<Probe> {
        let hits: Option<Vec<u64>> = self
            .game
            .is_running()
            .then(|| self.game.ask(&Request::Game(GameRequest::TakeHits)).ok())
            .flatten();
        hits.into_iter().flatten().map(|address| (self.version, address)).collect()
    }

    /// The edits that a case runs, as far as the build survives it. One that it crashes in counts too.
    pub fn edits_run_by(&mut self, rule: &'static Rule, case: &Case) -> BTreeSet<usize> {
        self.take_hits();
        let mut edits = BTreeSet::new();
        if let Err(death) =
            Stepper::unguarded(&mut self.game).run(case, &mut ()).map_err(NoAnswer::from)
        {
            let survived = case.first(case.actions.len().saturating_sub(1));
            _ = Stepper::unguarded(&mut self.game).run(&survived, &mut ());
            edits = self.reach.note_crash(rule, &death.to_string());
        }
        let hits = self.take_hits();
        self.reach.note(rule, &hits);
        &edits | &self.reach.edits_at(&hits)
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
}
