//! What a side answers to a case.

use dune_engine::Event;
use dune_engine::observe::{Change, Field};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::digest::Digest;
use super::field;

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

    /// The game's clock, if the step changes it.
    pub fn clock(&self) -> Option<u32> {
        let (part, number) = field!(Game, clock);
        let change = self.changes.iter().find(|it| it.field == Field::new(part, 0, number));
        change.map(|it| it.value.cast_unsigned())
    }
}

/// Digests an outcome a step at a time.
#[derive(Default)]
pub struct OutcomeHasher {
    hasher: Xxh3Default,
    /// Two words each.
    pairs: Vec<[u8; 8]>,
}

impl OutcomeHasher {
    /// Users' saved cases depend on this layout.
    pub fn add(&mut self, step: &Step) {
        let pair = |[low, high]: [u32; 2]| (u64::from(high) << 32 | u64::from(low)).to_le_bytes();
        let counts = [step.events.len(), step.changes.len()].map(|count| count as u32);
        let reply = [step.reply.is_some().into(), step.reply.unwrap_or(0) as u32];
        let pairs = &mut self.pairs;
        pairs.clear();
        pairs.extend([counts, reply, step.random].map(pair));
        for event in &step.events {
            let [a, b, c, d, e, f] = event.code().map(i32::cast_unsigned);
            pairs.extend([[a, b], [c, d], [e, f]].map(pair));
        }
        pairs.extend(step.changes.iter().map(|it| pair([it.field.code(), it.value as u32])));
        self.hasher.update(pairs.as_flattened());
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
