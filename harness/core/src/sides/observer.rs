//! What watches a game as the stepper plays it.

use dune_engine::{Action, World};

use super::side::Side;
use crate::cases::{Place, Step};

/// The setting up, or one frame, click or other action.
pub struct Moment<'a> {
    pub place: Place,
    /// The case's action, and the piece of it that was given. None for the setting up.
    pub action: Option<&'a Action>,
    pub piece: Option<&'a Action>,
    pub step: &'a Step,
    pub(super) side: &'a dyn Side,
}

impl Moment<'_> {
    /// None unless the engine is a side.
    pub fn world(&self) -> Option<&World> {
        self.side.as_engine()?.world()
    }
}

pub trait Observer {
    /// If another side gives only the sum of an action's frames, those are seen before they are compared.
    fn see_moment(&mut self, _moment: &Moment) {}

    /// Whether to add up each action's frames for [`Self::see_action`], which takes time.
    fn wants_actions(&self) -> bool {
        false
    }

    /// The setting up, and each whole action on which the sides agree.
    fn see_action(&mut self, _step: &Step) {}
}

impl Observer for () {}

impl<O: Observer> Observer for Option<O> {
    fn see_moment(&mut self, moment: &Moment) {
        self.iter_mut().for_each(|it| it.see_moment(moment));
    }

    fn wants_actions(&self) -> bool {
        self.iter().any(O::wants_actions)
    }

    fn see_action(&mut self, step: &Step) {
        self.iter_mut().for_each(|it| it.see_action(step));
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    fn see_moment(&mut self, moment: &Moment) {
        self.0.see_moment(moment);
        self.1.see_moment(moment);
    }

    fn wants_actions(&self) -> bool {
        self.0.wants_actions() || self.1.wants_actions()
    }

    fn see_action(&mut self, step: &Step) {
        self.0.see_action(step);
        self.1.see_action(step);
    }
}

/// A function as an observer of moments.
pub struct EachMoment<F: FnMut(&Moment)>(pub F);

impl<F: FnMut(&Moment)> Observer for EachMoment<F> {
    fn see_moment(&mut self, moment: &Moment) {
        self.0(moment);
    }
}

/// A function as an observer of whole actions.
pub struct EachAction<F: FnMut(&Step)>(pub F);

impl<F: FnMut(&Step)> Observer for EachAction<F> {
    fn wants_actions(&self) -> bool {
        true
    }

    fn see_action(&mut self, step: &Step) {
        self.0(step);
    }
}
