//! How a campaign that knows what it is looking for spends its effort.

use std::time::Duration;

use crate::cases::Symptom;
use crate::rules::Rule;

/// A steered campaign keeps the modes' failures apart, and leaves shrinking and saving them to its caller.
pub trait Steering: Sync + Send {
    /// A rule's claim on the time, against the others'.
    fn weight(&self, rule: &Rule) -> f64;

    /// How many cases to generate for a rule, as far as is known now.
    fn most_cases(&self, rule: &Rule) -> u64;

    /// Counts cases that differ. Gives the field to group them by, or none if they are expected to differ so.
    fn classify(&self, rule: &Rule, symptom: &Symptom, cases: u64) -> Option<String>;

    /// Whether to stop, so long after the first failure.
    fn has_enough(&self, since_failure: Duration) -> bool;
}
