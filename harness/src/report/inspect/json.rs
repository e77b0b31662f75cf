//! Inspected files as JSON.

use dune_core::sides::SideKind;
use serde::Serialize;

use super::inspected::Inspected;
use super::many::{Entry, Kind, Many};
use crate::report::Envelope;

#[derive(Serialize)]
struct ManyJson<'a> {
    oracle: &'a SideKind,
    skipped: &'a [String],
    files: Vec<Envelope<EntryJson<'a>>>,
    kinds: Vec<Kind<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum EntryJson<'a> {
    Read {
        name: &'a str,
        path: &'a str,
        #[serde(flatten)]
        file: &'a Inspected,
    },
    Unread {
        name: &'a str,
        path: &'a str,
        error: &'a str,
        notes: [(); 0],
    },
}

impl Inspected {
    pub fn to_json(&self) -> impl Serialize {
        Envelope::new(self.passed(), self)
    }
}

impl Many {
    pub fn to_json(&self) -> impl Serialize {
        let files = self.entries.iter().map(|Entry { name, path, result }| match result {
            Ok(file) => Envelope::new(file.passed(), EntryJson::Read { name, path, file }),
            Err(error) => Envelope::new(false, EntryJson::Unread { name, path, error, notes: [] }),
        });
        let json = ManyJson {
            oracle: &self.oracle,
            skipped: &self.skipped,
            files: files.collect(),
            kinds: self.kinds(),
        };
        Envelope::new(self.passed(), json)
    }
}
