//! OpenDUNE in this process, which must be a worker.

use dune_engine::internal::InputQueue;
use dune_engine::observe::{Change, Field};
use dune_engine::{Action, Event, Setup};
use opendune_ffi::{Game, Machine, Mode, Op};

use super::home::Home;
use super::machine::ListedInput;
use super::ops;
use crate::cases::Step;
use crate::sides::answer::Answer;
use crate::sides::side::Side;

/// What a worker keeps from one request to the next, besides the game.
#[derive(Default)]
pub struct Surroundings {
    /// It is made when a world in real time first needs it.
    home: Option<Home>,
    pub input: ListedInput,
    is_real_time: bool,
    has_screen: bool,
    /// The world's scripts, in a world that has nothing else.
    scripted: Setup,
}

pub struct Loaded<'a> {
    pub game: &'a mut Game,
    pub around: &'a mut Surroundings,
    /// Off only in a fork that runs one case.
    pub resets: bool,
    /// Kept between calls, to spare an allocation.
    ops: Vec<Op>,
}

const CAN_WRITE: &str = "the game's files can be written to the folder for temporary files";

impl<'a> Loaded<'a> {
    pub fn new(game: &'a mut Game, around: &'a mut Surroundings) -> Self {
        Self { game, around, resets: true, ops: Vec::new() }
    }

    pub fn load_world(&mut self, world: &Setup) {
        let modes = [
            (world.screen, Mode::DV_SCREEN),
            (world.real_time, Mode::DV_REAL_TIME),
            (world.main_loop, Mode::DV_LOOP),
        ];
        self.load_world_as(
            world,
            modes.into_iter().find(|it| it.0).map_or(Mode::DV_RULES, |it| it.1),
        );
    }

    pub(super) fn load_world_as(&mut self, world: &Setup, mode: Mode) {
        if self.resets || world.main_loop {
            self.game.reset(mode).expect("the game's code can be patched");
        }
        (self.around.is_real_time, self.around.has_screen) = (world.real_time, world.screen);
        self.around.scripted.scripts.clone_from(&world.scripts);
        self.around.scripted.data.clone_from(&world.data);
        self.ops.clear();
        if world.real_time {
            let home = self.around.home.get_or_insert_with(|| Home::new().expect(CAN_WRITE));
            home.prepare(world).expect(CAN_WRITE);
            ops::add_start(&mut self.ops, world, home.path());
            self.around.input = ListedInput::default();
        }
        ops::add_world(&mut self.ops, world);
        // What idles in the setting up takes none of the case's input.
        self.game.run_on(&mut ListedInput::default(), &self.ops);
    }

    pub fn observe(&mut self, reply: Option<i32>) -> Step {
        let random = self.game.random_fingerprint();
        let (changes, events) = self.game.observe();
        let changes = changes
            .iter()
            .map(|raw| Change { field: Field::from_code(raw.field), value: raw.value });
        Step {
            reply,
            events: events.map(Event::from_code).filter(|_| !self.around.has_screen).collect(),
            changes: changes.collect(),
            random,
            frames: None,
        }
    }

    /// The reply to an action, or to a piece of one.
    pub(super) fn answer(&mut self, action: &Action) -> Option<i32> {
        if self.around.is_real_time && matches!(action, Action::Load { .. }) {
            let before = self.around.input.queue.clone();
            self.around.input.queue.extend(&InputQueue::LOADING);
            let reply = self.run(action, None);
            if reply.is_none() {
                self.around.input.queue = before;
            }
            return reply;
        }
        let Some(input) = action.input() else { return self.run(action, None) };
        self.around.input.queue.extend(input);
        self.around.input.queue.take_calls();
        self.run(action, None).map(|_| self.around.input.queue.take_calls() as i32)
    }

    /// With no machine, the game gets the input that has been listed.
    pub(super) fn run(
        &mut self,
        action: &Action,
        machine: Option<&mut dyn Machine>,
    ) -> Option<i32> {
        if let (Action::Begin { text }, Some(home), true) =
            (action, &self.around.home, self.around.is_real_time)
        {
            home.write_scenario(text.bytes()).expect(CAN_WRITE);
        }
        self.ops.clear();
        ops::add_save(&mut self.ops, action, &self.around.scripted);
        ops::add_action(&mut self.ops, action);
        match machine {
            Some(machine) => self.game.run_on(machine, &self.ops),
            None => self.game.run_on(&mut self.around.input, &self.ops),
        }
    }
}

impl Side for Loaded<'_> {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.load_world(world);
        Ok(self.observe(Some(0)))
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let reply = self.answer(action);
        Ok(self.observe(reply))
    }
}
