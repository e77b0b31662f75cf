//! What a campaign is to run, on which sides, and for how long.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::learning::Learning;
use super::steering::Steering;
use crate::rules::{Batch, Shipped};
use crate::sides::Side;

/// Starts a subject and an oracle, as each job needs its own.
pub type StartSides = Box<dyn Fn() -> [Box<dyn Side>; 2] + Sync>;

pub struct Campaign {
    pub sides: StartSides,
    pub batches: Vec<Batch>,
    /// Cases to run besides the batches.
    pub shipped: Vec<Shipped>,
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
        let (shipped, out) = (Vec::new(), out.to_owned());
        Self {
            sides,
            batches,
            shipped,
            jobs,
            time: None,
            out,
            persistent: false,
            steering: None,
            learning: None,
        }
    }

    pub fn learned(&self) -> Option<MutexGuard<'_, Learning>> {
        self.learning.as_ref().map(|it| it.lock().expect("a job does not panic"))
    }
}
