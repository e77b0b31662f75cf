//! Plays a mission for someone who watches it and gives orders, and so makes its case.

use std::panic::{self, AssertUnwindSafe};

use dune_engine::internal::Gesture;
use dune_engine::screen::Input;
use dune_engine::{Action, Reply, SetupError, World};

use crate::cases::{Case, MOST_WITH_ORDERS};

/// A longer wait is split, so that a run can show its progress.
const LONGEST_WAIT: u32 = 3600;

pub trait Commander {
    /// An order, or a wait.
    fn decide(&mut self, world: &World) -> Action;

    /// Whether each click of the last order did what it is for, and the world after that.
    fn hear(&mut self, _took: bool, _world: &World) {}

    /// Whether the run ends here, and not only its orders.
    fn is_done(&self) -> bool {
        false
    }
}

/// Gives no orders.
pub struct Silent;

impl Commander for Silent {
    fn decide(&mut self, _: &World) -> Action {
        Action::play(LONGEST_WAIT)
    }
}

/// Where a mission is played: the engine alone, or with another side in lock-step.
pub trait Game {
    fn world(&self) -> &World;

    /// The number that the action replies. None if the mission can't go on.
    fn act(&mut self, action: &Action) -> Option<Option<i32>>;
}

impl Game for World {
    fn world(&self) -> &World {
        self
    }

    /// A panic ends the case, which then shows it again when it is compared.
    fn act(&mut self, action: &Action) -> Option<Option<i32>> {
        let reply = panic::catch_unwind(AssertUnwindSafe(|| self.apply(action)));
        self.take_events();
        reply.ok()?.ok().map(Reply::code)
    }
}

/// Adds to a case that begins a mission, until the mission ends, can't go on, or has run for `ticks`.
/// A shorter run is the start of a longer one, frame for frame. `game` has been set up.
pub fn conduct(
    game: &mut dyn Game,
    case: &mut Case,
    ticks: u32,
    commander: &mut dyn Commander,
) -> Option<()> {
    case.actions.iter().try_for_each(|action| game.act(action).map(drop))?;
    while !game.world().is_over() && !commander.is_done() && game.world().clock() < ticks {
        let left = ticks - game.world().clock();
        let waits = if ticks == u32::MAX { 0 } else { left / LONGEST_WAIT };
        let has_room = case.actions.len() + waits as usize + 20 < MOST_WITH_ORDERS;
        let decided = if has_room { commander.decide(game.world()) } else { Action::play(left) };
        let is_wait = matches!(decided, Action::Play { .. });
        let action = match decided {
            Action::Play { ticks, .. } => {
                wait(game.world(), ticks.min(LONGEST_WAIT).clamp(1, left))
            }
            order => order,
        };
        let mut add = |game: &mut dyn Game, action: Action| {
            let reply = game.act(&action);
            case.actions.push(action);
            reply
        };
        // The time may run out during an order, so such a one is given as its pieces.
        if let Some(mut gesture) =
            Gesture::of(&action).filter(|it| it.pieces().len() >= left as usize)
        {
            let mut reply = None;
            while let Some(piece) =
                gesture.next(reply, None).filter(|_| game.world().clock() < ticks)
            {
                reply = add(game, piece)?;
            }
        } else if action.needs_main_loop() && !is_wait {
            let took = add(game, action)? > Some(0);
            commander.hear(took, game.world());
        } else {
            add(game, action)?;
        }
    }
    Some(())
}

/// In real time it is compared after every pass, and not only after every tick.
fn wait(world: &World, ticks: u32) -> Action {
    if world.is_real_time() {
        Action::Input { input: vec![Input::Wait(ticks)] }
    } else {
        Action::play(ticks)
    }
}

/// [`conduct`] in the engine alone. It gives the case, and the world as that leaves it.
pub fn conduct_in_engine(
    mut case: Case,
    ticks: u32,
    commander: &mut dyn Commander,
) -> Result<(Case, World), SetupError> {
    let mut world = World::new(&case.world)?;
    conduct(&mut world, &mut case, ticks, commander);
    Ok((case, world))
}
