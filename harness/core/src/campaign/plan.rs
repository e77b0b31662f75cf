//! What a campaign is to run, on which sides, and for how long.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use opendune_ffi::Build;

use super::learning::Learning;
use super::steering::Steering;
use crate::rules::{Batch, Shipped};
use crate::sides::{Engine, Remote, Side};

/// Makes the two sides, as each job needs its own.
pub struct Sides {
    pub subject: Box<dyn Fn() -> Box<dyn Side> + Sync>,
    pub oracle: Box<dyn Fn() -> Box<dyn Side> + Sync>,
}

impl Sides {
    pub fn new<Subject: Side + 'static, Oracle: Side + 'static>(
        subject: impl Fn() -> Subject + Sync + 'static,
        oracle: impl Fn() -> Oracle + Sync + 'static,
    ) -> Self {
        Self {
            subject: Box::new(move || Box::new(subject())),
            oracle: Box::new(move || Box::new(oracle())),
        }
    }

    pub fn engine_against(build: Build) -> Self {
        Self::new(Engine::default, move || Remote::opendune(&build))
    }
}

pub struct Campaign {
    pub sides: Sides,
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
    pub fn new(sides: Sides, batches: Vec<Batch>, jobs: usize, out: &Path) -> Self {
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
