//! An order is the clicks that a player would make, with frames of the game between them.

use std::ops::ControlFlow;

use super::{Action, Reply, Target};
use crate::basics::Order;
use crate::interface::Click;
use crate::screen::hand::Hand;
use crate::state::World;

/// Enhanced mode drops a click on the map that comes sooner after the last.
const FRAMES_BEFORE_A_MAP_CLICK: usize = 3;

/// An order under way, which gives its clicks and frames one at a time.
#[derive(Clone, Debug)]
pub struct Gesture {
    pieces: std::vec::IntoIter<Action>,
    has_begun: bool,
    has_failed: bool,
    /// In real time, the click that is being made.
    hand: Option<Hand>,
    /// For a click by itself, its reply once it has been made.
    lone_reply: Option<Reply>,
}

impl Gesture {
    /// None if the action is no order.
    pub fn of(action: &Action) -> Option<Self> {
        let on_structure = |number, button, target: Option<Target>| {
            (Target::Structure(number), Some(button), target)
        };
        let (subject, button, target) = match *action {
            Action::Look { at } => return Some(Self::new([Click::Look(at)])),
            Action::Select { target } => (target, None, None),
            Action::Order { unit, order, target } => {
                let button = match order {
                    Order::AreaGuard => Click::ShiftOrder(Order::Guard),
                    Order::Ambush => Click::ShiftOrder(Order::Attack),
                    _ => Click::Order(order),
                };
                (Target::Unit(unit), Some(button), target)
            }
            Action::OrderBuild { structure, item } => {
                on_structure(structure, Click::Build(item), None)
            }
            Action::OrderPlace { structure, at } => {
                on_structure(structure, Click::Place, Some(Target::Tile(at)))
            }
            Action::OrderHold { structure } => on_structure(structure, Click::Production, None),
            Action::OrderRepair { structure } => on_structure(structure, Click::Repair, None),
            Action::OrderUpgrade { structure } => on_structure(structure, Click::Upgrade, None),
            Action::OrderBuy { structure, kind, count } => {
                on_structure(structure, Click::Buy(kind, count.unwrap_or(1)), None)
            }
            Action::OrderPalace { structure, target } => {
                on_structure(structure, Click::Launch, target)
            }
            _ => return None,
        };
        Some(Self::new(
            [Click::Look(subject), Click::Map(subject)]
                .into_iter()
                .chain(button)
                .chain(target.map(Click::Aim)),
        ))
    }

    /// In real time a click by itself takes passes too.
    pub fn in_world(action: &Action, world: &World) -> Option<Self> {
        if !(world.is_real_time() && matches!(action, Action::Click { .. })) {
            return Self::of(action);
        }
        let (pieces, lone_reply) = (vec![action.clone()].into_iter(), Some(Reply::Skipped));
        Some(Self { pieces, lone_reply, ..Self::new([]) })
    }

    fn new(clicks: impl IntoIterator<Item = Click<Target>>) -> Self {
        let with_frames = |on| {
            let is_on_map = matches!(on, Click::Map(_) | Click::Look(_) | Click::Aim(_));
            let frames = std::iter::repeat_n(
                Action::play(1),
                if is_on_map { FRAMES_BEFORE_A_MAP_CLICK } else { 0 },
            );
            frames.chain([Action::Click { on }])
        };
        Self {
            pieces: Vec::from_iter(clicks.into_iter().flat_map(with_frames)).into_iter(),
            has_begun: false,
            has_failed: false,
            hand: None,
            lone_reply: None,
        }
    }

    /// What is left of it, if every click takes.
    pub fn pieces(&self) -> &[Action] {
        self.pieces.as_slice()
    }

    /// The next piece, given the reply to the last. In a world in real time, a click comes as passes.
    pub fn next(&mut self, mut last_reply: Option<i32>, world: Option<&World>) -> Option<Action> {
        let Some(world) = world.filter(|it| it.is_real_time()) else {
            return self.next_frame_or_click(last_reply);
        };
        loop {
            match self.hand.as_mut().map(|hand| hand.next(world)) {
                Some(ControlFlow::Continue(input)) => return Some(Action::Pass { input }),
                Some(ControlFlow::Break(took)) => last_reply = took.map(i32::from),
                None => {}
            }
            if self.hand.take().is_some() && self.lone_reply.is_some() {
                self.lone_reply =
                    last_reply.map(|took| Reply::Succeeded(took == 1)).or(self.lone_reply);
                return None;
            }
            match self.next_frame_or_click(last_reply)? {
                Action::Click { on } => {
                    self.hand = on.locate(|at| world.resolve(at)).map(Hand::new)
                }
                frame => return Some(frame),
            }
            last_reply = None;
        }
    }

    /// After one that fails, the player presses Cancel and gives up.
    fn next_frame_or_click(&mut self, last_reply: Option<i32>) -> Option<Action> {
        let took = !std::mem::replace(&mut self.has_begun, true) || last_reply > Some(0);
        match (self.has_failed, took) {
            (_, false) if self.lone_reply.is_some() => None,
            (true, _) => None,
            (false, true) => self.pieces.next(),
            (false, false) => {
                self.has_failed = true;
                Some(Action::Click { on: Click::Cancel })
            }
        }
    }

    /// Once it is over: whether every click took.
    pub fn reply(&self) -> Reply {
        self.lone_reply.unwrap_or(Reply::Succeeded(!self.has_failed))
    }
}
