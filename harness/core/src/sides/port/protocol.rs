//! The lines that pass between us and a port. `docs/reference/port-protocol.md` describes them.

use std::collections::BTreeMap;

use dune_engine::internal::STATE_VERSION;
use dune_engine::observe::Field;
use dune_engine::{Action, Event, Mode, Setup};
use serde::{Deserialize, Serialize};

use crate::cases::is_table;
use crate::sides::partial::{SoFar, Turn};
use crate::sides::{Engine, Side};

pub const VERSION: u32 = 1;
/// So that the number of draws gives nothing away, and a port that draws too often is not short of any.
const SPARE_DRAWS: usize = 16;
const MOST_DRAWS: usize = 1 << 16;

fn by_name(values: impl Iterator<Item = (Field, i32)>) -> BTreeMap<String, i32> {
    values.map(|(field, value)| (field.to_string(), value)).collect()
}

/// The first line that a port reads.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Hello {
    protocol: u32,
    /// The state has the fields of this version and earlier ones.
    state_version: u8,
    /// Every built-in figure that is not 0. A case's own are in its world's `figures`.
    tables: BTreeMap<String, i32>,
}

impl Hello {
    pub fn new() -> Self {
        let mut engine = Engine::default();
        let read =
            engine.set_up(&Setup::default()).and_then(|_| engine.act(&Action::ReadTables {}));
        let changes = read.expect("the default world is consistent").changes;
        let figures = changes.iter().filter(|it| is_table(it.field)).map(|it| (it.field, it.value));
        Self { protocol: VERSION, state_version: STATE_VERSION, tables: by_name(figures) }
    }
}

/// The first line that it writes: what it answers.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Offer {
    #[serde(rename = "protocol")]
    _protocol: u32,
    /// The rules whose cases it is given.
    #[serde(default)]
    pub rules: Vec<String>,
    /// Both unless given.
    pub modes: Option<Vec<Mode>>,
    /// All unless given.
    pub actions: Option<Vec<String>>,
    /// Such as `unit.load`, `house.*`, `reply`, `event`, `random.bytes` or `random.ranges`.
    #[serde(default)]
    pub fields: Vec<String>,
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
    bytes: T,
    ranges: T,
}

/// One action to answer.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Request<'a> {
    /// To be repeated in the answer.
    id: u64,
    /// Only in a case's first request, before which every field is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<&'a Setup>,
    mode: Mode,
    /// The fields that have changed since the request before.
    state: BTreeMap<String, i32>,
    /// With each unit's slot in place of its number.
    action: &'a Action,
    /// Where the generators stand.
    seeds: Generators<u32>,
    /// What they give next: bytes, and numbers below 32768.
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<Generators<Vec<u16>>>,
}

/// What a generator gives until it is where the engine leaves it, and some more.
fn coming<G: PartialEq>([mut now, after]: [G; 2], draw: impl Fn(&mut G) -> u16) -> Vec<u16> {
    let mut draws = Vec::new();
    while now != after && draws.len() < MOST_DRAWS {
        draws.push(draw(&mut now));
    }
    draws.extend((0..SPARE_DRAWS).map(|_| draw(&mut now)));
    draws
}

impl<'a> Request<'a> {
    pub fn of(turn: &'a Turn, id: u64, with_draws: bool) -> Self {
        let SoFar { world, had_turn, news, .. } = turn.so_far;
        Self {
            id,
            world: (!had_turn).then_some(world),
            mode: world.mode(),
            state: by_name(news.iter().map(|(&field, &value)| (field, value))),
            action: &turn.action,
            seeds: Generators { bytes: turn.bytes[0].state(), ranges: turn.ranges[0].state() },
            draws: with_draws.then(|| Generators {
                bytes: coming(turn.bytes, |it| it.byte().into()),
                ranges: coming(turn.ranges, |it| it.between(0, 32_767)),
            }),
        }
    }
}

/// What the action does. Only what the port has offered is compared.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Response {
    pub id: u64,
    reply: Option<i32>,
    /// New values. One that is as before may be listed too.
    #[serde(default)]
    changes: BTreeMap<String, i64>,
    #[serde(default)]
    events: Vec<[i32; 6]>,
    /// How many numbers it drew.
    #[serde(default)]
    drawn: Generators<u16>,
}

impl Response {
    pub fn apply_to(self, turn: &mut Turn) -> Result<(), String> {
        (turn.reply, turn.events) =
            (self.reply, self.events.into_iter().map(Event::from_code).collect());
        (0..self.drawn.bytes).for_each(|_| _ = turn.draw_byte());
        (0..self.drawn.ranges).for_each(|_| _ = turn.draw_between(0, 0));
        self.changes.iter().try_for_each(|(name, &value)| turn.try_set(name, value))
    }
}

/// Any line of the protocol, in either direction.
#[cfg(feature = "schemars")]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[schemars(title = "A line of dune-verify's protocol for ports, version 1")]
#[expect(dead_code, reason = "only its schema is used")]
enum Line<'a> {
    Hello(Hello),
    Offer(Offer),
    Request(Request<'a>),
    Response(Response),
}

#[cfg(feature = "schemars")]
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(Line).into()
}
