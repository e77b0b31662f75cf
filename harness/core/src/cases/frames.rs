//! The actions that are compared after every frame: splitting one into frames, and adding those up.

use std::collections::{BTreeMap, HashSet};

use dune_engine::internal::Gesture;
use dune_engine::observe::{Change, Field};
use dune_engine::{Action, Event, World};

use super::step::{OutcomeHasher, Step};

/// The ticks that an action may take, and those of each frame. None if it is compared only at its end.
pub fn pace(action: &Action) -> Option<(u32, u32)> {
    match *action {
        Action::Play { ticks, frame, .. } => Some((ticks, frame.unwrap_or(1).max(1).into())),
        Action::Drive { ticks, .. } => Some((ticks.unwrap_or(Action::DRIVING_TIME), 1)),
        _ => None,
    }
}

fn set_ticks(action: &mut Action, wanted: u32) {
    match action {
        Action::Play { ticks, .. } => *ticks = wanted,
        Action::Drive { ticks, .. } => *ticks = Some(wanted),
        _ => {}
    }
}

/// The action as far as its first frames.
pub fn cut_to_frames(action: &Action, frames: u32) -> Action {
    let mut cut = action.clone();
    if let Some((ticks, frame)) = pace(action) {
        set_ticks(&mut cut, ticks.min(frames.saturating_mul(frame)));
    }
    cut
}

/// Lengthens an action by a frame, if that is the same action but for its ticks. Says whether it was.
pub fn join_frame(action: &mut Action, next: &Action) -> bool {
    let (Some((so_far, frame)), Some((more, _))) = (pace(action), pace(next)) else { return false };
    let joins = so_far.is_multiple_of(frame) && cut_to_frames(action, 0) == cut_to_frames(next, 0);
    if joins {
        set_ticks(action, so_far + more);
    }
    joins
}

/// Whether it is run in pieces: frames, passes, or an order's frames and clicks.
pub fn has_frames(action: &Action) -> bool {
    pace(action).is_some()
        || matches!(action, Action::Input { .. })
        || Gesture::of(action).is_some()
}

/// Gives an action that [has frames](has_frames) a piece at a time.
pub struct Frames {
    piece: Action,
    pieces: Pieces,
    given: u32,
}

enum Pieces {
    Time { ticks_left: u32, frame: u32 },
    Passes { calls_left: u64 },
    Order(Gesture),
}

impl Frames {
    /// Clicks in real time are made by looking at the engine's world.
    pub fn of(action: &Action, world: Option<&World>) -> Self {
        let (ticks_left, frame) = pace(action).unwrap_or_default();
        let gesture = world.map_or_else(|| Gesture::of(action), |it| Gesture::in_world(action, it));
        let (piece, pieces) = match (action, gesture) {
            (Action::Input { input }, _) => {
                let calls_left = input.iter().map(|it| it.calls()).sum();
                (Action::Pass { input: input.clone() }, Pieces::Passes { calls_left })
            }
            (_, Some(gesture)) => (action.clone(), Pieces::Order(gesture)),
            _ => (action.clone(), Pieces::Time { ticks_left, frame }),
        };
        Self { piece, pieces, given: 0 }
    }

    /// The next piece and its number from 1, given the reply to the last. A frame in which no time passes is the last.
    pub fn next(
        &mut self,
        last_reply: Option<i32>,
        world: Option<&World>,
    ) -> Option<(u32, &Action)> {
        let passed = last_reply.and_then(|it| u32::try_from(it).ok()).filter(|&it| it > 0);
        match &mut self.pieces {
            Pieces::Time { ticks_left, frame } => {
                if self.given > 0 {
                    *ticks_left = ticks_left.checked_sub(passed?).filter(|&left| left > 0)?;
                }
                set_ticks(&mut self.piece, *ticks_left.min(frame));
            }
            Pieces::Passes { calls_left } if self.given > 0 => {
                *calls_left = calls_left.checked_sub(passed?.into()).filter(|&left| left > 0)?;
                self.piece = Action::Pass { input: Vec::new() };
            }
            Pieces::Passes { .. } => {}
            Pieces::Order(gesture) => self.piece = gesture.next(last_reply, world)?,
        }
        self.given += 1;
        Some((self.given, &self.piece))
    }

    /// Once it is over, its reply, given the sum of its pieces'. An order's is whether every click took.
    pub fn reply(&self, sum: Option<i32>) -> Option<i32> {
        if let Pieces::Order(gesture) = &self.pieces { gesture.reply().code() } else { sum }
    }
}

/// Adds frames up to one step, whose size does not grow with their number.
#[derive(Default)]
pub struct FrameSum {
    step: Step,
    values: BTreeMap<Field, i32>,
    told: HashSet<Event>,
    hasher: OutcomeHasher,
}

impl FrameSum {
    /// After so many, only an event of a new sort is kept. The digest covers them all.
    const MOST_EVENTS: usize = 1000;

    pub fn add(&mut self, frame: &Step) {
        self.hasher.add(frame);
        self.values.extend(frame.changes.iter().map(|change| (change.field, change.value)));
        for &event in &frame.events {
            if self.told.insert(event.sort()) || self.step.events.len() < Self::MOST_EVENTS {
                self.step.events.push(event);
            }
        }
        self.step.reply =
            [self.step.reply, frame.reply].into_iter().flatten().reduce(|sum, ticks| sum + ticks);
        self.step.random = frame.random;
    }

    pub fn finish(self) -> Step {
        Step {
            changes: self.values.into_iter().map(Change::from).collect(),
            frames: Some(self.hasher.finish()),
            ..self.step
        }
    }
}

/// For vectors and ports, to which an `advance` that names no phase means three.
pub fn with_phases_named(action: &Action) -> Action {
    let mut named = action.clone();
    if let Action::Advance { phases, .. } = &mut named {
        *phases = action.phases();
    }
    named
}
