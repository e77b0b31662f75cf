//! A program as lines that assemble to the same words.

use super::names::{PLACES, spelled};
use crate::basics::Role;
use crate::state::{Binary, Instruction, Opcode, Program, Register, Unary};

impl Program {
    /// One instruction to a line, with its address. What the assembler would spell otherwise is a `word`.
    pub fn listing(&self, role: Role) -> Vec<String> {
        let printable = |text: &Vec<u8>| {
            String::from_iter(text.iter().map(|&byte| {
                if byte != b'"' && (32..127).contains(&byte) { byte.into() } else { '?' }
            }))
        };
        let mut lines =
            Vec::from_iter(self.texts.iter().map(|text| format!("text \"{}\"", printable(text))));
        let types_whose_entry = |fits: &dyn Fn(usize) -> bool| {
            let types = role.entry_names().iter().zip(&self.entries);
            let fitting = types.filter(|&(_, &entry)| fits(entry.into()));
            Vec::from_iter(fitting.map(|(name, _)| spelled(name))).join(", ")
        };
        let starting_at = |address: usize| types_whose_entry(&|entry| entry == address);
        let mut address = 0;
        while let words @ [first, ..] = &self.words[address..] {
            lines.extend(
                Some(starting_at(address))
                    .filter(|names| !names.is_empty())
                    .map(|names| format!("on {names}:")),
            );
            let usual = Instruction::decode(words).filter(|&(instruction, length)| {
                instruction.encode() == words[..length.into()]
                    && (length == 1 || starting_at(address + 1).is_empty())
            });
            let spelling =
                usual.and_then(|(instruction, length)| Some((spell(role, instruction)?, length)));
            let (text, length) = spelling.unwrap_or_else(|| (format!("word {first:#06x}"), 1));
            lines.push(format!("  {text:28}# {address}"));
            address += usize::from(length);
        }
        // Left out, these would idle when the listing is assembled, instead of being refused.
        let outside = types_whose_entry(&|entry| entry >= self.words.len());
        if !outside.is_empty() {
            let jump = format!("{} {}", Opcode::Jump, Self::MOST_WORDS);
            lines.extend([format!("on {outside}:"), format!("  {jump:28}# outside the program")]);
        }
        lines
    }
}

fn spell(role: Role, Instruction { opcode, operand }: Instruction) -> Option<String> {
    let (opcode, signed) = (Opcode::from_number(opcode)?, operand as i16);
    let named = |names: &[&str]| {
        names.get(usize::from(operand)).map_or_else(|| signed.to_string(), |name| spelled(name))
    };
    if let Some((prefix, push, _)) =
        PLACES.into_iter().find(|&(_, push, pop)| opcode == push || opcode == pop)
    {
        let register = Register::from_number(operand).filter(|_| push == Opcode::PushRegister);
        let place =
            register.map_or_else(|| format!("{prefix}{operand}"), |register| register.to_string());
        return Some(format!("{} {place}", if opcode == push { "push" } else { "pop" }));
    }
    Some(match opcode {
        Opcode::PushByte | Opcode::PushWord => ((opcode == Opcode::PushByte)
            == i8::try_from(signed).is_ok())
        .then(|| format!("push {signed}"))?,
        Opcode::Resume => (operand == 0).then(|| opcode.to_string())?,
        Opcode::Unary => format!("{opcode} {}", named(Unary::NAMES)),
        Opcode::Binary => format!("{opcode} {}", named(Binary::NAMES)),
        Opcode::Call => match role.natives().get(usize::from(operand)) {
            Some(native) if native.number(role) == Some(operand as u8) => {
                format!("{opcode} {native}")
            }
            _ => format!("{opcode} {signed}"),
        },
        _ => format!("{opcode} {signed}"),
    })
}
