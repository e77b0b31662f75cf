//! A build as a side, with breakpoints that note what each rule's cases run.

use std::collections::BTreeSet;
use std::sync::Arc;

use dune_core::cases::{Case, Step};
use dune_core::rules::{Batch, BatchDigests, Rule};
use dune_core::sides::{Answer, GameRequest, Remote, Request, Side};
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
        if let Err(death) = self.game.outcome(case) {
            _ = self.game.outcome(&case.cut_at(case.actions.len().saturating_sub(1), None));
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

    fn act_by_frames(&mut self, action: &Action) -> Answer<Step> {
        self.game.act_by_frames(action)
    }

    fn is_remote(&self) -> bool {
        true
    }

    fn digest_in_worker(&mut self, batch: &Batch) -> Option<Answer<BatchDigests>> {
        // What ran since the last batch was of that one's rule, and is noted already.
        self.take_hits();
        let digests = self.game.digest_in_worker(batch);
        let hits = self.take_hits();
        self.reach.note(batch.rule, &hits);
        digests
    }
}
