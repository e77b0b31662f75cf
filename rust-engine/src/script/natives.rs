//! The natives that more than one role has, and the words in which all of them answer.

use super::{Actor, Machine};
use crate::basics::Heading;
use crate::state::{Event, Ref};
use crate::tables::Native;

const TICKS_PER_SCRIPT_TICK: u16 = 5;

/// What a rule returns, as a script gets it. Nothing is 0.
pub(super) trait Word {
    fn word(self) -> u16;
}

impl Word for () {
    fn word(self) -> u16 {
        0
    }
}

impl Word for bool {
    fn word(self) -> u16 {
        self.into()
    }
}

impl Word for Option<Ref> {
    fn word(self) -> u16 {
        Ref::code_of(self)
    }
}

/// A heading is a signed byte, widened.
impl Word for Heading {
    fn word(self) -> u16 {
        i16::from(self.0 as i8) as u16
    }
}

impl Machine<'_> {
    pub(super) fn call(&mut self, native: Native) -> u16 {
        match (native, self.actor) {
            (Native::Nothing, _) => 0,
            (Native::Delay, _) => {
                let ticks = self.argument(0);
                self.delay(ticks)
            }
            (Native::DelayRandom, _) => {
                let ticks = u32::from(self.argument(0)) * u32::from(self.world.bytes.byte()) / 256;
                self.delay(ticks as u16)
            }
            (Native::ShowText, _) => self.show_text().word(),
            (Native::ShowMessage, _) => {
                let number = self.text_number();
                self.world.show_message(Event::script_message(number)).into()
            }
            (_, Actor::Unit(id)) => self.call_for_unit(id, native),
            (_, Actor::Structure(id)) => self.call_for_structure(id, native),
            (_, Actor::Team(id)) => self.call_for_team(id, native),
        }
    }

    fn delay(&mut self, ticks: u16) -> u16 {
        self.script().delay = ticks / TICKS_PER_SCRIPT_TICK;
        self.script().delay
    }

    fn text_number(&mut self) -> u16 {
        let number = self.argument(0);
        let exists = usize::from(number) < self.world.program(self.actor.role()).texts.len();
        self.processor().within_bounds(exists.then_some(number)).unwrap_or(0)
    }

    pub(super) fn show_text(&mut self) {
        let event = Event::script_text(self.text_number(), [1, 2, 3].map(|n| self.argument(n)));
        self.world.events.push(event);
    }

    /// The first argument, as a reference.
    pub(super) fn reference(&mut self) -> Option<Ref> {
        Ref::from_code(self.argument(0))
    }

    /// Likewise, if what it refers to exists.
    pub(super) fn valid_reference(&mut self) -> Option<Ref> {
        self.reference().filter(|&target| self.world.exists(target))
    }
}
