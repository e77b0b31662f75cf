//! Version 1 of the protocol, in which fields and operands go by their names.

use std::collections::BTreeMap;
use std::mem;

use dune_engine::observe::Field;
use dune_engine::{Action, Mode, Setup};
use serde::Serialize;

use super::lines::{Generators, by_name};
use crate::cases::{Step, field_named};
use crate::sides::following::{OwnAnswer, Question};

/// One action to answer.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Request_1"))]
pub struct Request {
    /// Only in a case's first request, before which every field is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Box<Setup>>,
    mode: Mode,
    /// The fields that have changed since the request before.
    state: BTreeMap<String, i32>,
    /// With each unit's slot in place of its number.
    action: Action,
    /// Where the generators stand.
    seeds: Generators<u32>,
}

pub type Changes = BTreeMap<String, i64>;

pub fn apply(changes: Changes, own: &mut OwnAnswer) -> Result<(), String> {
    changes.into_iter().try_for_each(|(name, value)| {
        own.set(field_named(&name).ok_or_else(|| format!("there is no field `{name:.80}`"))?, value)
    })
}

/// What the port has not yet been told of a case.
pub struct News {
    world: Option<Box<Setup>>,
    mode: Mode,
    fields: BTreeMap<Field, i32>,
}

impl News {
    pub fn of(world: &Setup) -> Self {
        Self { world: Some(world.clone().into()), mode: world.mode(), fields: BTreeMap::new() }
    }

    pub fn note(&mut self, step: &Step) {
        self.fields.extend(step.changes.iter().map(|it| (it.field, it.value)));
    }

    pub fn request(&mut self, action: Action, question: &Question) -> Request {
        let (bytes, ranges) = question.generators[0];
        Request {
            world: self.world.take(),
            mode: self.mode,
            state: by_name(mem::take(&mut self.fields).into_iter()),
            action,
            seeds: Generators { bytes: bytes.state(), ranges: ranges.state() },
        }
    }
}
