//! What a port has not yet been told of a case, and the request that tells it.

use std::mem;
use std::sync::Arc;

use dune_engine::internal::Unobserved;
use dune_engine::observe::{Change, Field};
use dune_engine::{Pictures, Program, Setup, World};
use serde::Serialize;

use super::call::Call;
use super::numbering::Numbering;
use crate::cases::{Step, field, is_table};

/// The cursor when no menu is open, and no unit is selected.
const SELECTING: i32 = 4;

/// One action to answer.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Request_2"))]
pub struct Request {
    /// Whether it is a case's first. Before that every field is 0, and the tables are the port's own.
    new: bool,
    /// A field's number, its record's index and its value, for each in turn. An index of -1 is every tile.
    state: Vec<i32>,
    action: Call,
    #[serde(skip)]
    pub files: Option<Files>,
}

/// What the game reads from its files. A port keeps these from case to case.
#[derive(Clone, Default)]
pub struct Files {
    pictures: Option<Pictures>,
    programs: Option<Arc<[Program; 3]>>,
}

/// Each is sent only when it has changed.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct FilesJson<'a> {
    /// The words of an `ICON.MAP`.
    #[serde(skip_serializing_if = "Option::is_none")]
    icon_map: Option<Vec<u16>>,
    /// For units, structures and teams.
    #[serde(skip_serializing_if = "Option::is_none")]
    scripts: Option<&'a [Program; 3]>,
}

impl Files {
    /// Those that differ from what a process has been told, which this brings up to date.
    pub fn tell(&self, told: &mut Self) -> FilesJson<'_> {
        let pictures = self.pictures.as_ref().filter(|_| self.pictures != told.pictures);
        let programs = self.programs.as_ref().filter(|_| self.programs != told.programs);
        told.clone_from(self);
        let words = |it: &Pictures| {
            it.to_icon_map().as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
        };
        FilesJson { icon_map: pictures.map(words), scripts: programs.map(|it| &**it) }
    }
}

pub struct News {
    /// None once the case's first request has been made.
    files: Option<Files>,
    /// In the order in which they happened.
    entries: Vec<[i32; 3]>,
    unobserved: Unobserved,
}

impl News {
    /// A long run of actions that a port is not asked may change the same fields again and again.
    const MOST_ENTRIES: usize = 1 << 18;

    pub fn of(world: &Setup, numbering: &Numbering) -> Self {
        let [reads_pictures, reads_programs] = numbering.reads_files;
        let pictures = reads_pictures.then(|| world.picture_numbers());
        let programs = reads_programs.then(|| world.programs().ok()).flatten();
        // Without the main loop the interface is not compared, but the rules still ask if a menu is open.
        let (part, number) = field!(Interface, cursor);
        let cursor = Change { field: Field::new(part, 0, number), value: SELECTING };
        let entries = Vec::from_iter(numbering.entry(cursor).filter(|_| !world.main_loop));
        let unobserved = Unobserved::default();
        Self { files: Some(Files { pictures, programs }), entries, unobserved }
    }

    /// A port keeps its own tables, but for the figures that a mod replaces.
    pub fn note(&mut self, step: &Step, numbering: &Numbering) {
        let told = step
            .changes
            .iter()
            .filter_map(|&it| numbering.entry(it).filter(|_| !is_table(it.field)));
        self.entries.extend(told);
        if self.entries.len() > Self::MOST_ENTRIES {
            self.keep_latest();
        }
    }

    pub fn note_unobserved(&mut self, world: &World, numbering: &Numbering) {
        let mut changes = Vec::new();
        self.unobserved.collect_changes(world, &mut changes);
        self.entries.extend(changes.into_iter().filter_map(|it| numbering.entry(it)));
    }

    /// Leaves each field once, in the order of their numbers.
    fn keep_latest(&mut self) {
        self.entries.reverse();
        self.entries.sort_by_key(|&[number, index, _]| (number, index));
        self.entries.dedup_by_key(|&mut [number, index, _]| (number, index));
    }

    pub fn request(&mut self, action: Call, seeds: impl Iterator<Item = [i32; 3]>) -> Request {
        self.entries.extend(seeds);
        self.keep_latest();
        let (files, state) = (self.files.take(), mem::take(&mut self.entries).into_flattened());
        Request { new: files.is_some(), state, action, files }
    }
}
