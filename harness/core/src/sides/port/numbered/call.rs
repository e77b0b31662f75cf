//! An action as the numbers that the game's own function takes.

use std::collections::BTreeMap;

use dune_engine::internal::{Operand, Verb};
use dune_engine::{Action, Target, World};
use serde::Serialize;

use crate::cases::Signature;

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Call {
    r#do: String,
    #[serde(flatten)]
    operands: BTreeMap<&'static str, Passed>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Passed {
    Number(i32),
    Bytes(Vec<u8>),
}

impl Call {
    /// None if it names a unit that is gone.
    pub fn of(action: &Action, world: &World) -> Option<Self> {
        let verb = Verb::from(action);
        let names = Signature::of(verb)?.operands;
        let passed = |(&name, operand)| {
            let number = match operand {
                Operand::Text(bytes) => return Some((name, Passed::Bytes(bytes.to_vec()))),
                Operand::Number(-1) if name == "house" => world.player() as i32,
                Operand::Number(number) => number,
                Operand::Object(Target::Unit(number)) => world.unit_slot(number)?.into(),
                Operand::Object(Target::Structure(number)) => number.into(),
                Operand::Object(Target::Tile(tile)) => tile.index().into(),
                Operand::Target(target) => {
                    target.and_then(|it| world.reference(it)).unwrap_or(0).into()
                }
            };
            Some((name, Passed::Number(number)))
        };
        let mut operands: BTreeMap<_, _> =
            names.iter().zip(action.operands()).map(passed).collect::<Option<_>>()?;
        operands.extend(world.file_for(action).map(|bytes| (names[0], Passed::Bytes(bytes))));
        Some(Self { r#do: verb.to_string(), operands })
    }
}
