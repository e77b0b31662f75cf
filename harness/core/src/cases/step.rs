//! What a side answers to a case.

use dune_engine::Event;
use dune_engine::observe::{Change, Field, Part};
use serde::{Deserialize, Serialize};

use super::digest::Digest;

/// The setting up of the world, then one step for each action.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub steps: Vec<Step>,
}

/// What a side answers to the setting up of a world, or to one action.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// None if the action was skipped.
    pub reply: Option<i32>,
    /// What the player was told.
    pub events: Vec<Event>,
    /// The fields that changed, in their order.
    pub changes: Vec<Change>,
    /// What the two random generators would give next.
    pub random: [u32; 2],
    /// If the step adds up an action's frames, a digest of every one of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub frames: Option<Digest>,
}

impl Step {
    /// The new value of a field of a part that has one record, if the step changes it.
    pub fn value_of(&self, (part, number): (Part, u8)) -> Option<i32> {
        self.changes
            .iter()
            .find(|change| change.field == Field::new(part, 0, number))
            .map(|change| change.value)
    }
}
