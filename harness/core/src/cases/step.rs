//! What a side answers to a case.

use dune_engine::Event;
use dune_engine::observe::{Change, Field, Part};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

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
    /// Without the fields that came after a version of the state.
    pub fn as_of_version(mut self, version: u8) -> Self {
        self.changes
            .retain(|it| it.field.description().is_some_and(|field| field.since <= version));
        self
    }

    /// The new value of a field of a part that has one record, if the step changes it.
    pub fn value_of(&self, (part, number): (Part, u8)) -> Option<i32> {
        self.changes
            .iter()
            .find(|change| change.field == Field::new(part, 0, number))
            .map(|change| change.value)
    }
}

/// Digests an outcome a step at a time.
#[derive(Default)]
pub struct OutcomeHasher {
    hasher: Xxh3Default,
    words: Vec<[u8; 4]>,
}

impl OutcomeHasher {
    /// Users' saved cases depend on this layout.
    pub fn add(&mut self, step: &Step) {
        let counts = [step.events.len(), step.changes.len()].map(|count| count as u32);
        let reply = [step.reply.is_some().into(), step.reply.unwrap_or(0) as u32];
        let words = &mut self.words;
        words.clear();
        words.extend(counts.into_iter().chain(reply).chain(step.random).map(u32::to_le_bytes));
        words.extend(step.events.iter().flat_map(|event| event.code()).map(i32::to_le_bytes));
        for change in &step.changes {
            words.extend([change.field.code().to_le_bytes(), change.value.to_le_bytes()]);
        }
        self.hasher.update(words.as_flattened());
        if let Some(Digest(frames)) = step.frames {
            self.hasher.update(&frames.to_le_bytes());
        }
    }

    pub fn finish(&self) -> Digest {
        Digest(self.hasher.digest())
    }
}

impl Outcome {
    pub fn digest(&self) -> Digest {
        let mut hasher = OutcomeHasher::default();
        self.steps.iter().for_each(|step| hasher.add(step));
        hasher.finish()
    }
}
