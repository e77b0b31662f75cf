//! Kinds of outcome, by which a run shows that its cases reached what matters.

use std::ops::RangeBounds;

use dune_engine::observe::{Field, Part};

use super::prelude::*;

/// A name, and whether an action and its step are of that kind.
pub struct Kind(pub &'static str, pub fn(&Action, &Step) -> bool);

impl Step {
    /// Whether a field, in any record, gets a value that passes a test.
    pub fn sets(&self, (part, number): (Part, u8), wanted: impl Fn(i32) -> bool) -> bool {
        let code = Field::new(part, 0, number).code();
        self.changes.iter().any(|it| without_record(it.field) == code && wanted(it.value))
    }

    pub fn sets_to(&self, field: (Part, u8), value: i32) -> bool {
        self.sets(field, |new| new == value)
    }

    pub fn sets_in(&self, field: (Part, u8), range: impl RangeBounds<i32>) -> bool {
        self.sets(field, |new| range.contains(&new))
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

/// A field's code as if it were the first record's.
pub fn without_record(field: Field) -> u32 {
    field.code() & 0xFF00_00FF
}

pub fn succeeds(step: &Step) -> bool {
    step.replies(1)
}

pub fn unit_dies(step: &Step) -> bool {
    step.sets_to(field!(Unit, order), Order::Die as i32)
}

pub fn collapses(step: &Step) -> bool {
    step.alters(field!(Structure, script_task))
}

pub fn gets_ready(step: &Step) -> bool {
    step.sets_to(field!(Structure, activity), Activity::Ready.code())
}

pub fn shows(step: &Step, blast: Blast) -> bool {
    step.sets_to(field!(Explosion, kind), blast as i32)
}

pub fn creates(step: &Step, kind: U) -> bool {
    step.sets_to(field!(Unit, kind), kind as i32)
}

pub fn does(action: &Action, verb: Verb) -> bool {
    Verb::from(action) == verb
}

pub fn waits(action: &Action) -> bool {
    does(action, Verb::Advance)
}

pub fn plays(action: &Action) -> bool {
    does(action, Verb::Play)
}

/// The result, if the step is that of a call of this native.
pub fn result_of(wanted: Native, action: &Action, step: &Step) -> Option<i32> {
    step.reply.filter(|_| matches!(action, Action::Call { native, .. } if *native == wanted))
}

/// Whether a native's result refers to a unit.
pub fn is_unit(result: Option<i32>) -> bool {
    matches!(result, Some(0x4000..0x8000))
}

pub fn is_structure(result: Option<i32>) -> bool {
    matches!(result, Some(0x8000..0xC000))
}
