//! What all sides that answer only a part share: which actions they are asked, and how their answers
//! take their place in the oracle's step. The rest of the step is the oracle's, and so can't differ.

use std::collections::BTreeMap;

use dune_engine::internal::{Type, Verb};
use dune_engine::observe::{Change, Field, Part};
use dune_engine::random::{ByteGenerator, RangeGenerator};
use dune_engine::{Action, Event, Setup, World};
use serde_json::Value;

use super::answer::Answer;
use super::engine::Engine;
use super::scope::{Scope, Usage};
use super::side::{Referee, Side};
use crate::cases::{GENERATORS, Signature, State, Step, is_table, with_phases_named};
use crate::support::json::convert;

pub type Generators = (ByteGenerator, RangeGenerator);

/// An action that the oracle has answered.
pub struct Question {
    pub verb: Verb,
    pub oracle: Step,
    /// The generators before the action, and after it.
    pub generators: [Generators; 2],
    /// Whether the action seeds each of the two afresh.
    pub seeds: [bool; 2],
}

/// Our engine, run beside the oracle for what no step shows: the generators and the units' numbers.
#[derive(Default)]
pub struct Shadow {
    engine: Engine,
    /// The oracle's next step. Without one, the engine's stands in.
    pub followed: Option<Step>,
    is_asked: bool,
}

impl Shadow {
    /// For a side that is always shown the oracle's step.
    pub fn unobserved() -> Self {
        Self { engine: Engine::unobserved(), ..Self::default() }
    }

    pub fn set_up(&mut self, scope: &Scope, world: &Setup) -> Answer<Step> {
        // No protocol has the mouse, keys or stalls.
        self.is_asked = scope.modes.contains(&world.mode()) && !world.real_time;
        self.engine.set_up(world).map(|own| self.followed.take().unwrap_or(own))
    }

    /// If the action is for the side, `prepare` is shown the world before it. Unless the action is
    /// then skipped, its result is returned.
    pub fn act<T>(
        &mut self,
        scope: &Scope,
        action: &Action,
        prepare: impl FnOnce(&World) -> Option<T>,
    ) -> Answer<(Question, Option<T>)> {
        const SET_UP: &str = "a world has been set up";
        let (followed, world) = (self.followed.take(), self.engine.world().expect(SET_UP));
        let prepared =
            (self.is_asked && scope.has_action(action)).then(|| prepare(world)).flatten();
        let before = world.generators();
        let oracle = self.engine.act(action).map(|own| followed.unwrap_or(own))?;
        let after = self.engine.world().expect(SET_UP).generators();
        let prepared = prepared.filter(|_| oracle.reply.is_some());
        Usage::add(&scope.used.actions, [oracle.reply.is_some().into(), 0]);
        let verb = Verb::from(action);
        let makes_map =
            matches!(verb, Verb::GenerateTerrain | Verb::LoadScenario | Verb::Begin | Verb::Load);
        // A starport's menu seeds the ranges for its prices.
        let may_open_menu = matches!(verb, Verb::Click | Verb::Build | Verb::Cancel);
        let seeds_ranges =
            verb == Verb::LoadProfile || may_open_menu && !leads_to(before.1, after.1);
        let seeds = [makes_map, seeds_ranges];
        Ok((Question { verb, oracle, generators: [before, after], seeds }, prepared))
    }
}

/// Whether a few draws take the generator there.
fn leads_to(mut now: RangeGenerator, after: RangeGenerator) -> bool {
    const MOST_DRAWS: usize = 256;
    (0..MOST_DRAWS).any(|_| {
        now == after || {
            now.between(0, 0);
            false
        }
    })
}

/// The action with each unit's slot in place of its number. A unit that is gone is left out where it may be.
pub fn with_slots(action: &Action, world: &World) -> Option<Action> {
    fn renumber(value: &mut Value, world: &World) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| renumber(item, world)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, it)| match it.as_u64() {
                Some(n) if key == "unit" || key == "by" => *it = world.unit_slot(n as u8).into(),
                _ => renumber(it, world),
            }),
            _ => {}
        }
    }
    let mut data = convert(&with_phases_named(action))?;
    renumber(&mut data, world);
    convert(&data)
}

/// A side's own answer to a question.
pub struct OwnAnswer {
    pub reply: Option<i32>,
    pub events: Vec<Event>,
    pub changes: BTreeMap<Field, i32>,
    /// Where it leaves the generators.
    pub generators: Generators,
    /// Whether it only draws from ours, and so can't follow an action that seeds one.
    pub only_draws: bool,
}

impl OwnAnswer {
    pub fn empty(question: &Question) -> Self {
        let (reply, events, changes) = Default::default();
        Self { reply, events, changes, generators: question.generators[0], only_draws: true }
    }

    /// A signed field may be given as such, or as its bits.
    pub fn set(&mut self, field: Field, value: i64) -> Result<(), String> {
        let value = match field.description().map(|it| it.kind) {
            Some(Type::Signed16) if value < 0 => value + (1 << 16),
            Some(Type::Unsigned32) if value > i32::MAX.into() => value - (1 << 32),
            _ => value,
        };
        let value = value.try_into().map_err(|_| format!("{field} can't be {value}"))?;
        self.changes.insert(field, value);
        Ok(())
    }

    /// As a step has them.
    fn next_draws(&self) -> [u32; 2] {
        let (mut bytes, mut ranges) = self.generators;
        [
            u32::from_be_bytes([(); 4].map(|()| bytes.byte())),
            (0..2).fold(0, |word, _| word << 16 | u32::from(ranges.between(0, 32_767))),
        ]
    }
}

/// Follows a case's steps in the fields that a side answers for.
#[derive(Default)]
pub struct Judge {
    state: State,
    random: [u32; 2],
    /// Whether the oracle has given a value that the side answers for.
    pub was_tested: bool,
}

impl Judge {
    pub fn note(&mut self, scope: &Scope, oracle: &Step) {
        let is_kept =
            |field: Field| scope.has_field(field) || field.part() == Some(Part::DefaultTile);
        let kept = oracle.changes.iter().filter(|it| is_kept(it.field));
        kept.for_each(|it| self.state.set(it.field, it.value));
        self.random = oracle.random;
    }

    /// The oracle's step with the side's answers in their places.
    pub fn merge(&mut self, scope: &Scope, question: &Question, mut own: OwnAnswer) -> Step {
        let (oracle, mut step) = (&question.oracle, question.oracle.clone());
        let has_reply =
            scope.has("reply") && Signature::of(question.verb).is_some_and(|it| it.has_reply);
        step.changes.retain(|change| !scope.has_field(change.field));
        let answered = oracle.changes.len() - step.changes.len() + usize::from(has_reply);
        Usage::add(&scope.used.actions, [0, 1]);
        Usage::add(&scope.used.values, [oracle.changes.len() + 1, answered]);
        self.was_tested |= answered > 0;
        let next = own.next_draws();
        for n in
            (0..2).filter(|&n| scope.has(GENERATORS[n]) && !(own.only_draws && question.seeds[n]))
        {
            step.random[n] = next[n];
            self.was_tested |= oracle.random[n] != self.random[n];
        }
        // The tables are listed whole and without their zeros, or not at all.
        let lists_tables = matches!(question.verb, Verb::ReadTables | Verb::LoadProfile);
        let is_news = |field, value| match is_table(field) {
            true => lists_tables && value != 0,
            false => value != self.state.value(field),
        };
        own.changes.retain(|&field, &mut value| scope.has_field(field) && is_news(field, value));
        step.changes.extend(own.changes.into_iter().map(Change::from));
        step.changes.sort_by_key(|change| change.field);
        if has_reply {
            step.reply = own.reply;
        }
        if scope.has("event") {
            step.events = own.events;
            self.was_tested |= !oracle.events.is_empty();
        }
        step
    }
}
