//! The files of a recording, and the manifest that vouches for them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};
use std::iter::{from_fn, once};

use anyhow::{Context, Result, ensure};
use dune_engine::internal::STATE_VERSION;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use opendune_ffi::{Build, Identity};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cases::{Case, Digest, Outcome};
use crate::rules::{Batch, Rule, Source};

const FORMAT: u32 = 1;
pub const MANIFEST: &str = "manifest.json";
pub const REMEDY: &str =
    "Restore fixtures/recorded from version control, or run `record` with a built OpenDUNE";
/// The cases that one digest covers.
const CHUNK: u64 = 64;

/// Files by name. Those that come with the program are many megabytes, and so are not copied.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// Its outcomes have the fields of this version of the state.
    state_version: u8,
    opendune: Identity,
    files: BTreeMap<String, Digest>,
}

#[derive(Serialize, Deserialize)]
pub struct RuleRecording {
    pub corpus: Vec<(Case, Outcome)>,
    /// One for each of [`chunks`].
    pub digests: Vec<ChunkDigest>,
}

#[derive(Serialize, Deserialize)]
pub struct ChunkDigest {
    /// Tells a changed generator from a changed answer.
    pub first_case: Digest,
    pub outcomes: Digest,
}

/// The cases of a rule that are recorded only as digests: a fixed sample, its sweeps and its boundaries.
pub fn chunks(rule: &'static Rule) -> Vec<Batch> {
    let all = once(Batch::new(rule, Source::Sample, rule.full_run / 5)).chain(Batch::sweeps(rule));
    let all = all.chain([Batch::boundaries(rule)]);
    all.flat_map(|mut batch| from_fn(move || batch.take(CHUNK))).collect()
}

pub struct Recording {
    pub opendune: Identity,
    pub files: Files,
}

impl Recording {
    /// With no files yet.
    pub fn of(build: &Build) -> Self {
        Self { opendune: build.identity().clone(), files: Files::new() }
    }

    /// Checks every file against the manifest, so that none can hold what OpenDUNE did not say.
    pub fn open(mut files: Files) -> Result<Self> {
        let damaged = |name: &str| {
            format!("the recording is damaged: {name} is not as `record` wrote it. {REMEDY}.")
        };
        let manifest = files.remove(MANIFEST).and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let Manifest { state_version, opendune, files: digests, .. } = manifest
            .filter(|it: &Manifest| it.format == FORMAT)
            .with_context(|| damaged(MANIFEST))?;
        ensure!(state_version == STATE_VERSION, "the recording lacks the newest fields. {REMEDY}.");
        for (name, &digest) in &digests {
            ensure!(files.get(name).map(|bytes| Digest::of(bytes)) == Some(digest), damaged(name));
        }
        files.retain(|name, _| digests.contains_key(name));
        Ok(Self { opendune, files })
    }

    /// The files that a manifest vouches for, and itself. None if it is no manifest of ours.
    pub fn listed_in(manifest: &[u8]) -> Vec<String> {
        let listed = serde_json::from_slice::<Manifest>(manifest).into_iter();
        listed.flat_map(|it| it.files.into_keys().chain([MANIFEST.to_owned()])).collect()
    }

    /// The files, with a manifest.
    pub fn into_files(mut self) -> Result<Files> {
        let digests = self.files.iter().map(|(name, bytes)| (name.clone(), Digest::of(bytes)));
        let (opendune, files) = (self.opendune, digests.collect());
        let manifest = Manifest { format: FORMAT, state_version: STATE_VERSION, opendune, files };
        let text = serde_json::to_string_pretty(&manifest)? + "\n";
        self.files.insert(MANIFEST.to_owned(), text.into_bytes().into());
        Ok(self.files)
    }

    pub fn write(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&serde_json::to_vec(value)?)?;
        self.files.insert(format!("{name}.json.gz"), encoder.finish()?.into());
        Ok(())
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let name = format!("{name}.json.gz");
        let unpack = |bytes: &Cow<[u8]>| Ok(serde_json::from_slice(&inflate(bytes)?)?);
        let read = self.files.get(&name).context("there is no such file").and_then(unpack);
        read.with_context(|| {
            format!("the recording is out of date. {REMEDY}. It can't read {name}")
        })
    }

    pub fn of_rule(&self, rule: &Rule) -> Result<RuleRecording> {
        self.read(rule.name)
    }

    /// The files whose contents differ from another recording's, however each was compressed.
    pub fn differing_files<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let contents = |recording: &Self, name: &str| {
            let bytes = recording.files.get(name)?;
            Some(inflate(bytes).unwrap_or_else(|_| bytes.to_vec()))
        };
        let names = BTreeSet::from_iter(self.files.keys().chain(other.files.keys()));
        let differs = |name: &&str| contents(self, name) != contents(other, name);
        names.into_iter().map(String::as_str).filter(differs).collect()
    }
}

impl RuleRecording {
    /// OpenDUNE's outcome for a recorded case, or for the first actions of one.
    pub fn outcome_of(&self, case: &Case) -> Option<Outcome> {
        let fits = |recorded: &Case| {
            recorded.world == case.world && recorded.actions.starts_with(&case.actions)
        };
        let (_, outcome) = self.corpus.iter().find(|(recorded, _)| fits(recorded))?;
        Some(Outcome { steps: outcome.steps.get(..=case.actions.len())?.to_vec() })
    }
}

fn inflate(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut plain).map(|_| plain)
}
