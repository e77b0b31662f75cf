//! Our engine as a port that knows only what the protocol tells it.
//!
//! It makes its world anew for every request, from the fields that it has been sent, so it can agree
//! with the oracle only if nothing is missing from them.
//!
//! ```sh
//! cargo build --release --example engine-port
//! dune-verify verify --port target/release/examples/engine-port
//! ```

mod actions;

use std::collections::HashMap;
use std::io::{self, Write};

use anyhow::{Context, Result};
use dune_verify::engine::internal::{Record, Snapshot};
use dune_verify::engine::observe::{Field, Part};
use dune_verify::engine::{Pictures, Program, Setup};
use serde::Deserialize;
use serde_json::{Value, json};

const GENERATORS: [&str; 2] = ["random.bytes", "random.ranges"];

#[derive(Deserialize)]
struct Request {
    id: u64,
    new: bool,
    state: Vec<i32>,
    action: Value,
    icon_map: Option<Vec<u16>>,
    scripts: Option<[Program; 3]>,
}

struct Port {
    /// By the protocol's number: the field of each sort's first record, or none for a generator.
    fields: Vec<Option<Field>>,
    numbers: HashMap<Field, usize>,
    generators: [usize; 2],
    told: Snapshot,
}

/// The same field of another record.
fn at(field: Field, index: u16) -> Field {
    Field::from_code(field.code() & 0xFF00_00FF | u32::from(index) << 8)
}

impl Port {
    fn new(list: &Value) -> Result<Self> {
        let listed = list["fields"].as_array().context("no fields")?;
        let named = |entry: &Value| {
            let (record, name) = entry["name"].as_str()?.split_once('.')?;
            let record = Record::all().find(|it| it.name == record)?;
            Some(record.field(0, record.fields.iter().position(|it| it.name == name)?))
        };
        let fields = Vec::from_iter(listed.iter().map(named));
        let numbers = (0..).zip(&fields).filter_map(|(n, &field)| Some((field?, n))).collect();
        let generators = GENERATORS
            .map(|name| listed.iter().position(|it| it["name"] == name).unwrap_or_default());
        let (programs, pictures) = (Setup::default().programs()?, Pictures::default());
        let told = Snapshot { fields: Default::default(), programs, pictures, seeds: [0; 2] };
        Ok(Self { fields, numbers, generators, told })
    }

    fn hear(&mut self, request: &mut Request) -> Result<()> {
        if request.new {
            self.told.fields.clear();
        }
        if let Some(words) = &request.icon_map {
            let file = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
            self.told.pictures = Pictures::new(&Pictures::read(&file)?);
        }
        self.told.programs = request.scripts.take().map_or(self.told.programs.clone(), Into::into);
        for &[number, index, value] in request.state.as_chunks().0 {
            let field = match (self.fields[number as usize], u16::try_from(index)) {
                (Some(field), Ok(index)) => at(field, index),
                (Some(field), Err(_)) => Field::new(Part::DefaultTile, 0, field.number()),
                (None, _) => {
                    self.told.seeds[usize::from(number as usize == self.generators[1])] =
                        value as u32;
                    continue;
                }
            };
            self.told.fields.insert(field, value);
        }
        Ok(())
    }

    fn answer(&mut self, mut request: Request) -> Result<Value> {
        self.hear(&mut request)?;
        let (mut world, mut changes) = (self.told.restore(), Vec::new());
        let reply = world.apply(&actions::read(&request.action).context("an unknown action")?)?;
        world.collect_changes(&mut changes);
        let changes = changes.iter().map(|it| {
            [self.numbers[&at(it.field, 0)] as i64, it.field.index().into(), it.value.into()]
        });
        let (bytes, ranges) = world.generators();
        let seeds = self.generators.into_iter().zip([bytes.state(), ranges.state()]);
        let seeds = seeds.map(|(number, state)| [number as i64, 0, state.into()]);
        let changes = Vec::from_iter(changes.chain(seeds).flatten());
        let events = world.take_events();
        Ok(json!({ "id": request.id, "reply": reply.code(), "changes": changes, "events": events }))
    }
}

fn main() -> Result<()> {
    let (mut lines, mut out) = (io::stdin().lines().skip(1), io::stdout());
    // That rule is about the mouse and the keys, which ports are not given.
    let rules = Vec::from_iter(dune_verify::rules().filter(|&rule| rule != "screen"));
    writeln!(out, "{}", json!({ "protocol": 2, "rules": rules, "fields": ["*"] }))?;
    let mut port = Port::new(&serde_json::from_str(&lines.next().context("no list of fields")??)?)?;
    for line in lines {
        writeln!(out, "{}", port.answer(serde_json::from_str(&line?)?)?)?;
    }
    Ok(())
}
