//! Hashes of cases and outcomes, which recordings and saved cases keep in place of the whole.

use std::fmt;

use dune_engine::internal::STATE_VERSION;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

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
