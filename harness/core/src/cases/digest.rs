//! Hashes of cases and outcomes, which recordings and saved cases keep in place of the whole.

use std::fmt;

use dune_engine::internal::STATE_VERSION;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::step::{Outcome, Step};

/// An XXH3 hash, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes))
    }

    pub fn of_all(digests: impl IntoIterator<Item = Self>) -> Self {
        Self::of(&digests.into_iter().flat_map(|digest| digest.0.to_le_bytes()).collect::<Vec<_>>())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| "expected 16 hexadecimal digits")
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

/// A digest of a case with its outcome. It is written `VERSION:DIGEST`, or for version 1 `DIGEST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SavedAnswer {
    /// The version of the state whose fields it covers.
    pub version: u8,
    pub digest: Digest,
    /// The digest of its case as that was stored, if reading it has changed that.
    pub stored_case: Option<Digest>,
}

impl SavedAnswer {
    /// What matches only this outcome of this case.
    pub fn new(case: Digest, outcome: Digest) -> Self {
        Self { version: STATE_VERSION, digest: Digest::of_all([case, outcome]), stored_case: None }
    }
}

impl fmt::Display for SavedAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.version {
            1 => self.digest.fmt(f),
            version => write!(f, "{version}:{}", self.digest),
        }
    }
}

impl From<SavedAnswer> for String {
    fn from(answer: SavedAnswer) -> Self {
        answer.to_string()
    }
}

impl TryFrom<String> for SavedAnswer {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (version, digits) = text.split_once(':').unwrap_or(("1", &text));
        match version.parse() {
            Ok(version @ 1..=STATE_VERSION) => {
                Ok(Self { version, digest: digits.to_owned().try_into()?, stored_case: None })
            }
            _ => Err("a later release saved this answer; use that release, or delete the line"),
        }
    }
}
