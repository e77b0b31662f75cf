//! What both versions of the protocol share: the first line each way, the random numbers, and an answer.

use std::collections::BTreeMap;

use dune_engine::internal::STATE_VERSION;
use dune_engine::observe::Field;
use dune_engine::{Action, Event, Mode, Setup};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cases::is_table;
use crate::sides::following::{OwnAnswer, Question};
use crate::sides::{Engine, Side};

pub const LATEST_VERSION: u32 = 2;
/// So that the number of draws gives nothing away, and a port that draws too often is not short of any.
const SPARE_DRAWS: usize = 16;
const MOST_DRAWS: usize = 1 << 20;

pub fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    serde_json::from_slice(line).map_err(|error| {
        let reason = error.to_string();
        let shown = String::from_utf8_lossy(&line[..line.len().min(120)]);
        format!("printed a line that is no answer ({reason:.200}): {}", shown.trim_end())
    })
}

pub fn by_name(values: impl Iterator<Item = (Field, i32)>) -> BTreeMap<String, i32> {
    values.map(|(field, value)| (field.to_string(), value)).collect()
}

/// The first line that a port reads.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Hello {
    /// The earliest version that the port may choose.
    protocol: u32,
    /// The state has the fields of this version and earlier ones.
    state_version: u8,
    /// Every built-in figure that is not 0.
    tables: BTreeMap<String, i32>,
}

impl Hello {
    pub fn new() -> Self {
        let mut engine = Engine::default();
        let read =
            engine.set_up(&Setup::default()).and_then(|_| engine.act(&Action::ReadTables {}));
        let changes = read.expect("the default world is consistent").changes;
        let figures = changes.iter().filter(|it| is_table(it.field)).map(|it| (it.field, it.value));
        Self { protocol: 1, state_version: STATE_VERSION, tables: by_name(figures) }
    }
}

/// The first line that it writes: what it answers.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub protocol: u32,
    /// The rules whose cases it is given.
    #[serde(default)]
    pub rules: Vec<String>,
    /// Both unless given.
    pub modes: Option<Vec<Mode>>,
    /// All unless given.
    pub actions: Option<Vec<String>>,
    /// What is compared, such as `unit.load`, `house.*`, `reply`, `event`, `random.bytes` or `random.ranges`.
    #[serde(default)]
    pub fields: Vec<String>,
    /// In version 2, what else it is sent: fields, `icon-map` and `scripts`. All unless given.
    pub reads: Option<Vec<String>>,
    /// Whether each request is to list the coming random numbers.
    #[serde(default)]
    pub draws: bool,
}

/// Something of each of the game's two random generators.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", schemars(rename = "Generators_{T}"))]
pub struct Generators<T: Default> {
    pub bytes: T,
    pub ranges: T,
}

/// What they give next: bytes, and numbers below 32768.
pub type Draws = Generators<Vec<u16>>;

impl Draws {
    /// A generator that the port does not read has none.
    pub fn of(question: &Question, is_read: [bool; 2]) -> Self {
        let [before, after] = question.generators;
        // Drawing never leads to where a fresh seed puts a generator.
        let bytes = [before.0, if question.seeds[0] { before.0 } else { after.0 }];
        let ranges = [before.1, if question.seeds[1] { before.1 } else { after.1 }];
        Self {
            bytes: if is_read[0] { coming(bytes, |it| it.byte().into()) } else { Vec::new() },
            ranges: if is_read[1] {
                coming(ranges, |it| it.between(0, 32_767))
            } else {
                Vec::new()
            },
        }
    }
}

/// What a generator gives until it is where the engine leaves it, and some more.
fn coming<G: PartialEq>([mut now, after]: [G; 2], draw: impl Fn(&mut G) -> u16) -> Vec<u16> {
    let mut draws = Vec::with_capacity(2 * SPARE_DRAWS);
    while now != after && draws.len() < MOST_DRAWS {
        draws.push(draw(&mut now));
    }
    draws.extend((0..SPARE_DRAWS).map(|_| draw(&mut now)));
    draws
}

/// What the action does. Only what the port has offered is compared.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", schemars(rename = "Response_{Changes}"))]
pub struct Response<Changes: Default> {
    id: u64,
    reply: Option<i64>,
    /// New values. One that is as before may be listed too.
    #[serde(default)]
    changes: Changes,
    #[serde(default)]
    events: Vec<[i32; 6]>,
    /// How many numbers it drew.
    #[serde(default)]
    drawn: Generators<u32>,
    /// Why it gives no answer.
    decline: Option<String>,
    /// Whether it also declines the rest of the case.
    #[serde(default)]
    whole_case: bool,
}

pub enum Said {
    Answer(OwnAnswer),
    Decline { reason: String, is_for_case: bool },
}

impl<Changes: Default + DeserializeOwned> Response<Changes> {
    pub fn read(
        line: &[u8],
        id: u64,
        question: &Question,
        apply: impl FnOnce(Changes, &mut OwnAnswer) -> Result<(), String>,
    ) -> Result<Said, String> {
        let Self { id: own_id, reply, changes, events, drawn, decline, whole_case } = parse(line)?;
        if own_id != id {
            return Err(
                "answered with another request's `id`; it must print one line for each".into()
            );
        }
        if let Some(reason) = decline {
            return Ok(Said::Decline { reason: format!("{reason:.200}"), is_for_case: whole_case });
        }
        let flaw = |why: String| format!("gave an answer in which {why}");
        if drawn.bytes.max(drawn.ranges) as usize > MOST_DRAWS + SPARE_DRAWS {
            return Err(flaw("`drawn` is more than it was given".to_owned()));
        }
        let mut own = OwnAnswer::empty(question);
        let bits = |n: i64| i32::try_from(n).or(u32::try_from(n).map(u32::cast_signed));
        own.reply =
            reply.map(bits).transpose().map_err(|_| flaw("`reply` has over 32 bits".into()))?;
        own.events = events.into_iter().map(Event::from_code).collect();
        (0..drawn.bytes).for_each(|_| _ = own.generators.0.byte());
        (0..drawn.ranges).for_each(|_| _ = own.generators.1.between(0, 0));
        apply(changes, &mut own).map_err(flaw).map(|()| Said::Answer(own))
    }
}
