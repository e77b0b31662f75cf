//! How long to wait for a port, going by what all of a run's jobs have seen of it.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use dune_engine::internal::Verb;

/// After so many timeouts, a port that has never answered is given up, and an action is known to hang.
const MOST_TIMEOUTS: usize = 2;

pub struct Patience {
    pub whole: Duration,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    /// The first few for each action.
    timeouts: Vec<Verb>,
    latest_fault: String,
    /// None until it has answered.
    longest_wait: Option<Duration>,
}

impl Seen {
    fn is_known_to_hang(&self, verb: Verb) -> bool {
        self.timeouts.iter().filter(|&&it| it == verb).count() >= MOST_TIMEOUTS
    }
}

impl Patience {
    pub fn new(whole: Duration) -> Self {
        Self { whole, seen: Mutex::default() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("nothing panics under this lock")
    }

    /// A hang that is known already is not worth the whole wait. The error is why the port has been given up.
    pub fn with(&self, verb: Verb) -> Result<Duration, String> {
        let seen = self.seen();
        match seen.longest_wait {
            None if seen.timeouts.len() >= MOST_TIMEOUTS => Err(seen.latest_fault.clone()),
            Some(longest) if seen.is_known_to_hang(verb) => {
                Ok((4 * longest).clamp(self.whole / 10, self.whole))
            }
            _ => Ok(self.whole),
        }
    }

    pub fn note_answer(&self, wait: Duration) {
        let mut seen = self.seen();
        seen.longest_wait = seen.longest_wait.max(Some(wait));
    }

    pub fn note_timeout(&self, verb: Verb, fault: &str) {
        let mut seen = self.seen();
        if !seen.is_known_to_hang(verb) {
            seen.timeouts.push(verb);
        }
        seen.latest_fault = fault.to_owned();
    }
}
