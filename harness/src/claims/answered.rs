//! A case with its outcome, and its state at each step.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, bail};
use dune_core::cases::{Case, Digest, Outcome, State, Step, pace};
use dune_core::history::Event;
use dune_core::rules::UserFiles;
use dune_core::sides::{Engine, NoAnswer, Side, outcome, usable};
use dune_engine::clock::Phase;
use dune_engine::internal::Gesture;
use dune_engine::observe::Part;
use dune_engine::{Action, Setup};
use serde_json::Value;

use crate::report::caveats;
use crate::report::chance::{reseed, seeds_of};

/// The digest of some cases, and that of their outcomes. It ties answers to a recording.
pub type Series = (Digest, Digest);

pub enum Answered {
    Game(Arc<AnsweredCase>),
    Model { input: Value, output: Value },
}

impl Answered {
    pub fn of_game(&self) -> Option<&Arc<AnsweredCase>> {
        if let Self::Game(run) = self { Some(run) } else { None }
    }
}

pub struct AnsweredCase {
    pub case: Case,
    pub outcome: Outcome,
    /// How many of its actions come from a scenario and a player.
    pub opening: usize,
    /// Each event with its step, if the statement reads them.
    pub history: Vec<(usize, Event)>,
    /// Each time that a `stop_when` ended its rounds, or they ran out.
    pub stops: Vec<Stopped>,
    states: Vec<OnceLock<State>>,
    /// The steps of which an expression has asked whether they were skipped, or what they replied.
    asked: Mutex<BTreeSet<usize>>,
}

#[derive(Clone, Copy)]
pub struct Stopped {
    /// Of its first round.
    pub first_step: usize,
    pub step: usize,
    pub rounds: i64,
    pub was_met: bool,
}

impl AnsweredCase {
    pub fn new(case: Case, outcome: Outcome) -> Arc<Self> {
        Arc::new(Self {
            states: vec![OnceLock::new(); outcome.steps.len()],
            case,
            outcome,
            opening: 0,
            history: Vec::new(),
            stops: Vec::new(),
            asked: Mutex::default(),
        })
    }

    /// The answer to `read-tables`, with any mod's figures. None if those are refused.
    pub fn tables(files: &UserFiles, side: &mut dyn Side) -> Result<Option<Arc<Self>>> {
        let mut case = Case { world: Setup::default(), actions: vec![Action::ReadTables {}] };
        files.apply_mod(&mut case.world);
        Ok(defined(outcome(side, &case))?.map(|outcome| Self::new(case, outcome)))
    }

    pub fn added_to(&self, (cases, outcomes): Series) -> Series {
        let cases = Digest::of_all([cases, self.case.digest()]);
        (cases, Digest::of_all([outcomes, self.outcome.digest()]))
    }

    pub fn caveats(&self) -> impl Iterator<Item = &'static str> {
        let unfinished = self.unfinished().into_iter();
        let unfinished = unfinished.filter_map(|it| it.caveat(self.was_asked_about(it.step)));
        let waiting = caveats::left_waiting(&self.case, |step| self.state(step));
        unfinished.chain(caveats::evident_in(&self.case)).chain(waiting)
    }

    /// The newest state moves on with it, so that a long case is not added up again each time.
    pub fn push(&mut self, action: Action, step: Step, events: impl Iterator<Item = Event>) {
        self.history.extend(events.map(|it| (self.states.len(), it)));
        let newest = self.states[1..].last_mut().and_then(OnceLock::take);
        let next = newest.map(|state| state.then(std::slice::from_ref(&step)));
        self.states.push(next.map_or_else(OnceLock::new, OnceLock::from));
        self.case.actions.push(action);
        self.outcome.steps.push(step);
    }

    /// Whether a generator's seed matters: the case draws from it before anything seeds it afresh.
    pub fn feels_seed(&self, generator: usize) -> bool {
        let steps = &self.outcome.steps;
        let moves = |&n: &usize| steps[n].random[generator] != steps[0].random[generator];
        let Some(step) = (1..steps.len()).find(moves) else { return false };
        let (mut other, mut seeds) = (self.case.first(step), [None; 2]);
        seeds[generator] = Some(seeds_of(&other.world)[generator] ^ 0x5A_5A5A);
        reseed(&mut other.world, seeds);
        !outcome(&mut Engine::default(), &other).is_ok_and(|it| it.steps[step] == steps[step])
    }

    /// How many times the game's loops ran.
    pub fn frames(&self) -> u64 {
        let frames = |(action, step): (&Action, &Step)| {
            let ticks = step.reply.unwrap_or(0).unsigned_abs();
            u64::from(match *action {
                Action::Advance { frame, .. } => ticks / u32::from(frame.unwrap_or(1)),
                Action::Input { .. } => ticks / 2,
                _ => pace(action).map_or(1, |(_, frame)| ticks / frame),
            })
        };
        self.case.actions.iter().zip(&self.outcome.steps[1..]).map(frames).sum()
    }

    /// The state after this many actions.
    pub fn state(&self, step: usize) -> &State {
        self.states[step]
            .get_or_init(|| State::of(&self.case.world).then(&self.outcome.steps[..=step]))
    }

    /// The slot of the unit that has a number after this many actions, if one has.
    pub fn unit_slot(&self, step: usize, number: u16) -> Option<u16> {
        if self.has_begun(step) {
            return Some(number);
        }
        let listed = Vec::from_iter(self.state(0).slots(Part::UnitOrder));
        let present = self.state(step).slots(Part::UnitOrder);
        let mut later = Vec::from_iter(present.filter(|slot| !listed.contains(slot)));
        if self.numbers_by_slot(step) {
            later.sort_unstable();
        }
        listed.into_iter().chain(later).nth(number.into())
    }

    /// Whether the units' order has been sorted by then, after which later units are numbered by slot.
    fn numbers_by_slot(&self, step: usize) -> bool {
        self.case.actions[..step]
            .iter()
            .any(|action| action.phases().contains(&Phase::Sort) || Gesture::of(action).is_some())
    }

    /// Whether a mission has begun by then, after which a unit's number is its slot.
    fn has_begun(&self, step: usize) -> bool {
        self.case.actions[..step].iter().zip(&self.outcome.steps[1..]).any(|(action, step)| {
            matches!(action, Action::Begin { .. } | Action::Load { .. }) && step.reply.is_some()
        })
    }

    pub fn ask_if_skipped(&self, step: usize) -> bool {
        self.asked.lock().expect("nothing panics under this lock").insert(step);
        self.outcome.steps[step].reply.is_none()
    }

    fn was_asked_about(&self, step: usize) -> bool {
        self.asked.lock().expect("nothing panics under this lock").contains(&step)
    }

    /// The step after so many of the statement's own actions. Before them comes the start of any scenario.
    pub fn step_after(&self, actions: usize) -> usize {
        if actions == 0 { self.opening.min(1) } else { self.opening.saturating_add(actions) }
    }

    /// The place in the list of the first action that was skipped without any expression asking.
    pub fn unnoticed_skip(&self) -> Option<usize> {
        let is_unnoticed =
            |&n: &usize| self.outcome.steps[n + 1].reply.is_none() && !self.was_asked_about(n + 1);
        (self.opening..self.last_step()).find(is_unnoticed).map(|n| n - self.opening)
    }

    pub fn last_step(&self) -> usize {
        self.states.len() - 1
    }
}

/// None for a case on the list of refusals.
pub fn defined<T>(answer: Result<T, impl Into<NoAnswer>>) -> Result<Option<T>> {
    match usable(answer.map_err(Into::into))? {
        Ok(answer) => Ok(Some(answer)),
        Err(NoAnswer::Lacking(what)) => bail!(what),
        Err(why) if why.is_refusal() => Ok(None),
        Err(why) => bail!("the oracle {why}"),
    }
}
