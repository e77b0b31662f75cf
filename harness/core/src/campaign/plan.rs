//! What a campaign is to run, on which sides, and for how long.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::learning::Learning;
use super::steering::Steering;
use crate::rules::{Batch, Experience, Rule, Shipped, Source};
use crate::sides::Side;

/// Starts a subject and an oracle, as each job needs its own.
pub type StartSides = Box<dyn Fn() -> [Box<dyn Side>; 2] + Sync>;

pub struct Campaign {
    pub sides: StartSides,
    pub batches: Vec<Batch>,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub out: PathBuf,
    /// Whether a rule goes on after a difference, and each is announced when it is found.
    pub persistent: bool,
    pub steering: Option<Arc<dyn Steering>>,
    pub learning: Option<Mutex<Learning>>,
}

impl Campaign {
    /// One that runs its batches to their end, or to a rule's first difference.
    pub fn new(sides: StartSides, batches: Vec<Batch>, jobs: usize, out: &Path) -> Self {
        Self {
            sides,
            batches,
            jobs,
            time: None,
            out: out.to_owned(),
            persistent: false,
            steering: None,
            learning: None,
        }
    }

    /// It then goes on after a difference.
    pub fn steer(&mut self, steering: Arc<dyn Steering>) {
        (self.persistent, self.steering) = (true, Some(steering));
    }

    /// Runs each of these cases first, under the first of its rules that the campaign has.
    pub fn add_fixed(&mut self, mut shipped: Vec<Shipped>) {
        let with_fixed = |batch: Batch| {
            let own = shipped.extract_if(.., |it| it.belongs_to(batch.rule));
            let kept = Vec::from_iter(own.map(|it| it.file.case()));
            let fixed = Batch::new(batch.rule, Source::Kept, kept.len() as u64);
            let experience = Some(Experience { seen: Default::default(), kept });
            (fixed.end > 0).then_some(Batch { experience, ..fixed }).into_iter().chain([batch])
        };
        self.batches = self.batches.drain(..).flat_map(with_fixed).collect();
    }

    pub fn rules(&self) -> Vec<&'static Rule> {
        let mut rules = Vec::from_iter(self.batches.iter().map(|it| it.rule));
        rules.dedup_by_key(|it| it.name);
        rules
    }

    pub fn learned(&self) -> Option<MutexGuard<'_, Learning>> {
        self.learning.as_ref().map(|it| it.lock().expect("a job does not panic"))
    }
}
