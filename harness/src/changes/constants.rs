//! Follows a changed constant to where it is used. A compiler may load one ahead of the branch that needs it,
//! so the load's running does not show that the edit ran.

use std::collections::BTreeSet;

use super::disassembly::{Instruction, successors};

/// The registers that a call leaves alone, as `register` names them.
const KEPT_BY_CALLS: [&str; 6] = ["b", "bp", "12", "13", "14", "15"];

/// If an instruction puts a constant in a register, or adds one, and no instruction of the `other` build has
/// that constant: the indices of the first on each path that read the register.
pub fn first_uses(code: &[Instruction], index: usize, other: &[Instruction]) -> Vec<usize> {
    let is_new = |constant: &_| other.iter().all(|it| loaded(it).as_ref() != Some(constant));
    let destination = registers(&code[index].operands).last();
    let Some((_, held)) = loaded(&code[index]).filter(is_new).zip(destination) else {
        return Vec::new();
    };
    let (mut uses, mut seen) = (Vec::new(), BTreeSet::new());
    let mut waiting = Vec::from_iter(successors(code, index));
    while let Some(at) = waiting.pop() {
        let Instruction { operation, operands, .. } = &code[at];
        let mentions = registers(operands).filter(|&it| it == held).count();
        let last = operands.rsplit(',').next().filter(|it| !it.ends_with(')')).unwrap_or_default();
        let is_move = ["mov", "lea", "pop"].iter().any(|it| operation.starts_with(it));
        let ignores_it = if operation == "xor" { mentions == 2 } else { is_move && mentions == 1 };
        let is_overwritten = ignores_it && registers(last).eq([held]);
        if is_overwritten || !seen.insert(at) {
            continue;
        }
        if mentions > 0 || (operation == "call" && !KEPT_BY_CALLS.contains(&held)) {
            uses.push(at);
        } else {
            waiting.extend(successors(code, at));
        }
    }
    uses
}

/// The number, name and bytes that an instruction loads, whatever its registers.
fn loaded(it: &Instruction) -> Option<(&str, &str, &[u8])> {
    let (source, destination) = it.operands.rsplit_once(',')?;
    let is_load = match &*it.operation {
        "mov" | "movabs" => source.starts_with('$'),
        "lea" => !source.contains("%rsp"),
        _ => false,
    };
    let number = source.split('(').next()?;
    (is_load && destination.starts_with('%')).then_some((number, &it.symbol, &it.constant))
}

fn registers(operands: &str) -> impl Iterator<Item = &str> {
    operands.split([',', '(', ')', '*']).filter_map(|it| it.strip_prefix('%')).map(register)
}

/// One name for a register at all its widths, such as `a` for `rax`, `eax` and `al`.
fn register(name: &str) -> &str {
    let name = name.trim_start_matches(['r', 'e']);
    match name.starts_with(|c: char| c.is_ascii_digit()) {
        true => name.trim_end_matches(['d', 'w', 'b']),
        false => name.trim_end_matches(['x', 'l', 'h']),
    }
}
