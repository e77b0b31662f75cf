//! A side that answers only some actions and fields. The rest of each step is the oracle's, and so can't differ.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use dune_engine::internal::Type;
use dune_engine::observe::{Change, Field};
use dune_engine::random::{ByteGenerator, RangeGenerator};
use dune_engine::{Action, Event, Mode, Setup, World};
use serde_json::Value;

use super::answer::{Answer, NoAnswer};
use super::engine::Engine;
use super::scope::{Scope, Usage};
use super::side::{Follower, Referee, Side};
use crate::cases::{GENERATORS, State, Step, field_named, with_phases_named};
use crate::support::json::convert;

/// One action for a [`Partial`] side to answer, with the state before it.
pub struct Turn<'a> {
    pub(super) world: &'a Setup,
    pub(super) action: Action,
    state: &'a State,
    /// Whether it is the case's first, and the fields that have changed since the turn before.
    pub(super) is_first: bool,
    pub(super) news: &'a BTreeMap<Field, i32>,
    /// The generators, and where the action leaves them in the engine.
    pub(super) bytes: [ByteGenerator; 2],
    pub(super) ranges: [RangeGenerator; 2],
    pub(super) reply: Option<i32>,
    pub(super) events: Vec<Event>,
    changes: BTreeMap<Field, i32>,
}

impl Turn<'_> {
    /// The case's setup, with its mode and figures.
    pub fn world(&self) -> &Setup {
        self.world
    }

    /// The action, with each unit's slot in place of its number.
    pub fn action(&self) -> &Action {
        &self.action
    }

    /// A field's value, by a name such as `unit.22.load`.
    ///
    /// # Panics
    /// If there is no such field.
    #[track_caller]
    pub fn get(&self, name: &str) -> i32 {
        let field = field_named(name).unwrap_or_else(|| panic!("there is no field `{name}`"));
        self.changes.get(&field).copied().unwrap_or_else(|| self.state.value(field))
    }

    /// Gives a field its value after the action.
    ///
    /// # Panics
    /// If there is no such field.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: i32) {
        self.try_set(name, value.into()).unwrap_or_else(|why| panic!("{why}"));
    }

    /// A signed field may be given as such, or as its bits.
    pub(super) fn try_set(&mut self, name: &str, value: i64) -> Result<(), String> {
        let field = field_named(name).ok_or_else(|| format!("there is no field `{name:.80}`"))?;
        let value = match field.description().map(|it| it.kind) {
            Some(Type::Signed16) if value < 0 => value + (1 << 16),
            Some(Type::Unsigned32) if value > i32::MAX.into() => value - (1 << 32),
            _ => value,
        };
        self.changes
            .insert(field, value.try_into().map_err(|_| format!("{name} can't be {value}"))?);
        Ok(())
    }

    /// The game's next random byte.
    pub fn draw_byte(&mut self) -> u8 {
        self.bytes[0].byte()
    }

    /// The game's next random number in a range, with both ends included.
    pub fn draw_between(&mut self, low: u16, high: u16) -> u16 {
        self.ranges[0].between(low, high)
    }

    /// Gives the action's reply.
    pub fn reply(&mut self, number: i32) {
        self.reply = Some(number);
    }

    /// Tells the player something.
    pub fn tell(&mut self, event: Event) {
        self.events.push(event);
    }
}

type Rules<'a> = Box<dyn FnMut(&mut Turn) -> Result<(), String> + 'a>;

/// A side that answers some actions and some fields. It is handed the rest, so only those are compared.
pub struct Partial<'a> {
    scope: Arc<Scope>,
    rules: Rules<'a>,
    /// It keeps the generators and the units' numbers, and stands in if no oracle is followed.
    engine: Engine,
    followed: Option<Step>,
    world: Setup,
    state: State,
    news: BTreeMap<Field, i32>,
    is_first: bool,
    random: [u32; 2],
    /// Whether, in this case, the oracle has given a value that the side answers for.
    was_tested: Cell<bool>,
}

impl<'a> Partial<'a> {
    /// Actions are named as in a case, and fields as `unit.load`, `house.*`, `reply`, `event`, `random.bytes` or `random.ranges`.
    ///
    /// It fails on a name that is unknown, and if either list is empty.
    pub fn new(
        actions: &[&str],
        fields: &[&str],
        mut answer: impl FnMut(&mut Turn) + 'a,
    ) -> anyhow::Result<Self> {
        anyhow::ensure!(
            !actions.is_empty() && !fields.is_empty(),
            "a side that answers nothing can't be compared"
        );
        let scope = Scope::new(Mode::ALL.to_vec(), Some(actions), fields)?;
        Ok(Self::with_scope(scope.into(), move |turn| {
            answer(turn);
            Ok(())
        }))
    }

    pub(crate) fn with_scope(
        scope: Arc<Scope>,
        rules: impl FnMut(&mut Turn) -> Result<(), String> + 'a,
    ) -> Self {
        let (engine, world, state, news) = Default::default();
        Self {
            scope,
            rules: Box::new(rules),
            engine,
            followed: None,
            world,
            state,
            news,
            is_first: true,
            random: [0; 2],
            was_tested: false.into(),
        }
    }

    fn note(&mut self, step: &Step) {
        self.state.apply(step);
        self.random = step.random;
        self.news.extend(step.changes.iter().map(|change| (change.field, change.value)));
    }

    /// The oracle's step, with the side's own answers in their places.
    fn merge(&self, mut turn: Turn, oracle: &Step) -> Step {
        let (scope, mut step) = (&self.scope, oracle.clone());
        step.changes.retain(|change| !scope.has_field(change.field));
        let answered = oracle.changes.len() - step.changes.len() + usize::from(scope.has("reply"));
        Usage::add(&scope.used.values, [oracle.changes.len() + 1, answered]);
        let is_news = |&(field, value): &(Field, i32)| {
            scope.has_field(field) && value != self.state.value(field)
        };
        step.changes.extend(
            std::mem::take(&mut turn.changes).into_iter().filter(is_news).map(Change::from),
        );
        step.changes.sort_by_key(|change| change.field);
        let next = [
            u32::from_be_bytes([(); 4].map(|()| turn.draw_byte())),
            (0..2).fold(0, |word, _| word << 16 | u32::from(turn.draw_between(0, 32_767))),
        ];
        (0..2).filter(|&n| scope.has(GENERATORS[n])).for_each(|n| step.random[n] = next[n]);
        let has_drawn = |n: usize| scope.has(GENERATORS[n]) && oracle.random[n] != self.random[n];
        let has_told = scope.has("event") && !oracle.events.is_empty();
        self.was_tested
            .set(self.was_tested.get() || answered > 0 || has_told || (0..2).any(has_drawn));
        if scope.has("reply") {
            step.reply = turn.reply;
        }
        if scope.has("event") {
            step.events = turn.events;
        }
        step
    }
}

/// The state goes by slots, so the action should too. A unit that is gone is left out where it may be.
fn with_slots(action: &Action, world: &World) -> Option<Action> {
    fn renumber(value: &mut Value, world: &World) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| renumber(item, world)),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(key, field)| match field.as_u64() {
                    Some(number) if key == "unit" || key == "by" => {
                        *field = world.unit_slot(number as u8).into()
                    }
                    _ => renumber(field, world),
                })
            }
            _ => {}
        }
    }
    let mut data = convert(&with_phases_named(action))?;
    renumber(&mut data, world);
    convert(&data)
}

impl Side for Partial<'_> {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        let step = self.engine.set_up(world).map(|own| self.followed.take().unwrap_or(own))?;
        (self.world, self.state, self.news, self.is_first) =
            (world.clone(), State::of(world), BTreeMap::new(), true);
        self.was_tested.set(false);
        self.note(&step);
        Ok(step)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let (followed, before) =
            (self.followed.take(), self.engine.world().expect("a world has been set up"));
        let is_asked =
            self.scope.has_action(action) && self.scope.modes.contains(&self.world.mode());
        let (asked, (bytes, ranges)) =
            (is_asked.then(|| with_slots(action, before)).flatten(), before.generators());
        let oracle = self.engine.act(action).map(|own| followed.unwrap_or(own))?;
        let (bytes_after, ranges_after) =
            self.engine.world().expect("a world has been set up").generators();
        let asked = asked.filter(|_| oracle.reply.is_some());
        Usage::add(
            &self.scope.used.actions,
            [oracle.reply.is_some(), asked.is_some()].map(usize::from),
        );
        let Some(action) = asked else {
            self.note(&oracle);
            return Ok(oracle);
        };
        let news = std::mem::take(&mut self.news);
        let mut turn = Turn {
            world: &self.world,
            action,
            state: &self.state,
            is_first: std::mem::take(&mut self.is_first),
            news: &news,
            bytes: [bytes, bytes_after],
            ranges: [ranges, ranges_after],
            reply: None,
            events: Vec::new(),
            changes: BTreeMap::new(),
        };
        (self.rules)(&mut turn).map_err(NoAnswer::Failed)?;
        let step = self.merge(turn, &oracle);
        self.note(&oracle);
        Ok(step)
    }

    fn as_follower(&mut self) -> Option<&mut dyn Follower> {
        Some(self)
    }
}

impl Follower for Partial<'_> {
    fn was_tested(&self) -> bool {
        self.was_tested.get()
    }

    fn follow(&mut self, oracle: &Step) {
        self.followed = Some(oracle.clone());
    }
}
