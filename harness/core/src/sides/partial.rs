//! A side that answers only some actions and fields. The rest of each step is the oracle's, and so can't differ.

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

/// What a partial side knows of the case under way.
#[derive(Default)]
pub(super) struct SoFar {
    pub world: Setup,
    state: State,
    random: [u32; 2],
    /// Whether it has had a turn, and the fields that have changed since the last.
    pub had_turn: bool,
    pub news: BTreeMap<Field, i32>,
    /// Whether the oracle has given a value that the side answers for.
    was_tested: bool,
}

impl SoFar {
    fn note(&mut self, step: &Step) {
        self.state.apply(step);
        self.random = step.random;
        self.news.extend(step.changes.iter().map(|change| (change.field, change.value)));
    }
}

/// One action for a [`Partial`] side to answer, with the state before it.
pub struct Turn<'a> {
    pub(super) so_far: &'a SoFar,
    pub(super) action: Action,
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
        &self.so_far.world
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
        self.changes.get(&field).copied().unwrap_or_else(|| self.so_far.state.value(field))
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
        let value = value.try_into().map_err(|_| format!("{name} can't be {value}"))?;
        self.changes.insert(field, value);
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

    /// The oracle's step with this turn's answers in their places, and whether any could have been wrong.
    fn merge(mut self, scope: &Scope, oracle: &Step) -> (Step, bool) {
        let (so_far, mut step) = (self.so_far, oracle.clone());
        let next = [
            u32::from_be_bytes([(); 4].map(|()| self.draw_byte())),
            (0..2).fold(0, |word, _| word << 16 | u32::from(self.draw_between(0, 32_767))),
        ];
        step.changes.retain(|change| !scope.has_field(change.field));
        let answered = oracle.changes.len() - step.changes.len() + usize::from(scope.has("reply"));
        Usage::add(&scope.used.values, [oracle.changes.len() + 1, answered]);
        self.changes.retain(|&it, value| scope.has_field(it) && *value != so_far.state.value(it));
        step.changes.extend(self.changes.into_iter().map(Change::from));
        step.changes.sort_by_key(|change| change.field);
        let mut is_test = answered > 0;
        for n in (0..2).filter(|&n| scope.has(GENERATORS[n])) {
            step.random[n] = next[n];
            is_test |= oracle.random[n] != so_far.random[n];
        }
        if scope.has("reply") {
            step.reply = self.reply;
        }
        if scope.has("event") {
            step.events = self.events;
            is_test |= !oracle.events.is_empty();
        }
        (step, is_test)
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
    so_far: SoFar,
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
        let names = |list: &[&str]| Vec::from_iter(list.iter().map(|&name| name.to_owned()));
        let answers_any = !actions.is_empty() && !fields.is_empty();
        anyhow::ensure!(answers_any, "a side that answers nothing can't be compared");
        let scope = Scope::new(Mode::ALL.to_vec(), Some(&names(actions)), &names(fields))?;
        Ok(Self::with_scope(scope.into(), move |turn| {
            answer(turn);
            Ok(())
        }))
    }

    pub(crate) fn with_scope(
        scope: Arc<Scope>,
        rules: impl FnMut(&mut Turn) -> Result<(), String> + 'a,
    ) -> Self {
        let (engine, followed, so_far) = Default::default();
        Self { scope, rules: Box::new(rules), engine, followed, so_far }
    }
}

/// The state goes by slots, so the action should too. A unit that is gone is left out where it may be.
fn with_slots(action: &Action, world: &World) -> Option<Action> {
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

impl Side for Partial<'_> {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        let step = self.engine.set_up(world).map(|own| self.followed.take().unwrap_or(own))?;
        self.so_far = SoFar { world: world.clone(), state: State::of(world), ..SoFar::default() };
        self.so_far.note(&step);
        Ok(step)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        const SET_UP: &str = "a world has been set up";
        let Self { scope, rules, engine, followed, so_far } = self;
        let (followed, before) = (followed.take(), engine.world().expect(SET_UP));
        // The protocol has no mouse, keys or stalls.
        let is_asked = scope.has_action(action)
            && scope.modes.contains(&so_far.world.mode())
            && !so_far.world.real_time;
        let asked = is_asked.then(|| with_slots(action, before)).flatten();
        let before = before.generators();
        let oracle = engine.act(action).map(|own| followed.unwrap_or(own))?;
        let after = engine.world().expect(SET_UP).generators();
        let asked = asked.filter(|_| oracle.reply.is_some());
        Usage::add(&scope.used.actions, [oracle.reply.is_some(), asked.is_some()].map(usize::from));
        let Some(action) = asked else {
            so_far.note(&oracle);
            return Ok(oracle);
        };
        let (bytes, ranges) = ([before.0, after.0], [before.1, after.1]);
        let (reply, events, changes) = Default::default();
        let mut turn = Turn { so_far, action, bytes, ranges, reply, events, changes };
        rules(&mut turn).map_err(NoAnswer::Failed)?;
        let (step, is_test) = turn.merge(scope, &oracle);
        (so_far.had_turn, so_far.news) = (true, BTreeMap::new());
        so_far.was_tested |= is_test;
        so_far.note(&oracle);
        Ok(step)
    }

    fn as_follower(&mut self) -> Option<&mut dyn Follower> {
        Some(self)
    }
}

impl Follower for Partial<'_> {
    fn was_tested(&self) -> bool {
        self.so_far.was_tested
    }

    fn follow(&mut self, oracle: &Step) {
        self.followed = Some(oracle.clone());
    }
}
