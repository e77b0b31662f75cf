//! How a campaign that sorts its failures into causes spends its effort.

use std::time::Duration;

use crate::cases::Symptom;
use crate::rules::Rule;

/// A steered campaign keeps apart the failures of each mode and function, and leaves shrinking them to its caller.
pub trait Steering: Sync + Send {
    /// Counts cases that differ. Gives the field to group them by, or none if they are expected to differ so.
    fn classify(&self, rule: &Rule, symptom: &Symptom, cases: u64) -> Option<String>;

    /// Whether a failure in this field is worth keeping, but is no difference between the sides.
    fn is_aside(&self, _field: &str) -> bool {
        false
    }

    /// A rule's claim on the time, against the others'.
    fn weight(&self, _rule: &Rule) -> Option<f64> {
        None
    }

    /// How many cases to generate for a rule, as far as is known now.
    fn most_cases(&self, _rule: &Rule) -> u64 {
        u64::MAX
    }

    /// Whether to stop, so long after the first failure.
    fn has_enough(&self, _since_failure: Duration) -> bool {
        false
    }
}
