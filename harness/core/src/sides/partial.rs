//! A function in Rust as a side that answers only some actions and fields.

use std::collections::VecDeque;
use std::mem;

use dune_engine::observe::Field;
use dune_engine::{Action, Event, Mode, Setup};

use super::answer::Answer;
use super::following::{Judge, OwnAnswer, Shadow, with_slots};
use super::scope::Scope;
use super::side::{Followed, Follower, Side};
use crate::cases::{Place, State, Step, field_named};

/// One action for a [`Partial`] side to answer, with the state before it.
pub struct Turn<'a> {
    world: &'a Setup,
    state: &'a State,
    action: Action,
    own: OwnAnswer,
}

#[track_caller]
fn known_field(name: &str) -> Field {
    let Some(field) = field_named(name) else { panic!("there is no field `{name}`") };
    field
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
        let field = known_field(name);
        self.own.changes.get(&field).copied().unwrap_or_else(|| self.state.value(field))
    }

    /// Gives a field its value after the action.
    ///
    /// # Panics
    /// If there is no such field.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: i32) {
        self.own.set(known_field(name), value.into()).unwrap_or_else(|why| panic!("{why}"));
    }

    /// The game's next random byte.
    pub fn draw_byte(&mut self) -> u8 {
        self.own.generators.0.byte()
    }

    /// The game's next random number in a range, with both ends included.
    pub fn draw_between(&mut self, low: u16, high: u16) -> u16 {
        self.own.generators.1.between(low, high)
    }

    /// Gives the action's reply.
    pub fn reply(&mut self, number: i32) {
        self.own.reply = Some(number);
    }

    /// Tells the player something.
    pub fn tell(&mut self, event: Event) {
        self.own.events.push(event);
    }
}

/// A side that answers some actions and some fields. It is handed the rest, so only those are compared.
pub struct Partial<'a> {
    scope: Scope,
    answer: Box<dyn FnMut(&mut Turn) + 'a>,
    shadow: Shadow,
    judge: Judge,
    world: Setup,
    state: State,
    ended: VecDeque<Followed>,
}

impl<'a> Partial<'a> {
    /// Actions are named as in a case, and fields as `unit.load`, `house.*`, `reply`, `event`, `random.bytes` or `random.ranges`.
    ///
    /// It fails on a name that is unknown, and if either list is empty.
    pub fn new(
        actions: &[&str],
        fields: &[&str],
        answer: impl FnMut(&mut Turn) + 'a,
    ) -> anyhow::Result<Self> {
        let names = |list: &[&str]| Vec::from_iter(list.iter().map(|&name| name.to_owned()));
        let answers_any = !actions.is_empty() && !fields.is_empty();
        anyhow::ensure!(answers_any, "a side that answers nothing can't be compared");
        let scope = Scope::new(Mode::ALL.to_vec(), Some(&names(actions)), &names(fields))?;
        let (shadow, judge, world, state, ended) = Default::default();
        Ok(Self { scope, answer: Box::new(answer), shadow, judge, world, state, ended })
    }

    fn note(&mut self, oracle: &Step) {
        self.judge.note(&self.scope, oracle);
        self.state.apply(oracle);
    }
}

impl Side for Partial<'_> {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        let step = self.shadow.set_up(&self.scope, world)?;
        (self.world, self.state, self.judge) = (world.clone(), State::of(world), Judge::default());
        self.note(&step);
        Ok(step)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let (question, asked) =
            self.shadow.act(&self.scope, action, |it| with_slots(action, it))?;
        let own = asked.map(|action| {
            let own = OwnAnswer::empty(&question);
            let mut turn = Turn { world: &self.world, state: &self.state, action, own };
            (self.answer)(&mut turn);
            self.judge.merge(&self.scope, &question, turn.own)
        });
        self.note(&question.oracle);
        Ok(own.unwrap_or(question.oracle))
    }

    fn as_follower(&mut self) -> Option<&mut dyn Follower> {
        Some(self)
    }
}

impl Follower for Partial<'_> {
    fn follow(&mut self, oracle: &Step, _: Place) {
        self.shadow.followed = Some(oracle.clone());
    }

    fn end_case(&mut self) {
        let was_tested = mem::take(&mut self.judge.was_tested);
        self.ended.push_back(Followed { was_tested, ..Followed::default() });
    }

    fn judge_case(&mut self) -> Followed {
        self.ended.pop_front().unwrap_or_default()
    }
}
