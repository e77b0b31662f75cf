//! A script's turn: its instructions, and between them the natives that they call.

use super::Machine;
use super::processor::{Executed, Processor};
use crate::state::Script;
use crate::tables::Native;

impl Machine<'_> {
    /// Runs a unit's instructions until its budget is spent, or it waits or stops.
    #[inline(never)]
    pub fn run_until_delay(&mut self, mut budget: usize) {
        while let Some(native) = self.processor().run_until_call(&mut budget) {
            self.script().result = self.call(native);
            if self.script().delay != 0 {
                return;
            }
        }
    }

    /// Runs one instruction, and says whether there was one and it did not fail.
    pub fn step(&mut self) -> bool {
        let executed = self.processor().step();
        if let Some(Executed::Calls(native)) = executed {
            self.script().result = self.call(native);
        }
        executed.is_some()
    }

    /// A native's argument, from 0. It stays on the stack, and each look for a missing one is reported.
    pub(super) fn argument(&mut self, number: usize) -> u16 {
        self.processor().peek(number).unwrap_or(0)
    }

    /// Calls a native from outside the script, with the arguments pushed for it and dropped after.
    /// None if there is no room for them.
    pub fn call_with(&mut self, native: Native, arguments: &[u16]) -> Option<u16> {
        let Script { counter, stack_pointer, .. } = *self.script();
        let top = stack_pointer
            .checked_sub(arguments.len() as u8)
            .filter(|_| stack_pointer <= Script::STACK)?;
        arguments.iter().rev().for_each(|&argument| self.processor().push(argument));
        let result = self.call(native);
        let script = self.script();
        if script.stack_pointer == top {
            script.stack_pointer = stack_pointer;
        }
        // `approach` steps back to be called again, but no instruction has called it. After any
        // other native, word 0xFFFF is an entry that it has gone to, and no step back from word 0.
        let could_step_back = native == Native::Approach || counter != Some(0);
        if could_step_back && script.counter == counter.map(|next| next.wrapping_sub(1)) {
            script.counter = counter;
        }
        Some(result)
    }

    #[inline(always)]
    pub(super) fn processor(&mut self) -> Processor<'_> {
        Processor::new(self.world, self.actor)
    }

    #[inline(always)]
    pub(super) fn script(&mut self) -> &mut Script {
        self.processor().script
    }
}
