//! Ends a worker whose game makes no progress.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;

/// How much processor time the game may use without returning or finishing a frame.
pub const HANG_LIMIT: Duration = Duration::from_secs(3);
pub(crate) const HANG_STATUS: i32 = 124;

static PATIENCE: AtomicU64 = AtomicU64::new(HANG_LIMIT.as_millis() as u64);

/// Replaces [`HANG_LIMIT`] in this worker, for cases that are known to be short.
#[doc(hidden)]
pub fn set_hang_limit(limit: Duration) {
    PATIENCE.store(limit.as_millis() as u64, Relaxed);
}

static ON_HANG: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Sets what happens a moment before a hang ends the process.
#[allow(dead_code, reason = "other systems have no loader")]
pub(crate) fn on_hang(action: impl Fn() + Send + Sync + 'static) {
    ON_HANG.get_or_init(|| Box::new(action));
}

/// Counts entries into the game and exits from it, and so is odd while the game runs.
static CROSSINGS: AtomicU64 = AtomicU64::new(0);

/// The adapter counts the frames of a long call here.
pub(crate) static FRAMES: AtomicU64 = AtomicU64::new(0);

/// Marks a call into the game for the watchdog, until it is dropped.
pub(crate) struct Watched(u64);

impl Watched {
    pub fn begin() -> Self {
        // Only one thread writes, so this needs no locked instruction.
        let inside = CROSSINGS.load(Relaxed) | 1;
        CROSSINGS.store(inside, Relaxed);
        Self(inside)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        CROSSINGS.store(self.0 + 1, Relaxed);
    }
}

/// Goes by processor time, so that a busy or suspended machine is no hang. A game that sleeps
/// instead of spinning is given a minute of naps.
pub(crate) fn watch() {
    const NAP: Duration = Duration::from_millis(100);
    const MOST_NAPS: u32 = 600;
    let progress = || (CROSSINGS.load(Relaxed), FRAMES.load(Relaxed));
    let (mut last, mut since, mut naps) = (progress(), ProcessTime::now(), 0);
    while since.elapsed() < Duration::from_millis(PATIENCE.load(Relaxed)) && naps < MOST_NAPS {
        thread::sleep(NAP);
        naps += 1;
        let now = progress();
        if now != last || now.0 % 2 == 0 {
            (last, since, naps) = (now, ProcessTime::now(), 0);
        }
    }
    if let Some(action) = ON_HANG.get() {
        action();
        thread::sleep(NAP);
    }
    std::process::exit(HANG_STATUS);
}
