//! Plays one mission, with orders that are decided as it goes, on the engine and an oracle in lock-step.

use anyhow::Result;
use dune_engine::{Action, World};

use super::interrupt::interrupted;
use crate::cases::{Case, Difference};
use crate::rules::{Commander, Game, conduct};
use crate::sides::{Engine, Halt, NoAnswer, Observer, Pair, Side, Stepper};

pub struct Played {
    pub case: Case,
    /// The engine's, as the case leaves it. After a difference the engine plays on alone.
    pub world: World,
    /// Why the engine could not go on.
    pub cut_off: Option<NoAnswer>,
    /// With the case as far as that.
    pub difference: Option<(Case, Difference)>,
}

struct LockStep<'a> {
    stepper: Stepper<'a>,
    observer: &'a mut dyn Observer,
    cut_off: Option<NoAnswer>,
    /// The first action on which the sides did not agree.
    unequal_at: Option<usize>,
}

impl LockStep<'_> {
    /// The engine's reply, if it can go on.
    fn carry_on(&mut self, halt: Halt) -> Option<Option<i32>> {
        let own = match halt {
            Halt::Unanswered(why) => Err(why),
            Halt::Unequal(answers) => {
                self.unequal_at = Some(self.stepper.place().action);
                self.stepper.drop_second();
                let [own, _] = *answers;
                own
            }
        };
        own.map(|step| step.reply).map_err(|why| self.cut_off = Some(why)).ok()
    }
}

impl Game for LockStep<'_> {
    fn world(&self) -> &World {
        self.stepper.world().expect("the engine has been set up")
    }

    fn act(&mut self, action: &Action) -> Option<Option<i32>> {
        let reply = match self.stepper.act(action, self.observer) {
            Ok(step) => Some(step.reply),
            Err(halt) => self.carry_on(halt),
        };
        reply.filter(|_| !interrupted())
    }
}

/// `case` begins the mission. An `oracle` must be [`Summing`](crate::sides::Summing), so that the engine always ends an action.
pub fn play_mission(
    mut case: Case,
    ticks: u32,
    commander: &mut dyn Commander,
    (engine, mut oracle): (&mut Engine, Option<&mut dyn Side>),
    observer: &mut dyn Observer,
) -> Result<Played> {
    let stepper = match &mut oracle {
        Some(oracle) => Stepper::pair(engine, *oracle),
        None => Stepper::alone(engine),
    };
    let mut game = LockStep { stepper, observer, cut_off: None, unequal_at: None };
    if let Err(halt) = game.stepper.set_up(&case.world, game.observer) {
        game.carry_on(halt);
    }
    if let Some(why) = game.cut_off.take() {
        return Err(why.into());
    }
    conduct(&mut game, &mut case, ticks, commander);
    let (world, LockStep { cut_off, unequal_at, .. }) = (game.world().clone(), game);
    if let Some(NoAnswer::Unusable(error)) = cut_off {
        return Err(error);
    }
    // The frames of an action that was cut off have not been compared yet.
    let doubtful = unequal_at.or(cut_off.as_ref().map(|_| case.actions.len()));
    let mut difference = None;
    if let Some((oracle, actions)) = oracle.zip(doubtful) {
        let (mut pair, start) = (Pair { subject: engine, oracle }, case.first(actions.max(1)));
        let unstable = unequal_at
            .map(|_| Difference::whole("unstable", ["differed", "then agreed"].map(str::to_owned)));
        let found = pair.compare(&start)?.difference().or(unstable);
        difference = found.map(|found| pair.cut_at(start, found)).transpose()?;
    }
    Ok(Played { case, world, cut_off, difference })
}
