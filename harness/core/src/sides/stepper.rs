//! Drives one side, or two in lock-step, through actions, frames and clicks. It keeps only the current step.

use dune_engine::internal::Gesture;
use dune_engine::{Action, Setup, World};

use super::answer::{Answer, Halt, NoAnswer, Stop};
use super::engine::Engine;
use super::observer::{Moment, Observer};
use super::side::{Referee, Side};
use crate::cases::{Case, FrameSum, Frames, Place, Step, function_of, has_frames};

pub struct Stepper<'a> {
    /// The engine goes first, so that the other side is spared what it refuses. A follower goes last.
    first: &'a mut dyn Side,
    second: Option<&'a mut dyn Side>,
    is_oracle_first: bool,
    /// Knows the refusals, and where to click in real time, if neither side is the engine.
    referee: Option<Engine>,
    heeds_refusals: bool,
    /// From this action on, even a side that can add up frames is asked for each.
    frames_from: usize,
    place: Place,
    /// The C function of the action or piece at which it halted.
    halted_in: String,
}

impl<'a> Stepper<'a> {
    /// The side is given every action, even one that the engine refuses.
    pub fn unguarded(side: &'a mut dyn Side) -> Self {
        let (frames_from, place) = (usize::MAX, Place::default());
        Self {
            first: side,
            second: None,
            is_oracle_first: false,
            referee: None,
            heeds_refusals: true,
            frames_from,
            place,
            halted_in: String::new(),
        }
    }

    pub fn alone(side: &'a mut dyn Side) -> Self {
        Self {
            referee: side.as_engine().is_none().then(Engine::unobserved),
            ..Self::unguarded(side)
        }
    }

    pub fn pair(subject: &'a mut dyn Side, oracle: &'a mut dyn Side) -> Self {
        let follows = subject.as_follower().is_some();
        let is_oracle_first =
            follows || (oracle.as_engine().is_some() && subject.as_engine().is_none());
        let (first, second) = if is_oracle_first { (oracle, subject) } else { (subject, oracle) };
        let frames_from = if follows { 0 } else { usize::MAX };
        Self { second: Some(second), is_oracle_first, frames_from, ..Self::alone(first) }
    }

    pub fn with_frames_from(self, action: usize) -> Self {
        Self { frames_from: self.frames_from.min(action), ..self }
    }

    /// Where the latest step was, or the halt.
    pub fn place(&self) -> Place {
        self.place
    }

    /// A halt that it has just returned, with where that was.
    pub fn stop(self, halt: Halt) -> Stop {
        Stop { place: self.place, function: self.halted_in, halt }
    }

    /// None unless the engine is a side, and has been set up.
    pub fn world(&self) -> Option<&World> {
        self.first.as_engine()?.world()
    }

    /// Goes on with only the side that is asked first.
    pub fn drop_second(&mut self) {
        self.second = None;
    }

    pub fn run(&mut self, case: &Case, observer: &mut dyn Observer) -> Result<(), Halt> {
        self.set_up(&case.world, observer)?;
        case.actions.iter().try_for_each(|action| self.act(action, observer).map(drop))
    }

    pub fn set_up(&mut self, world: &Setup, observer: &mut dyn Observer) -> Result<Step, Halt> {
        self.place = Place::default();
        if world.real_time && self.first.as_engine().is_none() && self.referee.is_none() {
            (self.referee, self.heeds_refusals) = (Some(Engine::unobserved()), false);
        }
        let step = self.ask(|side, _| side.set_up(world))?;
        self.show(None, None, &step, observer);
        observer.see_action(&step);
        Ok(step)
    }

    /// Unless the observer wants whole actions, the step of one with frames may have only its reply.
    pub fn act(&mut self, action: &Action, observer: &mut dyn Observer) -> Result<Step, Halt> {
        self.place = Place { action: self.place.action + 1, frame: None };
        let is_by_hand = self.is_by_hand(action);
        let step = if !has_frames(action) && !is_by_hand {
            self.give(action, action, observer)?
        } else if self.place.action < self.frames_from && self.has_summing_side(is_by_hand) {
            self.compare_sums(action, observer)
                .inspect_err(|_| self.halted_in = function_of(action))?
        } else {
            self.give_frames(action, observer.wants_actions(), observer)?
        };
        observer.see_action(&step);
        Ok(step)
    }

    fn engine_world(&self) -> Option<&World> {
        self.referee.as_ref().and_then(Referee::world).or(self.world())
    }

    /// Whether it is clicks in real time, which only a stepper with the engine can turn into input.
    fn is_by_hand(&self, action: &Action) -> bool {
        let world = self.engine_world().filter(|it| it.is_real_time());
        world.is_some_and(|it| Gesture::in_world(action, it).is_some())
    }

    fn has_summing_side(&mut self, prefers_frames: bool) -> bool {
        let sums = |side: &mut dyn Side| {
            side.as_summing().is_some_and(|it| !(prefers_frames && it.has_frames()))
        };
        sums(self.first) || self.second.as_mut().is_some_and(|it| sums(*it))
    }

    fn compare_sums(&mut self, action: &Action, observer: &mut dyn Observer) -> Result<Step, Halt> {
        let place = self.place;
        let sum = self.ask(|side, is_first| {
            if let Some(side) = side.as_summing() {
                return side.act_whole(action);
            }
            let mut stepper = Stepper { place, ..Stepper::unguarded(side) };
            let nobody = &mut ();
            Ok(stepper.give_frames(action, true, if is_first { &mut *observer } else { nobody })?)
        })?;
        if self.first.as_summing().is_some() {
            self.show(Some(action), Some(action), &sum, observer);
        }
        Ok(sum)
    }

    /// The one loop over frames and clicks.
    fn give_frames(
        &mut self,
        action: &Action,
        adds_up: bool,
        observer: &mut dyn Observer,
    ) -> Result<Step, Halt> {
        let (mut frames, mut sum, mut reply) =
            (Frames::of(action, self.engine_world()), adds_up.then(FrameSum::default), None);
        while let Some((number, piece)) = frames.next(reply, self.engine_world()) {
            self.place.frame = Some(number);
            let step = self.give(action, piece, observer)?;
            sum.iter_mut().for_each(|sum| sum.add(&step));
            reply = step.reply;
        }
        let sum = sum.map_or_else(|| Step { reply, ..Step::default() }, FrameSum::finish);
        Ok(Step { reply: frames.reply(sum.reply), ..sum })
    }

    fn give(
        &mut self,
        action: &Action,
        piece: &Action,
        observer: &mut dyn Observer,
    ) -> Result<Step, Halt> {
        let step = self
            .ask(|side, _| side.act(piece))
            .inspect_err(|_| self.halted_in = function_of(piece))?;
        self.show(Some(action), Some(piece), &step, observer);
        Ok(step)
    }

    fn show(
        &self,
        action: Option<&Action>,
        piece: Option<&Action>,
        step: &Step,
        observer: &mut dyn Observer,
    ) {
        observer.see_moment(&Moment { place: self.place, action, piece, step, side: self.first });
    }

    /// The step that every side gives. `ask` is told whether its side is the first.
    fn ask(
        &mut self,
        mut ask: impl FnMut(&mut dyn Side, bool) -> Answer<Step>,
    ) -> Result<Step, Halt> {
        if let Some(Err(why)) = self.referee.as_mut().map(|referee| ask(referee, false))
            && why.is_refusal()
            && self.heeds_refusals
        {
            return Err(Halt::Unanswered(why));
        }
        let first = ask(self.first, true);
        let is_final = first
            .as_ref()
            .is_err_and(|why| why.is_refusal() || matches!(why, NoAnswer::Unusable(_)));
        let Some(second) = self.second.as_mut().filter(|_| !is_final) else {
            return first.map_err(Halt::Unanswered);
        };
        if let (Some(follower), Ok(step)) = (second.as_follower(), &first) {
            follower.follow(step, self.place);
        }
        match (first, ask(*second, false)) {
            (Ok(one), Ok(other)) if one == other => Ok(one),
            (_, Err(why @ (NoAnswer::Unusable(_) | NoAnswer::Lacking(_)))) => {
                Err(Halt::Unanswered(why))
            }
            (oracle, subject) if self.is_oracle_first => {
                Err(Halt::Unequal([subject, oracle].into()))
            }
            (subject, oracle) => Err(Halt::Unequal([subject, oracle].into())),
        }
    }
}
