//! What a side answers to a case.

use std::collections::HashMap;
use std::fmt;

use dune_engine::observe::{Change, Field, Part};
use dune_engine::{Event, Item, Sprites, Terrain, Tile};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::case::Case;

/// The part and number of a field, found when compiling.
macro_rules! field {
    ($part:ident, $name:ident) => {{
        use dune_engine::observe::Part;
        const { (Part::$part, Part::$part.field(stringify!($name)).expect("no such field")) }
    }};
}
pub(crate) use field;

/// The setting up of the world, then one step for each action.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// None if the action was skipped.
    pub reply: Option<i32>,
    pub events: Vec<Event>,
    pub changes: Vec<Change>,
    /// What the two random generators would give next.
    pub random: [u32; 2],
}

impl Outcome {
    pub fn digest(&self) -> Digest {
        let mut words =
            Vec::with_capacity(self.steps.iter().map(|step| 2 * step.changes.len() + 18).sum());
        for step in &self.steps {
            let counts = [step.events.len(), step.changes.len()].map(|count| count as u32);
            let reply = [step.reply.is_some().into(), step.reply.unwrap_or(0) as u32];
            words.extend(counts.into_iter().chain(reply).chain(step.random).map(u32::to_le_bytes));
            words.extend(step.events.iter().flat_map(|event| event.code()).map(i32::to_le_bytes));
            for change in &step.changes {
                words.extend([change.field.code().to_le_bytes(), change.value.to_le_bytes()]);
            }
        }
        Digest::of(words.as_flattened())
    }

    /// A digest that matches only this answer to this very case.
    pub fn digest_with(&self, case: &Case) -> Digest {
        Digest::of_all([case.digest(), self.digest()])
    }
}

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

pub fn is_table(field: Field) -> bool {
    field.part().is_some_and(|part| (Part::StructureTable..=Part::MapTable).contains(&part))
}

/// The record that holds a type's figures.
pub fn table_record(item: Item) -> (Part, u16) {
    match item {
        Item::Structure(kind) => (Part::StructureTable, kind as u16),
        Item::Unit(kind) => (Part::UnitTable, kind as u16),
    }
}

/// Every field's value at some point, rebuilt from the changes up to there.
#[derive(Clone, Debug, Default)]
pub struct State(HashMap<Field, i32>);

impl State {
    pub fn after(steps: &[Step]) -> Self {
        let mut state = Self::default();
        steps.iter().for_each(|step| state.apply(step));
        state
    }

    pub fn apply(&mut self, step: &Step) {
        // The tables are always listed whole, without their zeros.
        if step.changes.iter().any(|change| is_table(change.field)) {
            self.0.retain(|&field, _| !is_table(field));
        }
        self.0.extend(step.changes.iter().map(|change| (change.field, change.value)));
    }

    pub fn value(&self, field: Field) -> i32 {
        match self.0.get(&field) {
            Some(&value) => value,
            None if field.part() == Some(Part::Tile) => {
                self.value(Field::new(Part::DefaultTile, 0, field.number()))
            }
            None => 0,
        }
    }

    pub fn get(&self, (part, number): (Part, u8), index: u16) -> i32 {
        self.value(Field::new(part, index, number))
    }

    /// The slots in use, in the game's order. Give [`Part::UnitOrder`] or [`Part::StructureOrder`].
    pub fn slots(&self, order: Part) -> impl Iterator<Item = u16> {
        (0..).map_while(move |place| u16::try_from(self.get((order, 0), place) - 1).ok())
    }

    /// What a tile is made of, whatever stands on it.
    pub fn ground(&self, tile: Tile) -> Terrain {
        let [ground, overlay] =
            [field!(Tile, ground), field!(Tile, overlay)].map(|f| self.get(f, tile.index()));
        Sprites::terrain(ground as u16, overlay as u8)
    }
}
