//! Steps with their fields by name, for other programs.

use std::cell::RefCell;
use std::collections::BTreeMap;

use dune_core::cases::{Case, Digest, Step};
use dune_core::sides::{Side, each_step};
use schemars::JsonSchema;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

/// A side's steps for a case, which it works out as they are written.
pub struct StepsJson<'a> {
    case: &'a Case,
    side: RefCell<&'a mut dyn Side>,
}

impl<'a> StepsJson<'a> {
    pub fn new(case: &'a Case, side: &'a mut dyn Side) -> Self {
        Self { case, side: side.into() }
    }
}

impl Serialize for StepsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        // A side that stops has been reported, and its steps until then are worth having.
        _ = each_step(*self.side.borrow_mut(), self.case, |step| {
            if written.is_ok() {
                written = list.serialize_element(&StepJson::of(step));
            }
        });
        written?;
        list.end()
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
pub struct StepJson {
    /// What the C function returned, or null if the action was skipped.
    #[schemars(required, extend("type" = ["integer", "null"]))]
    reply: Option<i32>,
    events: Vec<EventJson>,
    /// The new value of each field that changed. fields.json lists the fields.
    changes: BTreeMap<String, i32>,
    random: [u32; 2],
    /// For `play` and `drive`, our digest of every frame. `changes` then has the last value of each field that changed in any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    frames: Option<Digest>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct EventJson {
    code: [i32; 6],
    /// For people; compare `code`.
    text: String,
}

impl StepJson {
    pub fn of(step: &Step) -> Self {
        let events =
            step.events.iter().map(|it| EventJson { code: it.code(), text: it.to_string() });
        let changes = step.changes.iter().map(|it| (it.field.to_string(), it.value)).collect();
        let Step { reply, random, frames, .. } = *step;
        Self { reply, events: events.collect(), changes, random, frames }
    }
}
