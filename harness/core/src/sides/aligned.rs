//! A build of another family as a subject beside OpenDUNE.
//!
//! It builds a world with its own functions, so its state would differ before any action. It is
//! therefore given OpenDUNE's values first, as a port is, and only what the two share is compared.

use std::collections::BTreeSet;

use dune_engine::observe::{Change, Field, Part};
use dune_engine::{Action, Setup};
use opendune_ffi::Build;

use super::answer::Answer;
use super::remote::Remote;
use super::request::{GameRequest, Request};
use super::scope::Scope;
use super::side::{Followed, Follower, Side};
use crate::cases::{Place, State, Step};

/// Walls and slabs pass through the slots from here on, and what they leave there is never read.
const FIRST_SHARED_SLOT: u16 = 79;

pub struct Aligned {
    game: Remote,
    scope: Scope,
    followed: Option<Step>,
}

impl Aligned {
    pub fn new(build: &Build) -> Self {
        let (game, scope) =
            (Remote::opendune(build), Scope::of_family(build.identity().family, true));
        Self { game, scope, followed: None }
    }

    fn is_compared(&self, field: Field) -> bool {
        let is_leftover =
            field.part() == Some(Part::Structure) && field.index() >= FIRST_SHARED_SLOT;
        self.scope.has_field(field) && !is_leftover
    }

    /// Its own step, with OpenDUNE's in what is not compared.
    fn merge(&self, mut own: Step, oracle: Step) -> Step {
        own.changes.retain(|it| self.is_compared(it.field));
        own.changes.extend(oracle.changes.into_iter().filter(|it| !self.is_compared(it.field)));
        own.changes.sort_by_key(|it| it.field);
        Step { events: if self.scope.has("event") { own.events } else { oracle.events }, ..own }
    }

    /// OpenDUNE's values of the fields that the two have set up otherwise.
    fn corrections(&self, [own, oracle]: [&Step; 2]) -> Vec<Change> {
        let fields =
            BTreeSet::from_iter(own.changes.iter().chain(&oracle.changes).map(|it| it.field));
        let [own, oracle] = [own, oracle].map(|step| State::after(std::slice::from_ref(step)));
        let differs =
            |&field: &Field| self.is_compared(field) && own.value(field) != oracle.value(field);
        fields
            .into_iter()
            .filter(differs)
            .map(|field| Change { field, value: oracle.value(field) })
            .collect()
    }
}

impl Side for Aligned {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        let (followed, own) = (self.followed.take(), self.game.set_up(world)?);
        let Some(oracle) = followed else { return Ok(own) };
        let corrections = self.corrections([&own, &oracle]);
        // An object in another slot can't be moved a field at a time, so that is a difference.
        if corrections.iter().any(|it| it.field.name() == "used") {
            return Ok(self.merge(own, oracle));
        }
        if !corrections.is_empty() {
            self.game.ask::<Step>(&Request::Game(GameRequest::Tamper(corrections)))?;
        }
        Ok(oracle)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let (followed, own) = (self.followed.take(), self.game.act(action)?);
        Ok(match followed {
            Some(oracle) => self.merge(own, oracle),
            None => own,
        })
    }

    fn as_follower(&mut self) -> Option<&mut dyn Follower> {
        Some(self)
    }
}

impl Follower for Aligned {
    fn follow(&mut self, oracle: &Step, _: Place) {
        self.followed = Some(oracle.clone());
    }

    fn end_case(&mut self) {}

    fn judge_case(&mut self) -> Followed {
        Followed { was_tested: true, ..Followed::default() }
    }
}
