//! A case with its outcome, and its state at each step.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

use dune_engine::Action;
use dune_engine::clock::Phase;
use dune_engine::internal::Gesture;

use crate::model::{Case, Outcome, State, Step};

pub struct AnsweredCase {
    pub case: Case,
    pub outcome: Outcome,
    /// Each time that a `stop_when` ended its rounds, or they ran out.
    pub stops: Vec<Stopped>,
    states: Vec<OnceLock<State>>,
    /// The steps of which an expression has asked whether they were skipped.
    asked: Mutex<BTreeSet<usize>>,
}

#[derive(Clone, Copy)]
pub struct Stopped {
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
            stops: Vec::new(),
            asked: Mutex::default(),
        })
    }

    /// The newest state moves on with it, so that a long case is not added up again each time.
    pub fn push(&mut self, action: Action, step: Step) {
        let newest = self.states[1..].last_mut().and_then(OnceLock::take);
        let next = newest.map(|state| state.then(std::slice::from_ref(&step)));
        self.states.push(next.map_or_else(OnceLock::new, OnceLock::from));
        self.case.actions.push(action);
        self.outcome.steps.push(step);
    }

    pub fn has_run_out(&self) -> bool {
        self.stops.iter().any(|stop| !stop.was_met)
    }

    pub fn draws_random_numbers(&self) -> bool {
        self.outcome.steps.windows(2).any(|pair| pair[0].random != pair[1].random)
    }

    /// The state after this many actions.
    pub fn state(&self, step: usize) -> &State {
        self.states[step]
            .get_or_init(|| State::of(&self.case.world).then(&self.outcome.steps[..=step]))
    }

    /// Whether the units' order has been sorted by then, after which later units are numbered by slot.
    pub fn numbers_by_slot(&self, step: usize) -> bool {
        self.case.actions[..step]
            .iter()
            .any(|action| action.phases().contains(&Phase::Sort) || Gesture::of(action).is_some())
    }

    /// Whether a mission has begun by then, after which a unit's number is its slot.
    pub fn has_begun(&self, step: usize) -> bool {
        self.case.actions[..step]
            .iter()
            .zip(&self.outcome.steps[1..])
            .any(|(action, step)| matches!(action, Action::Begin { .. }) && step.reply.is_some())
    }

    pub fn ask_if_skipped(&self, step: usize) -> bool {
        self.asked.lock().expect("nothing panics under this lock").insert(step);
        self.outcome.steps[step].reply.is_none()
    }

    /// The place in the list of the first action that was skipped without any expression asking.
    pub fn unnoticed_skip(&self) -> Option<usize> {
        let asked = self.asked.lock().expect("nothing panics under this lock");
        let is_unnoticed =
            |&n: &usize| self.outcome.steps[n + 1].reply.is_none() && !asked.contains(&(n + 1));
        (0..self.last_step()).find(is_unnoticed)
    }

    pub fn last_step(&self) -> usize {
        self.states.len() - 1
    }
}
