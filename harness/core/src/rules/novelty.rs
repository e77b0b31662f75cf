//! Whether a case did something that no earlier case of its rule did.
//!
//! A *feature* is a small hash of one thing that happened: an action in a mode, together with its reply,
//! an event, or a field and the size of its new value.

use dune_engine::internal::Verb;
use dune_engine::observe::{Field, Part};
use dune_engine::{Action, Mode};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::kind::without_record;
use crate::cases::{Case, Step, Symptom};

pub type Feature = u16;

/// What a batch is told of the cases before it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Experience {
    pub seen: FeatureSet,
    /// The cases to vary, or to replay.
    pub kept: Vec<Case>,
}

/// A bit for each feature.
#[derive(Clone, Serialize, Deserialize)]
pub struct FeatureSet(Vec<u64>);

impl Default for FeatureSet {
    fn default() -> Self {
        Self(vec![0; (usize::from(Feature::MAX) + 1) / 64])
    }
}

impl FeatureSet {
    /// Says whether it was new.
    pub fn insert(&mut self, feature: Feature) -> bool {
        let (word, bit) = (&mut self.0[usize::from(feature / 64)], 1 << (feature % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Adds a step's features, and lists those that were new.
    pub fn note(&mut self, mode: Mode, action: &Action, step: &Step, new: &mut Vec<Feature>) {
        let native = if let Action::Call { native, .. } = action { *native as u64 + 1 } else { 0 };
        let context = native << 56 | (Verb::from(action) as u64) << 49 | (mode as u64) << 48;
        let mut add = |what: u32, value: i32| {
            let size =
                if (0..16).contains(&value) { value as u32 } else { 48 - value.leading_zeros() };
            let key = context | u64::from(size) << 32 | u64::from(what);
            let feature = ((key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as Feature;
            new.extend(self.insert(feature).then_some(feature));
        };
        add(u32::MAX, step.reply.unwrap_or(-1));
        step.changes.iter().for_each(|it| add(without_record(it.field), it.value));
        for event in &step.events {
            let [sort, id, _, line, ..] = event.sort().code();
            add(0xFE00_0000 | (sort << 20 ^ id << 10 ^ line) as u32 & 0xFF_FFFF, 0);
        }
    }
}

/// A case with features that were new to its batch.
#[derive(Serialize, Deserialize)]
pub struct Discovery {
    pub index: u64,
    pub features: Vec<Feature>,
}

/// The sorts of action that have run, and the sorts of field that one has changed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Touched {
    verbs: u64,
    /// For each part, a bit for each field.
    fields: [[u64; 2]; 32],
}

impl Touched {
    pub fn note(&mut self, action: &Action, step: &Step) {
        self.verbs |= u64::from(step.reply.is_some()) << Verb::from(action) as u8;
        for code in step.changes.iter().map(|it| it.field.code() as usize) {
            self.fields[code >> 24][code / 64 % 2] |= 1 << (code % 64);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.verbs |= other.verbs;
        let words = self.fields.as_flattened_mut().iter_mut().zip(other.fields.as_flattened());
        words.for_each(|(own, other)| *own |= other);
    }

    pub fn actions_left(&self) -> Vec<String> {
        let left = Verb::VARIANTS.iter().filter(|&&verb| self.verbs >> verb as u8 & 1 == 0);
        left.map(Verb::to_string).collect()
    }

    pub fn fields_left(&self) -> Vec<String> {
        let of_part = |&part: &Part| {
            let is_left = move |n: &usize| self.fields[part as usize][n / 64] >> (n % 64) & 1 == 0;
            (0..part.fields().len())
                .filter(is_left)
                .map(move |n| Symptom::sort_of(Field::new(part, 0, n as u8)))
        };
        // The default tile belongs to the set-up alone.
        Part::ALL.iter().filter(|&&it| it != Part::DefaultTile).flat_map(of_part).collect()
    }
}
