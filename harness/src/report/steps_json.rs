//! Steps with their fields by name, for other programs.

use std::cell::RefCell;

use dune_core::cases::{Case, Step};
use dune_core::sides::Side;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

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
        let answered = self.side.borrow_mut().each_step(self.case, &mut |_, step| {
            if written.is_ok() {
                written = list.serialize_element(&step_json(&step));
            }
        });
        written.and(answered.map_err(S::Error::custom))?;
        list.end()
    }
}

pub fn step_json(step: &Step) -> Value {
    let events =
        step.events.iter().map(|event| json!({"code": event.code(), "text": event.to_string()}));
    let changes = step.changes.iter().map(|change| (change.field.to_string(), change.value));
    let mut json = json!({"reply": step.reply, "events": Value::from_iter(events), "changes": Value::from_iter(changes), "random": step.random});
    if let Some(digest) = step.frames {
        json["frames"] = json!(digest);
    }
    json
}
