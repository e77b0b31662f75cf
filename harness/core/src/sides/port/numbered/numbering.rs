//! The fields that a port reads, each with the number that it has in requests and answers.

use anyhow::{Result, bail};
use dune_engine::internal::Record;
use dune_engine::observe::{Change, Part};
use dune_engine::random::{ByteGenerator, RangeGenerator};
use serde::Serialize;

use crate::cases::{GENERATORS, Symptom};
use crate::sides::following::{Generators, OwnAnswer};
use crate::sides::scope::Scope;
use crate::support::text::nearest;

const FILES: [&str; 2] = ["icon-map", "scripts"];
/// The index that stands for every tile.
const ALL_TILES: i32 = -1;

/// A field's number, its record's index and its value, for each in turn.
pub type Changes = Vec<i64>;

/// The second line that a port reads. A field's number is its place in this list.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct FieldList {
    fields: Vec<Listed>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Listed {
    name: String,
    /// How many records have it.
    count: usize,
    compared: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    Field(Record, usize),
    Generator(usize),
}

pub struct Numbering {
    pub list: FieldList,
    meanings: Vec<Meaning>,
    /// By sort of record, and then by field.
    numbers: Vec<Vec<Option<i32>>>,
    generators: [Option<i32>; 2],
    /// Whether it reads each of [`FILES`].
    pub reads_files: [bool; 2],
}

impl Numbering {
    /// A port reads all that it answers.
    pub fn new(scope: &Scope, reads: Option<&[String]>) -> Result<Self> {
        let records = Record::all().filter(|it| it.part != Some(Part::DefaultTile));
        let of_records = records.flat_map(|record| {
            let named = move |n: usize| format!("{}.{}", record.name, record.fields[n].name);
            (0..record.fields.len()).map(move |n| (named(n), Meaning::Field(record, n)))
        });
        let generators = (0..2).map(|n| (GENERATORS[n].to_owned(), Meaning::Generator(n)));
        let all = Vec::from_iter(of_records.chain(generators));
        let names = || all.iter().map(|it| it.0.as_str()).chain(FILES);
        let is_unknown = |name: &&String| !names().any(|it| Symptom::is_named(it, name));
        if let Some(name) = reads.into_iter().flatten().find(is_unknown) {
            let advice = nearest(name, names()).map(|it| format!(" Did you mean `{it}`?"));
            bail!("there is no `{name:.80}` to read.{}", advice.unwrap_or_default());
        }
        let is_read =
            |name: &str| reads.is_none_or(|all| all.iter().any(|it| Symptom::is_named(name, it)));
        let mut numbering = Self {
            list: FieldList { fields: Vec::new() },
            meanings: Vec::new(),
            numbers: Record::all().map(|it| vec![None; it.fields.len()]).collect(),
            generators: [None; 2],
            reads_files: FILES.map(is_read),
        };
        for (name, meaning) in all {
            let compared = scope.fields.contains(&name);
            if compared || is_read(&name) {
                numbering.add(name, meaning, compared);
            }
        }
        numbering.numbers[Part::DefaultTile as usize] =
            numbering.numbers[Part::Tile as usize].clone();
        Ok(numbering)
    }

    fn add(&mut self, name: String, meaning: Meaning, compared: bool) {
        let (place, count) = match meaning {
            Meaning::Field(record, n) => (&mut self.numbers[record.number][n], record.count),
            Meaning::Generator(n) => (&mut self.generators[n], 1),
        };
        *place = Some(self.meanings.len() as i32);
        self.meanings.push(meaning);
        self.list.fields.push(Listed { name, count, compared });
    }

    /// None if the port does not read it.
    pub fn entry(&self, Change { field, value }: Change) -> Option<[i32; 3]> {
        let record = (field.code() >> 24) as usize;
        let number = self.numbers[record][usize::from(field.number())]?;
        let is_default = record == Part::DefaultTile as usize;
        Some([number, if is_default { ALL_TILES } else { field.index().into() }, value])
    }

    pub fn reads_generators(&self) -> [bool; 2] {
        self.generators.map(|number| number.is_some())
    }

    pub fn entries_of(&self, (bytes, ranges): Generators) -> impl Iterator<Item = [i32; 3]> {
        let states = self.generators.into_iter().zip([bytes.state(), ranges.state()]);
        states.filter_map(|(number, state)| Some([number?, 0, state.cast_signed()]))
    }

    pub fn apply(&self, changes: &Changes, own: &mut OwnAnswer) -> Result<(), String> {
        let (entries, []) = changes.as_chunks() else {
            return Err("`changes` does not have three numbers for each field".to_owned());
        };
        for &[number, index, value] in entries {
            let known = usize::try_from(number).ok().filter(|&it| it < self.meanings.len());
            let number = known.ok_or_else(|| format!("there is no field number {number}"))?;
            let Listed { name, count, .. } = &self.list.fields[number];
            let known = usize::try_from(index).ok().filter(|it| it < count);
            let index = known.ok_or_else(|| format!("{name} has no index {index}"))?;
            match self.meanings[number] {
                Meaning::Field(record, n) => own.set(record.field(index, n), value)?,
                Meaning::Generator(0) => own.generators.0 = ByteGenerator::new(value as u32),
                Meaning::Generator(_) => {
                    own.generators.1 = RangeGenerator::from_state(value as u32)
                }
            }
        }
        Ok(())
    }
}
