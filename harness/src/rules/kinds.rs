//! Kinds of outcome, by which a run shows that its cases reached what matters.

use dune_engine::observe::Part;
use dune_engine::{Action, Message};

use crate::case::Case;
use crate::outcome::{Outcome, Step};

/// A name, and whether an action and its step are of that kind.
pub struct Kind(pub &'static str, pub fn(&Action, &Step) -> bool);

impl Kind {
    pub fn occurs_in(&self, case: &Case, outcome: &Outcome) -> bool {
        case.actions.iter().zip(&outcome.steps[1..]).any(|(action, step)| self.1(action, step))
    }
}

impl Step {
    pub fn sets(&self, (part, number): (Part, u8), wanted: impl Fn(i32) -> bool) -> bool {
        let code = dune_engine::observe::Field::new(part, 0, number).code();
        self.changes
            .iter()
            .any(|change| change.field.code() & 0xFF00_00FF == code && wanted(change.value))
    }

    pub fn alters(&self, field: (Part, u8)) -> bool {
        self.sets(field, |_| true)
    }

    pub fn says(&self, message: Message) -> bool {
        self.events.iter().any(|event| event.message() == Some(message))
    }

    pub fn replies(&self, reply: i32) -> bool {
        self.reply == Some(reply)
    }
}
