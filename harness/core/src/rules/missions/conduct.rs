//! Plays a mission in the engine for someone who watches it and gives orders, and so makes its case.

use std::panic::{self, AssertUnwindSafe};

use dune_engine::internal::Gesture;
use dune_engine::{Action, Reply, SetupError, World};

use crate::cases::{Case, MOST_WITH_ORDERS};

/// A longer wait is split, so that a run can show its progress.
const LONGEST_WAIT: u32 = 3600;

pub trait Commander {
    /// An order, or a wait.
    fn decide(&mut self, world: &World) -> Action;

    /// Whether each click of the last order did what it is for.
    fn hear(&mut self, _took: bool) {}
}

/// Gives no orders.
pub struct Silent;

impl Commander for Silent {
    fn decide(&mut self, _: &World) -> Action {
        Action::play(LONGEST_WAIT)
    }
}

pub struct Conducted {
    pub case: Case,
    /// As the case leaves it.
    pub world: World,
    /// Whether its last action was refused, or made the engine panic.
    pub is_cut_off: bool,
}

/// Adds to a case that begins a mission, until the mission ends, is refused, or has run for `ticks`.
/// A shorter run is the start of a longer one, frame for frame.
pub fn conduct(
    start: Case,
    ticks: u32,
    commander: &mut dyn Commander,
) -> Result<Conducted, SetupError> {
    let mut run = Conducted { world: World::new(&start.world)?, case: start, is_cut_off: false };
    let mut goes_on = run.case.actions.iter().all(|action| apply(&mut run.world, action).is_some());
    while goes_on && run.world.ending().is_none() && run.world.clock() < ticks {
        let left = ticks - run.world.clock();
        let has_room =
            run.case.actions.len() + (left / LONGEST_WAIT) as usize + 20 < MOST_WITH_ORDERS;
        let action =
            match if has_room { commander.decide(&run.world) } else { Silent.decide(&run.world) } {
                Action::Play { ticks, .. } => Action::play(ticks.min(LONGEST_WAIT).clamp(1, left)),
                order => order,
            };
        goes_on = match Gesture::of(&action) {
            Some(gesture) if gesture.pieces().len() >= left as usize => {
                run.add_pieces(gesture, ticks)
            }
            _ => run
                .add(action.clone())
                .inspect(|&reply| {
                    if action.needs_main_loop() {
                        commander.hear(reply == Reply::Succeeded(true))
                    }
                })
                .map(drop),
        }
        .is_some();
    }
    Ok(Conducted { is_cut_off: !goes_on, ..run })
}

/// None after a refusal. A panic ends the case too, which then shows it again when it is compared.
fn apply(world: &mut World, action: &Action) -> Option<Reply> {
    let reply = panic::catch_unwind(AssertUnwindSafe(|| world.apply(action)));
    world.take_events();
    reply.ok()?.ok()
}

impl Conducted {
    fn add(&mut self, action: Action) -> Option<Reply> {
        let reply = apply(&mut self.world, &action);
        self.case.actions.push(action);
        reply
    }

    /// For an order during which the time may run out.
    fn add_pieces(&mut self, mut gesture: Gesture, until: u32) -> Option<()> {
        let mut reply = None;
        while self.world.clock() < until
            && let Some(piece) = gesture.next(reply)
        {
            reply = self.add(piece)?.code();
        }
        Some(())
    }
}
