//! Runs instructions, of which only a call can reach the world. `docs/reference/scripts.md` describes each.
//!
//! A full or empty stack is reported and unloads the script, but the instruction is still finished,
//! with 0 for each missing value.

use super::Actor;
use crate::basics::Refusal;
use crate::state::{
    Binary, Event, Instruction, Opcode, Register, Script, ScriptFault, Unary, World,
};
use crate::tables::Native;

/// One script between two calls of natives, with the places that its errors go to.
pub(super) struct Processor<'a> {
    pub script: &'a mut Script,
    words: &'a [u16],
    actor: Actor,
    events: &'a mut Vec<Event>,
    refusal: &'a mut Option<Refusal>,
}

pub(super) enum Executed {
    Done,
    /// It is finished once this native has been called, and its result stored.
    Calls(Native),
}

impl<'a> Processor<'a> {
    #[inline(always)]
    pub fn new(world: &'a mut World, actor: Actor) -> Self {
        let script = match actor {
            Actor::Unit(id) => &mut world.units[id].script,
            Actor::Structure(id) => &mut world.structures[id].script,
            Actor::Team(id) => &mut world.teams[id].script,
        };
        let words = &world.programs[actor.role() as usize].words;
        Self { script, words, actor, events: &mut world.events, refusal: &mut world.refusal }
    }

    /// Spends a budget of instructions up to the next call. None if the script's turn ends first.
    pub fn run_until_call(&mut self, budget: &mut usize) -> Option<Native> {
        loop {
            *budget = budget.checked_sub(1)?;
            let before = self.script.counter;
            let instruction = self.fetch()?;
            // A jump to itself would only use up the budget.
            let is_idling =
                instruction.opcode == Opcode::Jump as u8 && Some(instruction.operand) == before;
            match self.execute(instruction)? {
                Executed::Calls(native) => return Some(native),
                Executed::Done if is_idling => return None,
                Executed::Done => {}
            }
        }
    }

    /// None if there is no instruction, or it fails.
    pub fn step(&mut self) -> Option<Executed> {
        self.fetch().and_then(|instruction| self.execute(instruction))
    }

    #[inline(always)]
    fn fetch(&mut self) -> Option<Instruction> {
        let counter = self.script.counter.filter(|_| self.refusal.is_none())?;
        let decoded = self.words.get(counter.into()..).and_then(Instruction::decode);
        let (instruction, length) = self.within_bounds(decoded)?;
        self.script.counter = Some(counter + length);
        Some(instruction)
    }

    /// None if it fails, which ends the script's turn.
    #[inline(always)]
    fn execute(&mut self, Instruction { opcode, operand }: Instruction) -> Option<Executed> {
        match self.known(Opcode::from_number(opcode))? {
            Opcode::Jump => self.script.counter = Some(operand),
            Opcode::JumpIfZero => {
                if self.pop_all::<1>()? == [0] {
                    self.script.counter = Some(operand % 0x8000);
                }
            }
            Opcode::SetResult => self.script.result = operand,
            Opcode::PushWord | Opcode::PushByte => self.push(operand),
            Opcode::PushRegister => match self.known(Register::from_number(operand))? {
                Register::Result => self.push(self.script.result),
                Register::Frame => self.push_frame(),
            },
            Opcode::PopRegister => match self.known(Register::from_number(operand))? {
                Register::Result => self.script.result = self.pop(),
                Register::Frame => {
                    let [frame_pointer, address] = self.pop_all()?;
                    self.script.frame_pointer = frame_pointer as u8;
                    self.script.counter = Some(address);
                }
            },
            opcode @ (Opcode::PushVariable | Opcode::PushLocal | Opcode::PushArgument) => {
                let value = *self.place(opcode, operand)?;
                self.push(value);
            }
            opcode @ (Opcode::PopVariable | Opcode::PopLocal | Opcode::PopArgument) => {
                self.place(opcode, operand)?;
                *self.place(opcode, operand)? = self.pop();
            }
            Opcode::Drop => self.move_stack_pointer(operand),
            Opcode::Reserve => self.move_stack_pointer(operand.wrapping_neg()),
            Opcode::Call => {
                // This is the one failure that leaves the script loaded.
                let native = self.actor.role().natives().get(usize::from(operand as u8));
                let &native = native.or_else(|| self.report(ScriptFault::Unknown))?;
                return Some(Executed::Calls(native));
            }
            Opcode::Unary => {
                let (operator, value) = (self.known(Unary::from_number(operand))?, self.pop());
                self.push(match operator {
                    Unary::Not => (value == 0).into(),
                    Unary::Negate => value.wrapping_neg(),
                    Unary::Complement => !value,
                });
            }
            Opcode::Binary => {
                let (right, left) = (self.pop() as i16, self.pop() as i16);
                match self.known(Binary::from_number(operand))?.apply(left.into(), right.into()) {
                    Some(value) => self.push(value as u16),
                    None => self.refuse(Refusal::ScriptDivision),
                }
            }
            Opcode::Resume => {
                let [result, address] = self.pop_all()?;
                (self.script.result, self.script.counter) = (result, Some(address));
            }
        }
        Some(Executed::Done)
    }

    /// The way back is taken to be after the next word, which is meant to be a jump.
    fn push_frame(&mut self) {
        let Script { counter, frame_pointer, .. } = *self.script;
        self.push(counter.map_or(0, |next| next + 1));
        self.push(frame_pointer.into());
        self.script.frame_pointer = self.script.stack_pointer.wrapping_add(2);
    }

    fn move_stack_pointer(&mut self, by: u16) {
        self.script.stack_pointer = self.script.stack_pointer.wrapping_add(by as u8);
    }

    /// A variable, or a word of the stack counted from the frame. The game checks only for words past the stack's start.
    #[inline(always)]
    fn place(&mut self, opcode: Opcode, number: u16) -> Option<&mut u16> {
        let (frame, number) = (i32::from(self.script.frame_pointer), i32::from(number));
        let word = match opcode {
            Opcode::PushLocal | Opcode::PopLocal => frame - number - 2,
            Opcode::PushArgument | Opcode::PopArgument => frame + number - 1,
            _ => {
                self.within_bounds((number < 5).then_some(()))?;
                return Some(&mut self.script.variables[number as usize]);
            }
        };
        if word >= Script::STACK.into() {
            return self.fail(ScriptFault::Stack);
        }
        let word = self.within_bounds(usize::try_from(word).ok())?;
        Some(&mut self.script.stack[word])
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        let script = &mut *self.script;
        match script.stack_pointer {
            0 => _ = self.fail::<()>(ScriptFault::Stack),
            top @ 1..=Script::STACK => {
                (script.stack[usize::from(top - 1)], script.stack_pointer) = (value, top - 1)
            }
            _ => self.refuse(Refusal::ScriptOutOfBounds),
        }
    }

    #[inline(always)]
    pub fn peek(&mut self, depth: usize) -> Option<u16> {
        let value = self.script.stack.get(usize::from(self.script.stack_pointer) + depth).copied();
        value.or_else(|| self.fail(ScriptFault::Stack))
    }

    /// Takes nothing unless all are there.
    #[inline(always)]
    fn pop_all<const N: usize>(&mut self) -> Option<[u16; N]> {
        self.peek(N - 1)?;
        let script = &mut *self.script;
        let values = *script.stack[script.stack_pointer.into()..].first_chunk()?;
        script.stack_pointer += N as u8;
        Some(values)
    }

    #[inline(always)]
    fn pop(&mut self) -> u16 {
        self.pop_all().map_or(0, |[value]| value)
    }

    fn known<T>(&mut self, found: Option<T>) -> Option<T> {
        found.or_else(|| self.fail(ScriptFault::Unknown))
    }

    pub fn within_bounds<T>(&mut self, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.refuse(Refusal::ScriptOutOfBounds);
        }
        found
    }

    #[cold]
    fn refuse(&mut self, refusal: Refusal) {
        self.refusal.get_or_insert(refusal);
    }

    #[cold]
    fn fail<T>(&mut self, fault: ScriptFault) -> Option<T> {
        self.script.counter = None;
        self.report(fault)
    }

    fn report<T>(&mut self, fault: ScriptFault) -> Option<T> {
        match self.actor {
            Actor::Unit(id) => self.events.push(Event::script_error(fault, true, id.0)),
            Actor::Structure(id) => self.events.push(Event::script_error(fault, false, id.0)),
            Actor::Team(_) => self.refuse(Refusal::TeamScriptError),
        }
        None
    }
}

impl Binary {
    /// None for a division by 0. A shift uses the low five bits of its count, as the processor does.
    fn apply(self, left: i32, right: i32) -> Option<i32> {
        Some(match self {
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left.checked_div(right)?,
            Self::ShiftRight => left.wrapping_shr(right as u32),
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::BitAnd => left & right,
            Self::BitOr => left | right,
            Self::Remainder => left.checked_rem(right)?,
            Self::BitXor => left ^ right,
        })
    }
}
