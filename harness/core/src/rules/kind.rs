//! Kinds of outcome, by which a run shows that its cases reached what matters.

use dune_engine::observe::Part;
use dune_engine::{Action, Blast, Message, Order, UnitKind};

use crate::cases::{Step, field};

/// A name, and whether an action and its step are of that kind.
pub struct Kind(pub &'static str, pub fn(&Action, &Step) -> bool);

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

pub fn succeeds(step: &Step) -> bool {
    step.replies(1)
}

pub fn unit_dies(step: &Step) -> bool {
    step.sets(field!(Unit, order), |order| order == Order::Die as i32)
}

pub fn collapses(step: &Step) -> bool {
    step.alters(field!(Structure, script_task))
}

pub fn shows(step: &Step, blast: Blast) -> bool {
    step.sets(field!(Explosion, kind), |kind| kind == blast as i32)
}

pub fn creates(step: &Step, kind: UnitKind) -> bool {
    step.sets(field!(Unit, kind), |made| made == kind as i32)
}

pub fn waits(action: &Action) -> bool {
    matches!(action, Action::Advance { .. })
}
