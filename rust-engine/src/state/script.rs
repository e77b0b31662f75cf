//! Programs, and the registers of the machine that runs one for each unit, structure and team.

use super::references::Ref;
use crate::basics::{Role, StructureKind, Tactic, UnitKind, named};

named! {
    /// What an instruction does. `docs/reference/scripts.md` describes each.
    pub(crate) enum Opcode as "snake_case" {
        Jump, SetResult, PushRegister, PushWord, PushByte, PushVariable, PushLocal, PushArgument,
        PopRegister, PopVariable, PopLocal, PopArgument, Drop, Reserve, Call, JumpIfZero, Unary,
        Binary, Resume,
    }
}

named! {
    /// The operand of [`Opcode::PushRegister`] and [`Opcode::PopRegister`].
    pub(crate) enum Register { Result, Frame }
}

named! {
    pub(crate) enum Unary { Not, Negate, Complement }
}

named! {
    pub(crate) enum Binary as "snake_case" {
        And, Or, Equal, Unequal, Less, AtMost, Greater, AtLeast, Add, Subtract, Multiply, Divide,
        ShiftRight, ShiftLeft, BitAnd, BitOr, Remainder, BitXor,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instruction {
    /// Not every number is an [`Opcode`].
    pub opcode: u8,
    pub operand: u16,
}

impl Instruction {
    /// The top three bits of its first word say where its operand is.
    pub const JUMP: u16 = 0x8000;
    pub const BYTE_OPERAND: u16 = 0x4000;
    pub const WORD_OPERAND: u16 = 0x2000;

    /// In as few words as it takes. A jump to an address is always one.
    pub fn encode(self) -> Vec<u16> {
        let first = u16::from(self.opcode) << 8;
        match i8::try_from(self.operand as i16) {
            _ if self.opcode == Opcode::Jump as u8 && self.operand < Self::JUMP => {
                vec![Self::JUMP + self.operand]
            }
            // The address may not be known yet, so there must be room for any.
            _ if self.opcode == Opcode::JumpIfZero as u8 => {
                vec![Self::WORD_OPERAND + first, self.operand]
            }
            Ok(byte) => vec![Self::BYTE_OPERAND + first + u16::from(byte as u8)],
            Err(_) => vec![Self::WORD_OPERAND + first, self.operand],
        }
    }

    /// The instruction that starts a run of words, and how many of them it takes.
    #[inline]
    pub fn decode(words: &[u16]) -> Option<(Self, u16)> {
        let word = *words.first()?;
        let [flags_and_opcode, byte] = word.to_be_bytes();
        let with = |operand| Self { opcode: flags_and_opcode % 32, operand };
        Some(match word {
            Self::JUMP.. => (Self { opcode: Opcode::Jump as u8, operand: word - Self::JUMP }, 1),
            Self::BYTE_OPERAND.. => (with(i16::from(byte as i8) as u16), 1),
            Self::WORD_OPERAND.. => (with(*words.get(1)?), 2),
            _ => (with(0), 1),
        })
    }
}

/// The scripts of all units, all structures or all teams, as the game runs them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Program {
    /// The instructions.
    pub words: Vec<u16>,
    /// Where the script of each type, or for teams each tactic, starts.
    pub entries: Vec<u16>,
    /// What it can show, in the game's code page.
    pub texts: Vec<Vec<u8>>,
}

impl Program {
    /// A jump reaches no further.
    pub const MOST_WORDS: usize = 0x7FFF;

    /// The most texts that it may have.
    pub const MOST_TEXTS: usize = 1000;
}

impl Role {
    pub(crate) const fn entry_names(self) -> &'static [&'static str] {
        match self {
            Self::Units => UnitKind::NAMES,
            Self::Structures => StructureKind::NAMES,
            Self::Teams => Tactic::NAMES,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Script {
    /// Script ticks until it goes on.
    pub delay: u16,
    /// The address of its next instruction, or none if it is not loaded.
    pub counter: Option<u16>,
    pub result: u16,
    pub frame_pointer: u8,
    /// The stack grows downward, so this is its size when it is empty.
    pub stack_pointer: u8,
    pub variables: [u16; 5],
    pub stack: [u16; Self::STACK as usize],
}

/// The variables that the game itself reads or writes.
pub(crate) mod variable {
    /// A unit's order. For a structure, 1 means that it is collapsing.
    pub const TASK: usize = 0;
    /// How a unit died, if it was one of the next two.
    pub const FATE: usize = 1;
    pub const CRUSHED: u16 = 1;
    pub const EATEN: u16 = u16::MAX;
    /// What a turret aims at.
    pub const AIM: usize = 2;
    /// A unit's script is told the player's house here.
    pub const PLAYER: usize = 3;
    /// The other end of a booking, such as a carryall's with a refinery.
    pub const BOOKING: usize = 4;
    /// 1 for a team that has been alerted.
    pub const ALERT: usize = 4;
}

impl Script {
    pub const STACK: u8 = 15;

    /// Its variables, its delay and what was on its stack stay.
    pub fn unload(&mut self) {
        (self.counter, self.stack_pointer, self.frame_pointer) =
            (None, Self::STACK, Self::STACK + 2);
    }

    pub fn start_at(&mut self, entry: u16) {
        self.unload();
        self.counter = Some(entry);
    }

    /// Steps back one word, to the call that is being made, and waits.
    pub fn repeat_call_after(&mut self, delay: u16) {
        (self.delay, self.counter) = (delay, self.counter.map(|next| next.wrapping_sub(1)));
    }

    pub fn aim(&self) -> Option<Ref> {
        Ref::from_code(self.variables[variable::AIM])
    }

    pub fn booking(&self) -> Option<Ref> {
        Ref::from_code(self.variables[variable::BOOKING])
    }

    pub fn set(&mut self, variable: usize, target: Option<Ref>) {
        self.variables[variable] = Ref::code_of(target);
    }
}
